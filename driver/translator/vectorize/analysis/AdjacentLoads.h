// Where lanes read far apart, each often reads several neighbours: the fields
// of a structure, or its own row in a loop. One wide load for each lane and a
// transposition then take the place of a gather for each neighbour.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_ADJACENTLOADS_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_ADJACENTLOADS_H

#include "vectorize/analysis/AccessRuns.h"

namespace gpucc {

/// Vector registers transpose cheaply within pieces of this size.
inline constexpr uint64_t LoadGroupBytes = 16;

class AdjacentLoads {
public:
  AdjacentLoads(llvm::Function &F, const PrivateArrays &Arrays);

  /// The loads in one block that may be made together with this one, by
  /// address: a power of two of them, or none. The last may be null.
  llvm::ArrayRef<llvm::LoadInst *> of(const llvm::Instruction &Load) const;

private:
  void addGroups(llvm::ArrayRef<llvm::LoadInst *> Adjacent);

  llvm::DenseMap<const llvm::Instruction *,
                 llvm::SmallVector<llvm::LoadInst *, 4>>
      LoadGroups;
};

} // namespace gpucc

#endif
