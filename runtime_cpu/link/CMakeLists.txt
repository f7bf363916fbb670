# Turns the runtime's objects into the libraries that programs link.

set(here ${CMAKE_CURRENT_BINARY_DIR})
set(inputs $<TARGET_OBJECTS:gpucc-runtime> $<TARGET_OBJECTS:gpucc-host-math>
           ${GPUCC_BOOST_CONTEXT})
add_custom_command(OUTPUT runtime.o
  BYPRODUCTS EntryPoints.def
  COMMAND ${CMAKE_COMMAND} -DLINKER=${CMAKE_LINKER} -DNM=${CMAKE_NM}
          -DOBJCOPY=${CMAKE_OBJCOPY} "-DINPUTS=${inputs}" -DOUTPUT=${here}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Prelink.cmake
  DEPENDS Prelink.cmake gpucc-runtime gpucc-host-math ${inputs}
  VERBATIM)
add_custom_target(gpucc-runtime-prelink DEPENDS runtime.o)

add_library(gpucc-cudart STATIC EntryPoints.cpp ${here}/runtime.o)
target_compile_definitions(gpucc-cudart PRIVATE GPUCC_STATIC_RUNTIME)

# For our own shared libraries, and for programs that load the runtime by name.
add_library(gpucc-cudart-shared SHARED EntryPoints.cpp ${here}/runtime.o)
set_target_properties(gpucc-cudart-shared PROPERTIES SOVERSION 1)
target_link_options(gpucc-cudart-shared PRIVATE -Wl,--no-undefined)
file(CREATE_LINK libgpucc_runtime.so.1 ${GPUCC_TOOLKIT_LIB}/libcudart.so.13 SYMBOLIC)

foreach(library gpucc-cudart gpucc-cudart-shared)
  add_dependencies(${library} gpucc-runtime-prelink)
  target_include_directories(${library} PRIVATE ${here}
                             PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${library} PRIVATE TBB::tbb)
  set_target_properties(${library} PROPERTIES
    OUTPUT_NAME gpucc_runtime
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB}
    LIBRARY_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB})
endforeach()

# CUDA's library names are linker scripts that bring in the static runtime and
# what it needs, so a program runs with no search path however it was linked.
# A shared library may come before its users on a link line, hence EXTERN.
set(needs "AS_NEEDED(-l:$<TARGET_SONAME_FILE_NAME:TBB::tbb> -lstdc++ -lm)")
file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/libcudart_static.a
     CONTENT "INPUT(libgpucc_runtime.a ${needs})\n")
foreach(name libcudart.so libcuda.so)
  file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/${name}
       CONTENT "EXTERN(cudaMalloc)\nINPUT(libgpucc_runtime.a ${needs})\n")
endforeach()
foreach(name libcudadevrt.a libculibos.a libnvToolsExt.a)
  file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/${name} CONTENT "!<arch>\n")
endforeach()
