add_library(gpucc-split STATIC
  BlockShapes.cpp DeviceCode.cpp DeviceKernels.cpp DeviceLink.cpp HostCode.cpp
  Launches.cpp MatchKernels.cpp ModuleRecord.cpp Registration.cpp Symbols.cpp)
target_link_libraries(gpucc-split PUBLIC gpucc-passes)
