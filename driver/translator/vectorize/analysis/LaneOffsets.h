// Many indices have no stride but still lie at fixed distances from the first
// lane's: `lane / 2`, `t % 16 * 4`, or `t + t / 32` in a padded tile. This
// finds such distances by computing the index for a few gangs, with made-up
// numbers for whatever is uniform. It is a prediction, so code must test it.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LANEOFFSETS_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LANEOFFSETS_H

#include "vectorize/analysis/ShapeAnalysis.h"

namespace gpucc {

using LaneNumbers = llvm::SmallVector<int64_t, 0>;

class LaneOffsets {
public:
  explicit LaneOffsets(const ShapeAnalysis &Shapes) : Shapes(Shapes) {}

  /// For each lane of a run of that many, by how much the integer exceeds the
  /// run's first. Nothing unless all runs of all the gangs tried agree.
  std::optional<LaneNumbers> predict(const llvm::Value *Index, unsigned Run);

  /// The most lanes of a gang that tests of their position let into the block.
  unsigned predictActiveLanes(const llvm::BasicBlock *Block);

private:
  /// Empty if unknown.
  using Lanes = llvm::SmallVector<llvm::APInt, 0>;
  static constexpr unsigned Samples = 3;

  Lanes evaluate(const llvm::Value *V, unsigned Sample, unsigned Depth);
  Lanes compute(const llvm::Instruction &I, unsigned Sample, unsigned Depth);
  Lanes ofCounter(const llvm::PHINode &Phi, unsigned Sample, unsigned Depth);
  Lanes ofPosition(const llvm::CallInst &Query, unsigned Sample) const;
  Lanes invent(const llvm::Value &V);

  const ShapeAnalysis &Shapes;
  std::array<llvm::DenseMap<const llvm::Value *, Lanes>, Samples> Known;
  uint32_t Seed = 1;
};

} // namespace gpucc

#endif
