cmake_minimum_required(VERSION 3.25)
project(steps LANGUAGES CXX CUDA)
find_package(CUDAToolkit 12 REQUIRED)
include_directories(include)

add_library(kernels STATIC kernels.cu scale.cu)
target_compile_definitions(kernels PRIVATE FACTOR=3)
set_target_properties(kernels PROPERTIES
  CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "75;80-real;90")

add_library(plugin SHARED plugin.cu)
set_target_properties(plugin PROPERTIES CUDA_ARCHITECTURES native)

add_executable(app main.cpp)
target_link_libraries(app kernels plugin CUDA::cudart)

enable_testing()
add_test(NAME app COMMAND app)
