// The driver API's stream memory operations.
#include "api/Driver.h"
#include "api/MemoryOperations.h"
#include "memory/Allocations.h"
#include "memory/HostAccessGuard.h"
#include "streams/Stream.h"

#include <atomic>
#include <span>
#include <thread>

namespace gpucc::runtime {
namespace {

using Operation = CUstreamBatchMemOpParams;

bool isWait(const Operation &Each) {
  return Each.operation == CU_STREAM_MEM_OP_WAIT_VALUE_32 ||
         Each.operation == CU_STREAM_MEM_OP_WAIT_VALUE_64;
}

bool isWide(const Operation &Each) {
  return Each.operation == CU_STREAM_MEM_OP_WAIT_VALUE_64 ||
         Each.operation == CU_STREAM_MEM_OP_WRITE_VALUE_64;
}

void requireValid(const Operation &Each) {
  if (Each.operation == CU_STREAM_MEM_OP_BARRIER)
    return requireFlags(Each.memoryBarrier.flags,
                        CU_STREAM_MEMORY_BARRIER_TYPE_GPU);
  if (Each.operation == CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES ||
      (isWait(Each) && Each.waitValue.flags & CU_STREAM_WAIT_VALUE_FLUSH))
    refuse("GPUDirect RDMA");
  require(isWait(Each) || isWide(Each) ||
          Each.operation == CU_STREAM_MEM_OP_WRITE_VALUE_32);
  requireFlags(Each.waitValue.flags,
               isWait(Each) ? unsigned(CU_STREAM_WAIT_VALUE_NOR)
                            : CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER);
  const size_t Bytes = isWide(Each) ? 8 : 4;
  const void *Address = toPointer(Each.waitValue.address);
  require(Each.waitValue.address % Bytes == 0 &&
          required(findAllocation(Address)).holds(Address, Bytes));
}

template <class Word> bool isMet(Word Found, Word Wanted, unsigned Test) {
  switch (Test) {
  case CU_STREAM_WAIT_VALUE_GEQ:
    // Counters may wrap around.
    return std::make_signed_t<Word>(Found - Wanted) >= 0;
  case CU_STREAM_WAIT_VALUE_EQ:
    return Found == Wanted;
  case CU_STREAM_WAIT_VALUE_AND:
    return Found & Wanted;
  default:
    return Word(~(Found | Wanted));
  }
}

class MemoryOperationsJob final : public Job {
public:
  explicit MemoryOperationsJob(std::span<const Operation> Operations)
      : Operations(Operations) {}

  void work() override {
    const DeviceAccess Allowed;
    for (const Operation &Each : Operations)
      if (isWide(Each))
        perform(Each, Each.waitValue.value64);
      else if (Each.operation != CU_STREAM_MEM_OP_BARRIER)
        perform(Each, Each.waitValue.value);
  }
  void cancel() override { IsCancelled = true; }

private:
  template <class Word> void perform(const Operation &Each, Word Value) {
    std::atomic_ref Cell(
        *static_cast<Word *>(toPointer(Each.waitValue.address)));
    if (!isWait(Each))
      return Cell.store(Value);
    while (!isMet(Cell.load(), Value, Each.waitValue.flags) && !IsCancelled)
      std::this_thread::sleep_for(std::chrono::microseconds(50));
  }

  std::span<const Operation> Operations;
  std::atomic<bool> IsCancelled = false;
};

CUresult issueOne(CUstream Handle, CUstreamBatchMemOpType Type,
                  CUdeviceptr Address, uint64_t Value, unsigned Flags) {
  Operation One = {};
  One.waitValue = {Type, Address, {.value64 = Value}, Flags, 0};
  return cuStreamBatchMemOp(Handle, 1, &One, 0);
}

} // namespace

MemoryOperations::MemoryOperations(const CUDA_BATCH_MEM_OP_NODE_PARAMS &Wanted)
    : Context(Wanted.ctx) {
  constexpr unsigned MostOperations = 256;
  require(Wanted.paramArray && Wanted.count > 0 &&
          Wanted.count <= MostOperations && Wanted.flags == 0);
  Operations.assign(Wanted.paramArray, Wanted.paramArray + Wanted.count);
  for (const Operation &Each : Operations)
    requireValid(Each);
}

CUDA_BATCH_MEM_OP_NODE_PARAMS MemoryOperations::parameters() const {
  return {Context, unsigned(Operations.size()), Operations.data(), 0};
}

std::unique_ptr<Job> MemoryOperations::start(int) const {
  check::noteUnseenWrites();
  return std::make_unique<MemoryOperationsJob>(Operations);
}

extern "C" {

CUresult cuStreamBatchMemOp(CUstream Handle, unsigned Count,
                            CUstreamBatchMemOpParams *Operations,
                            unsigned Flags) {
  return lockedStreamCall(Handle, [&] {
    issue(useStream(Handle),
          std::make_shared<MemoryOperations>(CUDA_BATCH_MEM_OP_NODE_PARAMS{
              activeContext(), Count, Operations, Flags}));
  });
}

#define GPUCC_MEMORY_OPERATION(Name, Type, Bits)                               \
  CUresult cuStream##Name##Value##Bits(CUstream Handle, CUdeviceptr Address,   \
                                       uint##Bits##_t Value, unsigned Flags) { \
    return issueOne(Handle, CU_STREAM_MEM_OP_##Type##_VALUE_##Bits, Address,   \
                    Value, Flags);                                             \
  }
GPUCC_MEMORY_OPERATION(Wait, WAIT, 32)
GPUCC_MEMORY_OPERATION(Wait, WAIT, 64)
GPUCC_MEMORY_OPERATION(Write, WRITE, 32)
GPUCC_MEMORY_OPERATION(Write, WRITE, 64)
}

} // namespace gpucc::runtime
