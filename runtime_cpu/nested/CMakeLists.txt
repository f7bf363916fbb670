target_sources(gpucc-runtime PRIVATE DeviceRuntime.cpp)
