// The entry points that only fiber mode calls.
#include "execution/ResidentBlock.h"
#include "gpucc/entry_points.h"

namespace gpucc::runtime {

static ThreadScheduler &schedulerOf(const abi::Thread *Thread) {
  return ResidentBlock::of(*Thread).threads();
}

/// Apart, because narrowing the result would keep the switch from being a tail
/// call.
[[gnu::noinline]] static uint64_t shuffle(const abi::Thread *Thread,
                                          uint32_t Site, LaneMask Mask,
                                          uint32_t Value, uint32_t SourceLane) {
  return schedulerOf(Thread).joinWarp(
      {WarpOperation::Shuffle, Site, Mask, Value, SourceLane});
}

extern "C" {

void __gpucc_rt_barrier(const abi::Thread *Thread) {
  schedulerOf(Thread).joinBarrier({0, 0, true});
}

uint32_t __gpucc_rt_barrier_count(const abi::Thread *Thread,
                                  uint32_t Predicate) {
  return schedulerOf(Thread).countAtBarrier({0, 0, true}, Predicate != 0);
}

uint32_t __gpucc_rt_named_barrier(const abi::Thread *Thread, uint32_t Id,
                                  uint32_t Threads, uint32_t Waits,
                                  uint32_t Predicate) {
  if (Id >= NamedBarriers)
    ResidentBlock::of(*Thread).fail(Fault::Trap, "no barrier has this number");
  return schedulerOf(Thread).countAtBarrier({Id, Threads, Waits != 0},
                                            Predicate != 0);
}

void __gpucc_rt_grid_sync(const abi::Thread *Thread) {
  schedulerOf(Thread).joinBarrier({GridBarrierId, 0, true});
}

uint32_t __gpucc_rt_shuffle(const abi::Thread *Thread, uint32_t Site,
                            unsigned long long Mask, uint32_t Value,
                            uint32_t SourceLane) {
  return shuffle(Thread, Site, Mask, Value, SourceLane);
}

unsigned long long __gpucc_rt_ballot(const abi::Thread *Thread, uint32_t Site,
                                     unsigned long long Mask,
                                     uint32_t Predicate) {
  return schedulerOf(Thread).joinWarp(
      {WarpOperation::Ballot, Site, Mask, Predicate, 0});
}

unsigned long long __gpucc_rt_match_any(const abi::Thread *Thread,
                                        uint32_t Site, unsigned long long Mask,
                                        unsigned long long Value) {
  return schedulerOf(Thread).joinWarp(
      {WarpOperation::MatchAny, Site, Mask, Value, 0});
}

uint32_t __gpucc_rt_warp_reduce(const abi::Thread *Thread, uint32_t Site,
                                unsigned long long Mask, uint32_t Value,
                                uint32_t How) {
  return schedulerOf(Thread).joinWarp(
      {WarpOperation::Reduce, Site, Mask, Value, How});
}

unsigned long long __gpucc_rt_active_mask(const abi::Thread *Thread,
                                          uint32_t Site) {
  return schedulerOf(Thread).joinWarp({WarpOperation::Converge, Site, 0, 0, 0});
}

void __gpucc_rt_sync_warp(const abi::Thread *Thread, uint32_t Site,
                          unsigned long long Mask) {
  schedulerOf(Thread).joinWarp({WarpOperation::Sync, Site, Mask, 0, 0});
}

void __gpucc_rt_step_warp(const abi::Thread *Thread, uint32_t Site) {
  __gpucc_rt_active_mask(Thread, Site);
}

void __gpucc_rt_yield_at(const abi::Thread *Thread, const char *Where) {
  schedulerOf(Thread).poll(Where);
}

void __gpucc_rt_yield(const abi::Thread *Thread) {
  __gpucc_rt_yield_at(Thread, nullptr);
}

void __gpucc_rt_exit_thread(const abi::Thread *Thread) {
  schedulerOf(Thread).exitThread();
}
}

} // namespace gpucc::runtime
