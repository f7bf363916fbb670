# What frontend/, host/ and strict/ all ask of Clang's syntax tree.
target_sources(gpucc-frontend PRIVATE Qualifiers.cpp)
