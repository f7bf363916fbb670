#ifndef GPUCC_RUNTIME_API_MEMORYOPERATIONS_H
#define GPUCC_RUNTIME_API_MEMORYOPERATIONS_H

#include "cuda.h"
#include "streams/Command.h"

namespace gpucc::runtime {

/// A stream's waits for values in memory, and its writes of them, in order.
class MemoryOperations final : public Command {
public:
  /// Fails unless each names aligned memory that the device knows.
  explicit MemoryOperations(const CUDA_BATCH_MEM_OP_NODE_PARAMS &Wanted);

  /// Its paramArray points into this command.
  CUDA_BATCH_MEM_OP_NODE_PARAMS parameters() const;

  cudaGraphNodeType type() const override {
    return cudaGraphNodeType(CU_GRAPH_NODE_TYPE_BATCH_MEM_OP);
  }
  std::unique_ptr<Job> start(int Device) const override;

private:
  CUcontext Context;
  mutable std::vector<CUstreamBatchMemOpParams> Operations;
};

} // namespace gpucc::runtime

#endif
