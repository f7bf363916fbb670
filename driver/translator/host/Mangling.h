// The names that the host compiler gives to instances of templates. They differ
// from our Clang's where a signature holds an expression or a parameter such as
// `enable_if_t<..., int> = 0`.
#ifndef GPUCC_TRANSLATOR_HOST_MANGLING_H
#define GPUCC_TRANSLATOR_HOST_MANGLING_H

#include "TranslationOptions.h"

#include "llvm/ADT/StringMap.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace gpucc {

/// Maps the name of each external symbol of the generator's module to the host
/// compiler's, where that is another, and sets SecondNameAttribute. It changes
/// the syntax tree, so nothing may be mangled afterwards.
llvm::StringMap<std::string> hostSymbolNames(clang::CompilerInstance &Compiler,
                                             clang::CodeGenerator &Generator,
                                             const HostCompiler &Host);

} // namespace gpucc

#endif
