// What accesses memory in a function, and where its pointers lead, for the
// passes of --check.
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_POINTERS_H
#define GPUCC_TRANSLATOR_INSTRUMENT_POINTERS_H

#include "gpucc/check_abi.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace gpucc {

struct MemoryAccess {
  llvm::Instruction *At;
  llvm::Value *Address;
  /// An integer of any width.
  llvm::Value *Bytes;
  llvm::Align Alignment;
  abi::AccessOrder Order;
  bool Reads, Writes;
};

/// Whether it is a fence or an atomic operation that other blocks do not see.
bool hasBlockScope(const llvm::Instruction &I);

/// A copy makes two, the read first.
llvm::SmallVector<MemoryAccess, 2> accessesOf(llvm::Instruction &I);

/// The one object that a pointer leads into on every path, or null.
llvm::Value *objectOf(llvm::Value *Address);

/// Whether it is a load from a kernel's arguments.
bool readsArgument(llvm::Value &V);

/// The distance of an address from the start of its object, in 64 bits.
llvm::Value *offsetIn(llvm::IRBuilderBase &B, llvm::Value *Object,
                      llvm::Value *Address);

/// Whether an access stays inside an object.
llvm::Value *fitsIn(llvm::IRBuilderBase &B, llvm::Value *Offset,
                    llvm::Value *Bytes, llvm::Value *ObjectBytes);

llvm::SmallVector<llvm::AllocaInst *> staticVariablesOf(llvm::Function &F);
/// Of such a variable.
inline uint64_t bytesOf(const llvm::AllocaInst &Variable) {
  return *Variable.getAllocationSize(Variable.getDataLayout());
}
/// Where its scope starts and ends.
llvm::SmallVector<llvm::LifetimeIntrinsic *>
lifetimeOf(llvm::AllocaInst &Variable);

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
