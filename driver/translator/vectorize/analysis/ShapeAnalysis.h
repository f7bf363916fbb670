// The shape of each value for one gang, and the divergence of each branch and
// loop.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_SHAPEANALYSIS_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_SHAPEANALYSIS_H

#include "vectorize/analysis/AdjacentLoads.h"
#include "vectorize/analysis/ControlStructure.h"
#include "vectorize/analysis/LinearAddress.h"
#include "vectorize/analysis/Shape.h"

namespace gpucc {

/// What holds of a normalised kernel whatever the gang. The function must not
/// change while this exists.
struct ScalarKernel {
  explicit ScalarKernel(llvm::Function &F);

  /// Stands in for the gang in choices that do not depend on which it is.
  Gang typicalGang() const {
    return {.Columns = 8, .SwapsAxes = isOneColumn(BlockDims)};
  }

  llvm::Function &Code;
  BlockShape BlockDims;
  ControlStructure Control;
  PrivateArrays Arrays;
  AdjacentLoads LoadGroups;
  llvm::SmallVector<AccessRun, 0> AccessRuns;
  llvm::DenseSet<const llvm::Value *> AddressArithmetic;
  bool NeedsWarps, AwaitsWarps, ReadsBlockIdxY = false;
  std::array<bool, 3> ReadsThreadIdx{};
};

class ShapeAnalysis {
public:
  ShapeAnalysis(const ScalarKernel &Scalar, const Gang &Lanes);

  Shape of(const llvm::Value *V) const;
  /// Whether the value, varying or not, depends on the column alone.
  bool repeatsInEachRow(const llvm::Value *V, unsigned Depth = 8) const;

  /// Whether lanes may take both sides of the block's branch.
  bool diverges(const llvm::BasicBlock *Block) const {
    return Branches.contains(Block);
  }
  /// Whether lanes may leave the loop at different times.
  bool diverges(const llvm::Loop *L) const {
    return DivergentLoops.contains(L);
  }
  /// Whether lanes may enter the block by different edges.
  bool isJoin(const llvm::BasicBlock *Block) const {
    return Joins.contains(Block);
  }
  /// Whether lanes may be waiting elsewhere while the block runs.
  bool isMasked(const llvm::BasicBlock *Block) const {
    return Masked.contains(Block);
  }

  const ScalarKernel &Scalar;
  const ControlStructure &Control = Scalar.Control;
  const PrivateArrays &Arrays = Scalar.Arrays;
  const AdjacentLoads &LoadGroups = Scalar.LoadGroups;
  const Gang Lanes;

private:
  Shape ofPhi(const llvm::PHINode &Phi) const;
  void spreadDivergence(llvm::BasicBlock *Branch);

  llvm::DenseMap<const llvm::Value *, Shape> Inferred;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> Branches, Joins, Masked;
  llvm::SmallPtrSet<const llvm::Loop *, 4> DivergentLoops;
};

/// The shape of an instruction other than a phi, from those of its operands.
Shape inferShape(const llvm::Instruction &I, const ShapeAnalysis &Shapes);

inline bool dividesByVariable(const llvm::Instruction &I) {
  return I.isIntDivRem() && !llvm::isa<llvm::Constant>(I.getOperand(1));
}

inline bool takesRemainder(const llvm::Instruction &I) {
  return I.getOpcode() == llvm::Instruction::SRem ||
         I.getOpcode() == llvm::Instruction::URem;
}

/// The distance between the copies of a variable that is not interleaved.
uint64_t privateStride(const llvm::AllocaInst &Variable);

} // namespace gpucc

#endif
