// Gives each value that may be undefined an abi::Taint, and has the runtime
// report one that decides something:
//
//   v = tile[i];        t = check_load(site, &tile[i]); v = tile[i];
//   w = ok ? v : 0;     u = ok ? t : 0;                 w = ok ? v : 0;
//   if (w > 1) ...      if (u) check_use(site, u);      if (w > 1) ...
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_TAINTS_H
#define GPUCC_TRANSLATOR_INSTRUMENT_TAINTS_H

#include "instrument/Sites.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/ValueHandle.h"

namespace gpucc {

/// The instructions that are to run only if a condition holds.
using Guards = llvm::MapVector<llvm::Instruction *, llvm::WeakTrackingVH>;

class Taints {
public:
  /// Before anything changes in the function.
  Taints(llvm::Function &F, SiteTable &Sites, Guards &Conditions);

  /// The runtime has given the taint of what an instruction reads.
  void noteRead(llvm::Instruction &I, llvm::Value *Taint) { Read[&I] = Taint; }
  /// The last argument of that call is to carry the taint of what it writes.
  void noteWrite(llvm::Instruction &I, llvm::CallInst &Check) {
    WriteChecks[&I] = &Check;
  }
  /// Once the accesses are checked. Each of the function's own instructions
  /// comes after those that dominate it.
  void propagate(llvm::ArrayRef<llvm::Instruction *> InOrder);

private:
  /// For a local variable that stays in memory.
  struct Shadow {
    /// A ByteState for each of its bytes.
    llvm::AllocaInst *States = nullptr;
    /// Of the undefined value that was stored last.
    llvm::AllocaInst *Taint = nullptr;
  };

  llvm::Value *of(llvm::Value *V) const;
  llvm::Value *originAt(llvm::Constant *Site);
  llvm::Value *usedAt(llvm::Instruction &I, llvm::Value *Operand);
  void findCandidates(llvm::ArrayRef<llvm::Instruction *> InOrder);
  void visit(llvm::Instruction &I);
  void visitCall(llvm::CallInst &Call);
  void requireDefined(llvm::Instruction &I, llvm::Value *Taint,
                      bool Escapes = false);

  llvm::Value *ofResult(llvm::Instruction &I);
  llvm::Value *ofMovedBytes(llvm::Instruction &I);
  llvm::Value *ofComputed(llvm::Instruction &I);

  void visitAccess(llvm::Instruction &I);
  /// Gives a shadow to the variable that it writes, if that can have one and
  /// has none yet, and then returns the instructions that read the variable.
  llvm::SmallVector<llvm::Instruction *>
  shadowTargetOf(llvm::Instruction &Write);
  llvm::AllocaInst *shadowedVariable(llvm::Value *Address) const;
  llvm::Value *statesAt(llvm::Value *Address);
  llvm::Value *isInside(const MemoryAccess &Access);
  llvm::Value *loadShadow(const MemoryAccess &Access);
  llvm::Value *ofCopied(const MemoryAccess &Source);
  void storeShadow(const MemoryAccess &Write, llvm::Value *Taint);

  SiteTable &Sites;
  Guards &Conditions;
  llvm::IRBuilder<> B;
  llvm::DenseMap<llvm::Instruction *, llvm::Value *> Read;
  llvm::DenseMap<llvm::Instruction *, llvm::CallInst *> WriteChecks;
  /// The reads of each variable that could have a shadow and has none.
  llvm::DenseMap<llvm::Value *, llvm::SmallVector<llvm::Instruction *>>
      Unshadowed;
  llvm::DenseMap<llvm::AllocaInst *, Shadow> Shadows;
  /// The values and writes that may be undefined, and their taints once they
  /// are made.
  llvm::DenseMap<llvm::Value *, llvm::Value *> OfValues;
  /// For a value that may come from an unset variable with no use between.
  llvm::DenseMap<llvm::Value *, llvm::StringRef> UnsetVariables;
};

} // namespace gpucc

#endif
