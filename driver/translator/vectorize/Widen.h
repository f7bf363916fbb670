// Writes the vector form of single instructions, under the current mask.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_WIDEN_H
#define GPUCC_TRANSLATOR_VECTORIZE_WIDEN_H

#include "vectorize/GangValues.h"

namespace gpucc {

/// Any instruction but a phi or a terminator. Defines its result.
void widenInstruction(GangValues &G, llvm::Instruction &I);

/// The vector of an operation on scalars that has no side effect.
llvm::Value *widenOperation(GangValues &G, llvm::Instruction &I);

llvm::Value *widenDivision(GangValues &G, llvm::Instruction &I);

Parts widenLoad(GangValues &G, llvm::LoadInst &Load);
/// The first load of a group defines all its members.
void widenLoadGroup(GangValues &G, llvm::LoadInst &Load);
/// From a vector of lanes for each field, the structures as they lie in memory.
llvm::Value *interleaveFields(llvm::IRBuilderBase &B, Parts Fields);
void widenStore(GangValues &G, llvm::StoreInst &Store);
void widenPrefetch(GangValues &G, llvm::CallInst &Prefetch);
Parts widenAtomicUpdate(GangValues &G, llvm::AtomicRMWInst &Update);
Parts widenWarpOperation(GangValues &G, llvm::CallInst &Call);
bool hasGangForm(const llvm::Instruction &I);
void widenGangCall(GangValues &G, llvm::CallInst &Call);

/// The condition under which a speculative value follows its stride.
llvm::Value *followsStride(GangValues &G, llvm::Value *Speculative);

/// Scalar tests that imply that a condition is true in all lanes, or in none.
struct Agreement {
  llvm::Value *All, *None;
};
Agreement testAgreement(GangValues &G, llvm::Value *Condition);
/// The same for one row, and a condition that follows from shapes.
Agreement testRow(GangValues &G, llvm::Value *Condition, unsigned Row);
/// Whether it compares an integer with a bound that is the same along a row,
/// if their shapes hold.
bool comparesWithBound(const llvm::ICmpInst &Compare, const Shapes &Known);

/// Whether the instruction has a vector form, memory accesses aside.
bool isElementwise(const llvm::Instruction &I, const Shapes &Known);

/// Stands for a shuffle until the optimiser has folded its lane numbers.
inline constexpr llvm::StringLiteral PermuteFunction = "gpucc.permute";

} // namespace gpucc

#endif
