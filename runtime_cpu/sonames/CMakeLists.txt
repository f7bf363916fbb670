# Libraries with NVIDIA's sonames and symbol versions, for programs that were
# linked against NVIDIA's or that open them by name. Each function of one jumps
# to ours. Programs that gpucc links never use them, and so never get NVIDIA's.

# gpucc_add_vendor_name(TARGET SONAME [UNVERSIONED] [MATCHING REGEX] [PREFIXES PREFIX...])
# PREFIXname in TARGET takes the place of name; the earlier prefix wins.
function(gpucc_add_vendor_name target soname)
  cmake_parse_arguments(PARSE_ARGV 2 given UNVERSIONED MATCHING PREFIXES)
  if(NOT given_MATCHING)
    set(given_MATCHING "^[a-z]")
  endif()
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${soname})
  add_custom_command(OUTPUT ${stem}.inc
    COMMAND ${CMAKE_COMMAND} -DNM=${GPUCC_nm} -DLIBRARY=$<TARGET_FILE:${target}>
            "-DMATCHING=${given_MATCHING}" "-DPREFIXES=${given_PREFIXES}" -DOUTPUT=${stem}.inc
            -P ${here}/ListFunctions.cmake
    DEPENDS ${target} ${here}/ListFunctions.cmake
    VERBATIM)

  set(library gpucc-as-${soname})
  add_library(${library} MODULE ${here}/Forward.cpp ${stem}.inc)
  target_compile_definitions(${library} PRIVATE
    GPUCC_FUNCTIONS="${stem}.inc" GPUCC_LIBRARY="$<TARGET_FILE_NAME:${target}>")
  # The first C++ library in a process serves all of it. With DT_RPATH, the
  # search for it includes the program's path, which may have a newer one.
  target_link_options(${library} PRIVATE
    -Wl,-soname,${soname},-z,nodelete,--disable-new-dtags,--no-as-needed,-lstdc++,--as-needed)
  if(NOT given_UNVERSIONED)
    file(GENERATE OUTPUT ${stem}.map CONTENT "${soname} { global: *; };\n")
    target_link_options(${library} PRIVATE -Wl,--version-script=${stem}.map)
  endif()
  # The runtime warns of libraries whose files have NVIDIA's names.
  string(REGEX REPLACE "^lib(.*)\\.so\\." "gpucc_as_\\1_" file ${soname})
  set_target_properties(${library} PROPERTIES
    OUTPUT_NAME ${file}
    EXPORT_COMPILE_COMMANDS OFF
    LIBRARY_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH ${GPUCC_LIBRARY_RPATH})
  file(CREATE_LINK lib${file}.so ${GPUCC_TOOLKIT_LIB}/${soname} SYMBOLIC)
  set_property(TARGET gpucc-redirect APPEND PROPERTY GPUCC_SONAMES "\"${soname}\"")
endfunction()

# The loader's audit library of gpucc-run. It has no C library, of which the
# loader would make a second copy.
add_library(gpucc-redirect MODULE Redirect.cpp)
target_compile_definitions(gpucc-redirect PRIVATE
  "GPUCC_SONAMES=$<JOIN:$<TARGET_PROPERTY:GPUCC_SONAMES>,$<COMMA>>")
target_compile_options(gpucc-redirect PRIVATE -fno-builtin -fno-exceptions -fno-stack-protector)
target_link_options(gpucc-redirect PRIVATE -nostdlib -Wl,--as-needed)
set_target_properties(gpucc-redirect PROPERTIES
  OUTPUT_NAME gpucc_redirect LIBRARY_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB})

# CUDA 13's name comes first, and then CUDA 12's where that differs.
gpucc_add_vendor_name(gpucc-cudart-shared libcuda.so.1 UNVERSIONED MATCHING "^cu[A-Z]")
file(GENERATE OUTPUT driver.map CONTENT "IMPORTED_ONLY {};\n")
target_compile_definitions(gpucc-as-libcuda.so.1 PRIVATE GPUCC_IS_DRIVER)
# clang-tidy need read Forward.cpp only once.
set_target_properties(gpucc-as-libcuda.so.1 PROPERTIES EXPORT_COMPILE_COMMANDS ON)
target_link_options(gpucc-as-libcuda.so.1 PRIVATE
  -Wl,--version-script=${CMAKE_CURRENT_BINARY_DIR}/driver.map)
gpucc_add_vendor_name(gpucc-cudart-shared libcudart.so.13 MATCHING "^(__)?cuda"
                      PREFIXES __gpucc_nvcc_)
gpucc_add_vendor_name(gpucc-cudart-shared libcudart.so.12 MATCHING "^(__)?cuda"
                      PREFIXES __gpucc_cuda12_ __gpucc_nvcc_)
gpucc_add_vendor_name(gpucc-nvml libnvidia-ml.so.1 UNVERSIONED)
gpucc_add_vendor_name(gpucc-nvrtc libnvrtc.so.13)
gpucc_add_vendor_name(gpucc-nvrtc libnvrtc.so.12 PREFIXES __gpucc_cuda12_)
gpucc_add_vendor_name(gpucc-jit libnvvm.so.4 MATCHING "^nvvm")
gpucc_add_vendor_name(gpucc-jit libnvJitLink.so.13 MATCHING "^(__)?nvJitLink")
gpucc_add_vendor_name(gpucc-jit libnvJitLink.so.12 MATCHING "^(__)?nvJitLink")
foreach(name cublas.13 cublas.12 cublasLt.13 cublasLt.12 cufft.12 cufft.11 cufftw.12
             curand.10 cusolver.12 cusolver.11 cusparse.12)
  string(REPLACE "." ";" parts ${name})
  list(POP_FRONT parts library major)
  gpucc_add_vendor_name(gpucc-${library} lib${library}.so.${major})
endforeach()
gpucc_add_vendor_name(gpucc-cudnn libcudnn.so.9)
if(TARGET gpucc-nccl)
  gpucc_add_vendor_name(gpucc-nccl libnccl.so.2 UNVERSIONED)
endif()
