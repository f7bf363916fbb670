// Where the pointers of a function lead, for the passes of --check.
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_POINTERS_H
#define GPUCC_TRANSLATOR_INSTRUMENT_POINTERS_H

#include "llvm/IR/IRBuilder.h"

namespace gpucc {

/// The one object that a pointer leads into on every path, or null.
llvm::Value *objectOf(llvm::Value *Address);

/// Whether it is a load from a kernel's arguments.
bool readsArgument(llvm::Value &V);

/// The distance of an address from the start of its object, in 64 bits.
llvm::Value *offsetIn(llvm::IRBuilderBase &B, llvm::Value *Object,
                      llvm::Value *Address);

struct VariableUses {
  /// Those that are known to access this variable and no other.
  llvm::SmallVector<llvm::Instruction *> Accesses;
  /// Where its address goes on to places that we cannot follow.
  llvm::SmallVector<llvm::Instruction *> Escapes;
};
VariableUses usesOf(llvm::Value &Variable);

/// Whether it is the `and` of `*p = *p & mask | bits`, which sets a bit-field
/// whatever the word held before.
bool makesRoomForBits(const llvm::Instruction &I);

} // namespace gpucc

#endif
