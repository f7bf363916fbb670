// Writes the vector form of single instructions, under the current mask.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_WIDEN_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_WIDEN_H

#include "vectorize/transform/GangWriter.h"

namespace gpucc {

/// Any instruction but a phi or a terminator. Defines its result.
void widenInstruction(GangWriter &Writer, llvm::Instruction &I);

/// The vector of an operation on scalars that has no side effect.
llvm::Value *widenOperation(GangWriter &Writer, llvm::Instruction &I);

llvm::Value *widenDivision(GangWriter &Writer, llvm::Instruction &I);

WideValue widenLoad(GangWriter &Writer, llvm::LoadInst &Load);
/// The first load of a group defines all its members.
void widenLoadGroup(GangWriter &Writer, llvm::LoadInst &Load);
/// From a vector of lanes for each field, the structures as they lie in memory.
llvm::Value *interleaveFields(llvm::IRBuilderBase &B, ValueList Fields);
void widenStore(GangWriter &Writer, llvm::StoreInst &Store);
/// The first load or the last store of a window acts for all its members.
void widenWindow(GangWriter &Writer, llvm::Instruction &Access,
                 const Window &Planned);
/// A load or store, wherever its lanes lie. Its address is taken from the
/// leader of its run, which may be itself. Returns what a load read.
ValueList widenScattered(GangWriter &Writer, llvm::Instruction &Access,
                         llvm::Instruction &Leader);
llvm::Value *widenTableLookup(GangWriter &Writer, llvm::LoadInst &Load);
/// A lane's address, given its value of the one index that varies.
llvm::Value *addressWith(GangWriter &Writer, llvm::Value *Pointer, unsigned Row,
                         llvm::Value *Index, llvm::Value *OfLane);
void widenPrefetch(GangWriter &Writer, llvm::CallInst &Prefetch);
WideValue widenAtomicUpdate(GangWriter &Writer, llvm::AtomicRMWInst &Update);
/// Combines the elements of those lanes by one of LLVM's vector reductions.
llvm::Value *reduceLanes(GangWriter &Writer, llvm::Intrinsic::ID How,
                         llvm::Value *Vector, llvm::Value *Lanes);
WideValue widenWarpOperation(GangWriter &Writer, llvm::CallInst &Call);
WideValue widenMatrixOperation(GangWriter &Writer, llvm::CallInst &Call);
bool hasGangForm(const llvm::Instruction &I);
void widenGangCall(GangWriter &Writer, llvm::CallInst &Call);

/// Scalar tests that imply that a condition is true in all lanes, or in none.
struct Agreement {
  llvm::Value *All, *None;
};
Agreement testAgreement(GangWriter &Writer, llvm::Value *Condition);
/// The same for one row, and a condition that follows from shapes.
Agreement testRow(GangWriter &Writer, llvm::Value *Condition, unsigned Row);

} // namespace gpucc

#endif
