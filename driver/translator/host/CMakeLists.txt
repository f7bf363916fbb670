# What makes host code behave as if the user's host compiler had compiled it.
target_sources(gpucc-frontend PRIVATE
  ArgumentOrder.cpp Contraction.cpp HostCompiler.cpp Identity.cpp Mangling.cpp
  Overflow.cpp SideEffects.cpp SymbolNames.cpp TargetPragmas.cpp)
