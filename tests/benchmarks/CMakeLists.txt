# The runner builds the harness itself. This target tells clang-tidy how.
add_library(benchmark-harness OBJECT EXCLUDE_FROM_ALL
  harness/limits.cpp harness/main.cpp harness/opencl.cpp)
target_compile_definitions(benchmark-harness PRIVATE
  SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/kernels/saxpy.cu")
target_compile_options(benchmark-harness PRIVATE -fopenmp -march=native -w)
