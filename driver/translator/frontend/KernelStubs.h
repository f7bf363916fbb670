// The host needs only a stub of each kernel. Where another pass compiles the
// kernels, the host pass, like nvcc's, does not instantiate their bodies. That
// is most of the work in a template library.
#ifndef GPUCC_TRANSLATOR_FRONTEND_KERNELSTUBS_H
#define GPUCC_TRANSLATOR_FRONTEND_KERNELSTUBS_H

#include "frontend/DiagnosticLog.h"

#include "clang/AST/DeclGroup.h"

namespace clang {
class Sema;
} // namespace clang

namespace gpucc {

/// Empties the bodies of the kernel templates in a declaration that has just
/// been parsed.
void reduceKernelsToStubs(clang::DeclGroupRef Group, clang::Sema &S,
                          const DiagnosticLog &Log);

} // namespace gpucc

#endif
