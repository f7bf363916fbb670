// Whether evaluating an expression may change what another one sees. Unlike
// Clang's own test, it looks into the functions that are called.
#ifndef GPUCC_TRANSLATOR_HOST_SIDEEFFECTS_H
#define GPUCC_TRANSLATOR_HOST_SIDEEFFECTS_H

#include "TranslationOptions.h"

#include "llvm/ADT/DenseMap.h"

namespace clang {
class FunctionDecl;
class Stmt;
} // namespace clang

namespace gpucc {

class SideEffects {
public:
  explicit SideEffects(const TranslationOptions &Options) : Options(Options) {}

  /// On the host. The variables of Callee, if given, do not count.
  bool mayWrite(const clang::Stmt *Code,
                const clang::FunctionDecl *Callee = nullptr);

private:
  bool callMayWrite(const clang::FunctionDecl *F);

  const TranslationOptions &Options;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Functions;
};

} // namespace gpucc

#endif
