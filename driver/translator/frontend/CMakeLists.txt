# An object library, since ast/Qualifiers.cpp registers itself with Clang.
add_library(gpucc-frontend OBJECT
  Backend.cpp CcclView.cpp ClangRun.cpp CodeGeneration.cpp DeclarationRules.cpp
  DiagnosticLog.cpp FatalWarnings.cpp HostOptions.cpp Invocation.cpp KernelStubs.cpp
  LateOperators.cpp Leniencies.cpp Parse.cpp Preamble.cpp Preprocess.cpp Rereading.cpp
  Resident.cpp RunTimeSource.cpp SymbolKeys.cpp)
target_link_libraries(gpucc-frontend PUBLIC gpucc-tokens)
# Clang's built-in headers.
file(MAKE_DIRECTORY ${GPUCC_TOOLKIT_LIBEXEC}/clang)
file(CREATE_LINK ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
     ${GPUCC_TOOLKIT_LIBEXEC}/clang/include SYMBOLIC)

add_library(gpucc-tokens STATIC
  Outline.cpp Repairs.cpp RewriteDialect.cpp RewriteInlinePtx.cpp
  TokenEditor.cpp UnusedDeclarations.cpp)
target_link_libraries(gpucc-tokens PUBLIC gpucc-passes clang-cpp)
