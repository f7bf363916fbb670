// The entry points that kernels call in both execution modes, and those by
// which vector code hands its block over.
#include "execution/Services.h"
#include "execution/DeviceHeap.h"
#include "execution/DeviceState.h"
#include "execution/GridEffects.h"
#include "execution/PrintfFormat.h"
#include "gpucc/entry_points.h"
#include "support/Mapping.h"
#include "support/Message.h"
#include "support/Time.h"

#include <algorithm>
#include <cstring>

namespace gpucc::runtime {

namespace {

/// Values in a row, each at a multiple of its size.
class PackedArguments final : public PrintfArguments {
public:
  explicit PackedArguments(const void *Begin)
      : Begin(static_cast<const char *>(Begin)) {}

  uint32_t next32() override { return next<uint32_t>(); }
  uint64_t next64() override { return next<uint64_t>(); }
  const char *nextString() override { return next<const char *>(); }

private:
  template <typename T> T next() {
    T Value = {};
    Offset = roundUp(Offset, sizeof Value);
    if (Begin)
      std::memcpy(&Value, Begin + Offset, sizeof Value);
    Offset += sizeof Value;
    return Value;
  }

  const char *Begin;
  size_t Offset = 0;
};

} // namespace

ResidentBlock &enterService(const abi::Thread &Caller) {
  ResidentBlock &Block = ResidentBlock::of(Caller);
  if (static_cast<char *>(__builtin_frame_address(0)) <
      Block.runningStack().Bottom + ServiceStackBytes)
    Block.fail(Fault::StackOverflow);
  return Block;
}

extern "C" {

int __gpucc_rt_printf(const abi::Thread *Thread, const char *Format,
                      const void *Arguments) {
  if (!Format)
    return -1;
  Grid &Work = enterService(*Thread).grid();
  PackedArguments Values(Arguments);
  std::string Text;
  unsigned Taken = formatPrintf(Format, Values, Text);
  Work.effects().Printed.add(blockNumberOf(*Thread), std::move(Text));
  return Taken;
}

void *__gpucc_rt_malloc(const abi::Thread *Thread, size_t Bytes) {
  ResidentBlock &Block = enterService(*Thread);
  DeviceHeap &Heap = deviceHeap(Block.grid().launch().Device);
  BlockObserver *Observer = Block.observer();
  if (!Observer)
    return Heap.allocate(Bytes);
  // A gap keeps an overrun from passing for an access to a neighbour.
  constexpr size_t Gap = 16;
  void *Begin = Heap.allocate(std::max(Bytes, Bytes + Gap));
  if (Begin)
    Observer->allocated(Begin, Bytes);
  return Begin;
}

void __gpucc_rt_free(const abi::Thread *Thread, void *Pointer) {
  ResidentBlock &Block = enterService(*Thread);
  if (!Pointer || (Block.observer() && !Block.observer()->frees(Pointer)))
    return;
  if (!deviceHeap(Block.grid().launch().Device).free(Pointer))
    Block.fail(Fault::IllegalAddress,
               "free of a pointer that is not a live result of a "
               "kernel's malloc or new");
}

void __gpucc_rt_assert_failed(const abi::Thread *Thread, const char *Condition,
                              const char *File, uint32_t Line,
                              const char *Function) {
  Grid &Work = enterService(*Thread).grid();
  auto OrEmpty = [](const char *Text) { return std::string(Text ? Text : ""); };
  Work.effects().FailedAssertions.add(
      blockNumberOf(*Thread) * abi::MaxThreadsPerBlock + Thread->Rank,
      OrEmpty(File) + ":" + std::to_string(Line) + ": " + OrEmpty(Function) +
          ": block: " + toString(blockIndexOf(*Thread)) +
          ", thread: " + toString(Thread->ThreadIdx) + " Assertion `" +
          OrEmpty(Condition) + "` failed.\n");
  if (Work.fail(Fault::Assert))
    explain("error: failed assertion in kernel %s",
            Work.launch().Kernel->DisplayName);
}

void __gpucc_rt_trap(const abi::Thread *Thread) {
  ResidentBlock::of(*Thread).fail(Fault::Trap);
}

unsigned long long __gpucc_rt_clock(const abi::Thread *) {
  return monotonicTime();
}

uint32_t __gpucc_rt_multiprocessor_id(const abi::Thread *Thread) {
  const ResidentBlock &Block = ResidentBlock::of(*Thread);
  // Older objects do not say that they ask, and so hold no slots.
  return Block.slots() ? Block.slots().multiprocessor()
                       : blockNumberOf(*Thread) % Block.grid().workers();
}

uint32_t __gpucc_rt_first_warp_slot(const abi::Thread *Thread) {
  return ResidentBlock::of(*Thread).slots().first();
}

uint32_t __gpucc_rt_is_local(const abi::Thread *Thread, const void *Pointer) {
  return ResidentBlock::of(*Thread).isLocal(Pointer);
}

uint32_t __gpucc_rt_is_parameter(const abi::Thread *Thread,
                                 const void *Pointer) {
  const Launch &Running = ResidentBlock::of(*Thread).grid().launch();
  return reinterpret_cast<uintptr_t>(Pointer) -
             reinterpret_cast<uintptr_t>(Running.Arguments) <
         Running.Kernel->ArgumentBytes;
}

void __gpucc_rt_misaligned_access(const abi::Thread *Thread) {
  ResidentBlock::of(*Thread).fail(Fault::MisalignedAddress);
}

void __gpucc_rt_grid_arrive(const abi::Thread *Thread) {
  ResidentBlock::of(*Thread).arriveAtGrid();
}

uint32_t __gpucc_rt_is_cooperative(const abi::Thread *Thread) {
  return ResidentBlock::of(*Thread).grid().launch().Cooperative;
}

void __gpucc_rt_yield_block_at(const abi::Block *Block, const char *Where) {
  ResidentBlock::of(*Block).pollAt(Where);
}

void __gpucc_rt_yield_block(const abi::Block *Block) {
  __gpucc_rt_yield_block_at(Block, nullptr);
}

void __gpucc_rt_eject(const abi::Block *Block, uint32_t BlockIdxX,
                      abi::Continuation Resume, const void *State,
                      uint64_t Bytes, uint32_t Lanes) {
  ResidentBlock::of(*Block).ejected().add(BlockIdxX, Resume, State, Bytes,
                                          Lanes);
}

uint32_t __gpucc_rt_run_ejected(const abi::Block *Block, uint32_t Released) {
  return ResidentBlock::of(*Block).threads().runRound(Released &
                                                      abi::AtBarrier);
}

void __gpucc_rt_grid_sync_block(const abi::Block *Block) {
  ResidentBlock::of(*Block).syncGrid();
}

void __gpucc_rt_cluster_arrive(const abi::Thread *Thread) {
  ResidentBlock &Block = enterService(*Thread);
  if (BlockObserver *Observer = Block.observer())
    Observer->arrivesAtCluster(Thread->Rank);
  Block.cluster().arrive(Block.rankInCluster(), Thread->Rank);
  Block.noteProgress();
}

uint32_t __gpucc_rt_cluster_test(const abi::Thread *Thread) {
  ResidentBlock &Block = enterService(*Thread);
  const bool HasPassed =
      Block.cluster().hasPassed(Block.rankInCluster(), Thread->Rank);
  if (BlockObserver *Observer = Block.observer())
    Observer->testsCluster(Thread->Rank, HasPassed);
  return HasPassed;
}

void __gpucc_rt_cluster_exit(const abi::Thread *Thread) {
  ResidentBlock &Block = enterService(*Thread);
  if (BlockObserver *Observer = Block.observer())
    Observer->arrivesAtCluster(Thread->Rank);
  Block.cluster().leave(Block.rankInCluster(), Thread->Rank);
}
}

} // namespace gpucc::runtime
