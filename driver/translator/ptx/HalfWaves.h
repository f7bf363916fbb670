// PTX knows warps of 32 lanes. On a target with waves of 64, each half of the
// wave is such a warp.
#ifndef GPUCC_TRANSLATOR_PTX_HALFWAVES_H
#define GPUCC_TRANSLATOR_PTX_HALFWAVES_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Function.h"

namespace gpucc::ptx {

/// Lives while a function's PTX is lowered, and then confines the warp
/// operations that have appeared to the half of the wave that executes them.
class HalfWaves {
public:
  HalfWaves(llvm::Function &F, unsigned WarpSize);
  HalfWaves(const HalfWaves &) = delete;
  ~HalfWaves();

private:
  /// Null if warps have 32 lanes anyway.
  llvm::Function *Lowered;
  llvm::SmallPtrSet<const llvm::Instruction *, 8> OfWholeWave;
};

} // namespace gpucc::ptx

#endif
