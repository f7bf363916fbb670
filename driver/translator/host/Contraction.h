// Fuses a * b + c in host code where the host compiler would, so that a host
// reference rounds as it does under nvcc.
#ifndef GPUCC_TRANSLATOR_HOST_CONTRACTION_H
#define GPUCC_TRANSLATOR_HOST_CONTRACTION_H

#include "TranslationOptions.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

enum class Contraction {
  Off,
  /// Clang's default, whatever -O says.
  WithinExpressions,
  /// GCC's from -O2 on.
  AfterOptimization
};

Contraction hostContraction(const TranslationOptions &Options,
                            unsigned OptimizationLevel);

/// In functions whose processor can, fuses each product that only sums in its
/// own block use. Before optimisation, those are the ones within an expression.
void contractHostCode(llvm::Module &Host);

} // namespace gpucc

#endif
