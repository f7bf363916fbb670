# Named and found like the math libraries.
add_library(gpucc-nvml SHARED Nvml.cpp)
target_link_libraries(gpucc-nvml PRIVATE gpucc-cudart-shared)
target_link_options(gpucc-nvml PRIVATE -Wl,--no-undefined,--as-needed)
set_target_properties(gpucc-nvml PROPERTIES
  OUTPUT_NAME gpucc_nvidia-ml
  SUFFIX .so.1
  NO_SONAME ON
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB}
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH ${GPUCC_LIBRARY_RPATH})
file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/libnvidia-ml.so
     CONTENT "INPUT(libgpucc_nvidia-ml.so.1)\n")
