// Operations on whole modules that both sides of the split need.
#ifndef GPUCC_TRANSLATOR_SPLIT_SYMBOLS_H
#define GPUCC_TRANSLATOR_SPLIT_SYMBOLS_H

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace gpucc {

using SymbolTest = llvm::function_ref<bool(const llvm::GlobalValue &)>;
using SymbolSet = llvm::SmallPtrSet<const llvm::GlobalValue *, 32>;

/// An empty module for the machine that programs will run on.
std::unique_ptr<llvm::Module> createHostModule(llvm::StringRef Name,
                                               llvm::LLVMContext &Context);

/// The roots and all that they refer to, but for symbols that MayEnter refuses.
SymbolSet reachableSymbols(const llvm::Module &M, SymbolTest IsRoot,
                           SymbolTest MayEnter);
void keepOnlyReachable(llvm::Module &M, SymbolTest IsRoot);

/// Also those that use it inside a constant expression.
llvm::SmallVector<llvm::Instruction *>
instructionsUsing(llvm::Constant &Symbol);

/// Answers __gpucc_on_device(), and drops the branches not taken.
void foldOnDevice(llvm::Module &M, bool OnDevice);

void makeInternal(llvm::GlobalObject &Symbol);
/// Visible to other objects of the same program or library, and no further.
void makeHidden(llvm::GlobalValue &Symbol,
                llvm::GlobalValue::LinkageTypes Linkage);

/// Other libraries may use it, but none can replace it in its own.
void preventInterposition(llvm::GlobalValue &Symbol);

/// Puts a large variable, or one of unknown size, after all others. Code
/// reaches those by 32-bit offsets, which it would push out of range.
void placeApartIfLarge(llvm::GlobalVariable &Variable);

/// The symbol as the user would write it, in quotes.
std::string quotedName(const llvm::GlobalValue &Symbol);

std::string serialize(const llvm::Module &M);
/// Reports an error and returns null if the bitcode is damaged.
std::unique_ptr<llvm::Module> deserialize(llvm::MemoryBufferRef Bitcode,
                                          llvm::LLVMContext &Context);

} // namespace gpucc

#endif
