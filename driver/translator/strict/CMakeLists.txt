# --strict: what gpucc can compile and nvcc 13 refuses.
target_sources(gpucc-frontend PRIVATE
  Availability.cpp DeclarationLimits.cpp LambdaLimits.cpp StatementLimits.cpp
  Strict.cpp UnnameableTypes.cpp)
