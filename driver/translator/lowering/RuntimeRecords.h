// Access to the runtime's records and functions from IR.
#ifndef GPUCC_TRANSLATOR_LOWERING_RUNTIMERECORDS_H
#define GPUCC_TRANSLATOR_LOWERING_RUNTIMERECORDS_H

#include "llvm/IR/IRBuilder.h"

namespace gpucc {

/// Loads a field of an abi::Thread or abi::Block that never changes.
llvm::LoadInst *loadField(llvm::IRBuilderBase &B, llvm::Type *Ty,
                          llvm::Value *Record, size_t Offset);

/// The part of Block::WarpScratch that belongs to the thread of this rank.
llvm::Value *warpScratchOf(llvm::IRBuilderBase &B, llvm::Value *Scratch,
                           llvm::Value *Rank, unsigned WarpSize);

/// The result of the primitive IsShared.
llvm::Value *isInSharedMemory(llvm::IRBuilderBase &B, llvm::Value *Pointer,
                              llvm::Value *Block, llvm::Value *Shared);

/// Calls the runtime's version of a primitive, with Context ahead of the
/// primitive's own arguments.
llvm::CallInst *callRuntime(llvm::IRBuilderBase &B,
                            llvm::CallInst &PrimitiveCall,
                            llvm::ArrayRef<llvm::Value *> Context);

} // namespace gpucc

#endif
