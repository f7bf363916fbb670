// Names kernels and variables alike in the host parse and the device parse.
//
// Mangled names will not do. They number lambdas and local classes in the order
// in which those are met or emitted, and that depends on __CUDA_ARCH__. A key
// names such a type by its place in the source, and by which copy it is where a
// macro, an #include or a pack repeats that place.
#ifndef GPUCC_TRANSLATOR_FRONTEND_SYMBOLKEYS_H
#define GPUCC_TRANSLATOR_FRONTEND_SYMBOLKEYS_H

#include "split/Unit.h"

#include "clang/AST/GlobalDecl.h"
#include "clang/Lex/Token.h"

namespace gpucc {

class SymbolKeys {
public:
  /// Tokens are all that were parsed.
  explicit SymbolKeys(llvm::ArrayRef<clang::Token> Tokens) : Tokens(Tokens) {}

  /// Each call returns a new key, so ask once for each symbol.
  std::pair<std::string, KernelIdentity> identify(clang::GlobalDecl Symbol);

private:
  std::string describeCopy(const clang::TagDecl &Type);

  llvm::ArrayRef<clang::Token> Tokens;
  /// The tokens that can start a type, in order, by their place.
  llvm::DenseMap<uint64_t, llvm::SmallVector<clang::SourceLocation, 1>> Copies;
  llvm::StringMap<unsigned> KeyCounts;
};

} // namespace gpucc

#endif
