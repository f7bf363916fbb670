// What a running kernel has asked its device to do.
//
// CUDA promises only that such work ends before the parent counts as ended. So
// it runs after the parent's own blocks, in the parent's stream, in the order
// of the calls. That satisfies every stream and event that the kernel can
// create.
#ifndef GPUCC_RUNTIME_STREAMS_CHILD_WORK_H
#define GPUCC_RUNTIME_STREAMS_CHILD_WORK_H

#include "streams/Command.h"

#include <map>

namespace gpucc::runtime {

/// The runtime's lock guards it.
struct ChildWork {
  CommandList Commands;
  /// For cudaStreamTailLaunch: after the others and all that they launch.
  CommandList TailCommands;
  size_t Launches = 0;
  /// By block number and rank.
  std::map<std::pair<uint64_t, uint32_t>, cudaError_t> LastErrors;

  CommandList takeInOrder() {
    Commands.insert(Commands.end(), TailCommands.begin(), TailCommands.end());
    return std::move(Commands);
  }
};

} // namespace gpucc::runtime

#endif
