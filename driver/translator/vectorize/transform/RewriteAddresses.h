// Gives addresses the form that the analyses look for.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_REWRITEADDRESSES_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_REWRITEADDRESSES_H

#include "llvm/IR/Function.h"

namespace gpucc {

/// Where accesses in one block are a constant apart, gives the later ones the
/// first one's pointer plus that constant. Had an `int` index wrapped between
/// two of them, they would lie about 2^32 elements apart, around a pointer to
/// the middle; that is assumed not to happen.
void relateAddresses(llvm::Function &F);

/// Writes the clamps that lead to addresses as selections, on which the
/// vectoriser can speculate.
void spellOutClamps(llvm::Function &F);

} // namespace gpucc

#endif
