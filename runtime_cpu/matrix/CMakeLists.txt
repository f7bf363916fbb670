target_sources(gpucc-runtime PRIVATE MatrixProduct.cpp)
