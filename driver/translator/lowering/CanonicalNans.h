// Every NaN that a GPU computes in single precision is 0x7fffffff. A processor
// makes a negative one, or passes on an operand's, and the optimiser may pick
// either. So each computed float goes through llvm.canonicalize, which here
// stands for "the GPU's NaN, if it is one". A float that is only moved keeps
// its bits, since programs carry integers that way.
#ifndef GPUCC_TRANSLATOR_LOWERING_CANONICALNANS_H
#define GPUCC_TRANSLATOR_LOWERING_CANONICALNANS_H

#include "DeviceOptions.h"

#include "llvm/IR/IRBuilder.h"

namespace gpucc {

llvm::Value *canonicalizeNan(llvm::IRBuilderBase &B, llvm::Value *X);

/// Canonicalizes the results of the program's arithmetic and of the device
/// library's functions.
void markComputedFloats(llvm::Module &M, const DeviceOptions &Options);

/// Leaves canonicalizations only where a float's bits can be seen: before a
/// store, a cast to bits, or a call. Arithmetic and loops then have none.
void sinkCanonicalizations(llvm::Module &M, const DeviceOptions &Options);
void sinkCanonicalizations(llvm::Function &F);

/// Turns the canonicalizations that are still needed into selects.
void lowerCanonicalizations(llvm::Module &M, const DeviceOptions &Options);

} // namespace gpucc

#endif
