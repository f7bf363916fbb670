// Which functions a function may call, directly or not.
#ifndef GPUCC_TRANSLATOR_LOWERING_CALLREACH_H
#define GPUCC_TRANSLATOR_LOWERING_CALLREACH_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace gpucc {

using FunctionSet = llvm::SetVector<llvm::Function *>;

bool isKernel(const llvm::Function &F);
llvm::SmallVector<llvm::Function *> kernelsOf(llvm::Module &M);

/// An indirect call reaches every function whose address is taken. Those are
/// found once, so that a query costs only what it reaches.
class CallReach {
public:
  explicit CallReach(llvm::Module &M);

  /// Root, and then the defined functions that it reaches.
  FunctionSet from(llvm::Function &Root) const;
  llvm::ArrayRef<llvm::Function *> indirectTargets() const {
    return IndirectTargets;
  }

private:
  llvm::SmallVector<llvm::Function *> IndirectTargets;
};

/// The functions that hold such an instruction, and all that reach them.
FunctionSet
functionsReaching(llvm::Module &M,
                  llvm::function_ref<bool(const llvm::Instruction &)> Matches);

/// Tells which calls may enter one of a set of functions.
class CallTargets {
public:
  explicit CallTargets(FunctionSet Functions);

  const FunctionSet &functions() const { return Functions; }
  bool mayBeCalledBy(const llvm::Instruction &I) const;

private:
  FunctionSet Functions;
  bool HasIndirectTarget;
};

} // namespace gpucc

#endif
