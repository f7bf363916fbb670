# An object library, since Qualifiers.cpp registers itself with Clang.
add_library(gpucc-frontend OBJECT
  Backend.cpp CodeGeneration.cpp DeclarationRules.cpp DiagnosticLog.cpp
  FatalWarnings.cpp HostOptions.cpp Invocation.cpp KernelStubs.cpp LateOperators.cpp
  Leniencies.cpp Parse.cpp Qualifiers.cpp Rereading.cpp
  StandardLibrary.cpp SymbolKeys.cpp)
target_link_libraries(gpucc-frontend PUBLIC gpucc-tokens)
# Clang finds its own headers and GCC's relative to this path.
set_source_files_properties(Invocation.cpp PROPERTIES COMPILE_DEFINITIONS
  GPUCC_CLANG_PROGRAM="${LLVM_TOOLS_BINARY_DIR}/clang++")

add_library(gpucc-tokens STATIC
  Outline.cpp Repairs.cpp RewriteDialect.cpp RewriteInlinePtx.cpp
  TokenEditor.cpp UnusedDeclarations.cpp)
target_link_libraries(gpucc-tokens PUBLIC gpucc-passes clang-cpp)
