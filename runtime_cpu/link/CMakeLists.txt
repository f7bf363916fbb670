# Turns the runtime's objects into the libraries that programs link.

set(here ${CMAKE_CURRENT_BINARY_DIR})
set(inputs $<TARGET_OBJECTS:gpucc-runtime> $<TARGET_OBJECTS:gpucc-host-math>
           ${GPUCC_BOOST_CONTEXT})
foreach(file libstdc++.a libgcc.a libm.so.6)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${GPUCC_TARGET_OPTION} -print-file-name=${file}
                  OUTPUT_VARIABLE ${file} OUTPUT_STRIP_TRAILING_WHITESPACE)
endforeach()
set(GPUCC_CXX_ARCHIVE ${libstdc++.a} CACHE INTERNAL "")
# Beside Clang, CMake may choose LLVM's tools, which lack options that are used.
foreach(tool ld.bfd nm objcopy)
  find_program(GPUCC_${tool} ${GPUCC_TOOL_PREFIX}${tool} REQUIRED)
endforeach()
add_custom_command(OUTPUT runtime.o standalone.o
  BYPRODUCTS EntryPoints.def Imports.def
  COMMAND ${CMAKE_COMMAND} -DLINKER=${GPUCC_ld.bfd} -DNM=${GPUCC_nm}
          -DOBJCOPY=${GPUCC_objcopy} "-DINPUTS=${inputs}" -DOUTPUT=${here}
          -DCXX_ARCHIVE=${libstdc++.a}
          "-DLIBRARIES=$<TARGET_SONAME_FILE:TBB::tbb>;${libm.so.6}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Prelink.cmake
  DEPENDS Prelink.cmake MergeSections.ld gpucc-runtime gpucc-host-math ${inputs}
  VERBATIM)

# The runtime and kernels convert half precision with routines that GCC has only
# from version 12 on.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(half ${here}/half.o)
  add_custom_command(OUTPUT half.o
    COMMAND ${GPUCC_ld.bfd} -r -u __extendhfsf2 -u __truncsfhf2 -u __truncdfhf2 ${libgcc.a} -o half.o
    COMMAND ${GPUCC_objcopy} --weaken half.o
    VERBATIM)
endif()
add_custom_target(gpucc-runtime-prelink DEPENDS runtime.o ${half})

add_library(gpucc-cudart STATIC
  EntryPoints.cpp Imports.cpp VendorLibraries.cpp ${here}/standalone.o ${half})
target_compile_definitions(gpucc-cudart PRIVATE GPUCC_STATIC_RUNTIME)

# For our own shared libraries, and for those of sonames/.
add_library(gpucc-cudart-shared SHARED
  EntryPoints.cpp VendorLibraries.cpp ${here}/runtime.o ${half})
set_target_properties(gpucc-cudart-shared PROPERTIES
  SOVERSION 1 BUILD_RPATH ${GPUCC_LIBRARY_RPATH})
target_link_options(gpucc-cudart-shared PRIVATE -Wl,--no-undefined)
target_link_libraries(gpucc-cudart-shared PRIVATE TBB::tbb)

foreach(library gpucc-cudart gpucc-cudart-shared)
  add_dependencies(${library} gpucc-runtime-prelink)
  target_include_directories(${library} PRIVATE ${here}
                             PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${library} PRIVATE -fno-exceptions)
  set_target_properties(${library} PROPERTIES
    OUTPUT_NAME gpucc_runtime
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB}
    LIBRARY_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB})
endforeach()

file(CREATE_LINK libgpucc_runtime.a ${GPUCC_TOOLKIT_LIB}/libcudart_static.a SYMBOLIC)

# For systems that have no TBB; see Imports.cpp. Under its own name it would
# hide a newer one from all that have this folder on their search path.
get_target_property(tbb TBB::tbb LOCATION)
cmake_path(REPLACE_FILENAME tbb libtbb.so.12)
file(CREATE_LINK ${tbb} ${GPUCC_TOOLKIT_LIB}/libgpucc_tbb.so.12 SYMBOLIC)

# CUDA's shared libraries are linker scripts that bring in the static runtime,
# so a program runs with no search path however it was linked. A shared library
# may come before its users on a link line, hence EXTERN.
set(script "EXTERN(cudaMalloc)\nINPUT(libgpucc_runtime.a AS_NEEDED(-lstdc++ -lm -lpthread -ldl -lrt))\n")
foreach(name libcudart.so libcuda.so stubs/libcuda.so)
  file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/${name} CONTENT ${script})
endforeach()
file(CREATE_LINK ../libgpucc_runtime.a ${GPUCC_TOOLKIT_LIB}/stubs/libgpucc_runtime.a SYMBOLIC)
foreach(name libcudadevrt.a libculibos.a libnvToolsExt.a)
  file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/${name} CONTENT "!<arch>\n")
endforeach()
