// Brings sums and products into the form in which a GPU's results show nvcc to
// have them when it fuses. No value changes. The rules are fitted to recorded
// results; see tests/generated/random_expressions.py.
#ifndef GPUCC_TRANSLATOR_LOWERING_ORDERSUMS_H
#define GPUCC_TRANSLATOR_LOWERING_ORDERSUMS_H

#include "llvm/IR/Function.h"

namespace gpucc {

/// Whether V is such an operation of the program's own, which may be fused.
bool isContractible(const llvm::Value *V, unsigned Opcode);

/// The host's calling convention passes a small structure in parts, which are
/// known at once. Call while parameters are still stored in variables.
void markPartsOfStructures(llvm::Function &F);

/// Moves negations and negative constants out of products and into sums, and
/// turns a division by a power of two into a product.
void normalizeSigns(llvm::Function &F);

/// Normalizes signs, and puts first in each addition the operand that is known
/// first. Call when variables have become values, but before repeated loads
/// and operations are merged.
void orderSums(llvm::Function &F);

} // namespace gpucc

#endif
