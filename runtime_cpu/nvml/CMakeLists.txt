add_library(gpucc-nvml SHARED Nvml.cpp)
target_link_libraries(gpucc-nvml PRIVATE gpucc-cudart-shared)
gpucc_place_library(gpucc-nvml nvidia-ml libnvidia-ml.so)
