target_sources(gpucc-passes PRIVATE
  AddressSpaces.cpp
  Importer.cpp
  Intrinsics.cpp
  Kernels.cpp)
