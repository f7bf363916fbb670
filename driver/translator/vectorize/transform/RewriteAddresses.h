// Gives addresses the form that the analyses look for.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_REWRITEADDRESSES_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_REWRITEADDRESSES_H

#include "llvm/IR/Function.h"

namespace gpucc {

/// LLVM writes the extension of a truncated index as shifts or a mask, in which
/// the stride could not be followed.
void restoreExtensions(llvm::Function &F);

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
