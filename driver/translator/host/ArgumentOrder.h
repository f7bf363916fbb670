// GCC for x86 evaluates a call's arguments from right to left; Clang, and nvcc
// in device code, from left to right. make_float3(rand(), rand(), rand()) shows
// it.
#ifndef GPUCC_TRANSLATOR_HOST_ARGUMENTORDER_H
#define GPUCC_TRANSLATOR_HOST_ARGUMENTORDER_H

#include "TranslationOptions.h"

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace gpucc {

/// Call before generating code. Rewrites the calls whose order can matter, so
/// that the host has its compiler's order.
void orderHostArguments(clang::ASTContext &Context,
                        llvm::ArrayRef<clang::Decl *> Declarations,
                        const TranslationOptions &Options);

} // namespace gpucc

#endif
