// Programs check their kernels with products such as i * i, which overflow. GCC
// hardly ever exploits that, but LLVM computes them in 64 bits in a loop.
#ifndef GPUCC_TRANSLATOR_HOST_OVERFLOW_H
#define GPUCC_TRANSLATOR_HOST_OVERFLOW_H

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

/// Lets signed products wrap, but for those with a small constant. These are
/// mostly indices, and loops over them vectorise only if they cannot wrap.
void wrapHostProducts(llvm::Module &Host);

} // namespace gpucc

#endif
