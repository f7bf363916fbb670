// One kernel launch while it runs. Streams decide when it starts and which
// threads work on it; this decides how its blocks run.
#ifndef GPUCC_RUNTIME_EXECUTION_GRID_H
#define GPUCC_RUNTIME_EXECUTION_GRID_H

#include "gpucc/abi.h"

namespace gpucc::runtime {

/// A launch that has passed validation.
struct Launch {
  const abi::Kernel *Kernel;
  abi::Index3 GridDim, BlockDim;
  uint32_t DynamicSharedBytes;
  /// 64-byte aligned, and alive until the grid is destroyed.
  const void *Arguments;
  bool Cooperative;
};

enum class Fault {
  None,
  IllegalAddress,
  MisalignedAddress,
  Assert,
  Trap,
  StackOverflow,
  Deadlock
};

class Grid {
public:
  /// Cheap: it is on the path of every launch.
  Grid(const Launch &ToRun, unsigned Workers);

  /// Claims and runs blocks until none is unclaimed and those that this thread
  /// claimed have ended. Up to Workers threads may call it at once, and one
  /// alone can finish the grid. The grid is done when every call has returned.
  void work();

  /// Once the grid is done: publishes its printf output and says how it ended.
  Fault finish();
};

} // namespace gpucc::runtime

#endif
