// Follows canonicalized floats (see CanonicalNans.h) through a function, to
// find where the bits of a NaN can be seen.
#ifndef GPUCC_TRANSLATOR_LOWERING_NANFLOW_H
#define GPUCC_TRANSLATOR_LOWERING_NANFLOW_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

namespace gpucc {

bool isCanonicalization(const llvm::Value *V);
/// Whether it computes a number from numbers, whatever bits a NaN has.
bool isArithmetic(const llvm::Value &V);
/// A negation or an absolute value.
bool changesOnlySign(const llvm::Value &V);

class NanFlow {
public:
  /// Whether arithmetic hides an operand's bits, since its own result is
  /// canonicalized wherever it is seen.
  enum Arithmetic { ResultsAreMarked, ResultsMayBeUnmarked };

  NanFlow(llvm::Function &F, Arithmetic Kind);

  llvm::ArrayRef<llvm::Instruction *> canonicalizations() const {
    return Sources;
  }
  /// The phis, selects and loads of arrays that yield no NaN but a
  /// computed one. Their uses can be canonicalized in place of their inputs.
  /// There are none unless ResultsAreMarked.
  llvm::SmallVector<llvm::Value *> mergesOfComputedValues() const;
  /// For a use of either of the above.
  bool needsCanonical(const llvm::Use &U) const;

private:
  /// The accesses of a local or shared variable that holds nothing but floats.
  struct Array {
    llvm::SmallVector<llvm::Instruction *> Loads;
    llvm::SmallVector<llvm::Value *> Stored;
  };

  void addArray(llvm::Value &Variable, const llvm::Function &F);
  /// The instruction or array that takes on the bits of the used value, if any.
  llvm::Value *carrierOf(const llvm::Use &U) const;
  bool ignoresBits(const llvm::Use &U) const;
  void followCarriers();
  /// What is seen only by way of a merge is not seen itself.
  void findObserved();
  bool holdsReduction(llvm::Value *V) const;
  void findMerges();
  llvm::SmallVector<llvm::Value *> inputsOf(llvm::Value *Merge) const;

  Arithmetic Kind;
  llvm::SmallVector<llvm::Instruction *> Sources;
  llvm::DenseMap<const llvm::Value *, Array> Arrays;
  llvm::DenseMap<const llvm::Value *, llvm::Value *> ArrayOfAccess;
  /// The sources and all their carriers, and for each those that flow into it.
  llvm::SetVector<llvm::Value *> Reached;
  llvm::DenseMap<llvm::Value *, llvm::SmallVector<llvm::Value *, 2>> Inflows;
  llvm::SmallVector<llvm::Value *> DirectlyObserved;
  llvm::SetVector<llvm::Value *> Observed;
  llvm::DenseSet<const llvm::Value *> Merges;
};

} // namespace gpucc

#endif
