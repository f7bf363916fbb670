target_sources(gpucc-runtime PRIVATE
  ObjectApi.cpp References.cpp TextureObject.cpp)
