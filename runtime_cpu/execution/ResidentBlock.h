// The memory and the fiber on which claimed blocks run, one after another.
#ifndef GPUCC_RUNTIME_EXECUTION_RESIDENTBLOCK_H
#define GPUCC_RUNTIME_EXECUTION_RESIDENTBLOCK_H

#include "execution/AsyncCopies.h"
#include "execution/BlockContext.h"
#include "execution/Cluster.h"
#include "execution/EjectedThreads.h"
#include "execution/Index3.h"
#include "execution/ThreadScheduler.h"
#include "execution/WarpSlots.h"

#include <memory>
#include <span>

namespace gpucc::runtime {

/// The stack that printf and the other services may need.
inline constexpr size_t ServiceStackBytes = 48 << 10;

class ResidentBlock final : public BlockContext {
public:
  /// The block that this thread is in, or null. Safe in a signal handler.
  static ResidentBlock *running();
  static ResidentBlock &of(const abi::Block &Block) {
    return *static_cast<ResidentBlock *>(Block.Owner);
  }
  static ResidentBlock &of(const abi::Thread &Thread) {
    return of(*Thread.InBlock);
  }

  // For the run loop.
  /// Peers is null unless the block has any.
  void start(Grid &Of, const Version &Code, StackPool &From, Fiber &ReturnTo,
             BlockRange First, WarpSlots Reserved,
             std::shared_ptr<Cluster> Peers);
  /// IsAlone: the worker holds no other block, so this may claim further ones.
  Pause resume(bool IsAlone);
  /// Gives back all stacks, whether or not the block has ended.
  void release();
  /// ", block [..], thread [..]", as far as that is known.
  std::string describePosition() const;
  bool isPastSharedMemory(const void *Pointer) const;
  /// Where the threads of a block that is set aside are.
  std::string describeWait() const;

  // For the running block.
  ThreadScheduler &threads() { return Threads; }
  EjectedThreads &ejected() { return Ejected; }
  AsyncCopies &copies() { return Copies; }
  Cluster &cluster() { return Peers ? *Peers : Alone; }
  unsigned rankInCluster() const { return RankInCluster; }
  /// How many groups of wgmma each warp has committed.
  std::span<uint64_t> productGroups();
  const Stack &runningStack() const;
  /// Empty unless the kernel has abi::ReadsWarpSlots.
  const WarpSlots &slots() const { return Slots; }
  bool isLocal(const void *Pointer) const;
  /// Local memory, or memory that we keep for the block's threads.
  bool isOwnMemory(const void *Pointer) const;
  /// Vector code polls at this place in the source, which may be null.
  void pollAt(const char *Where) {
    LastWait = Where;
    poll(1);
  }

  std::unique_ptr<ResidentBlock> Next;

private:
  void layOutMemory();
  std::span<char> sharedCanary() const;
  void checkSharedCanary();
  void runClaims();
  void runRange(BlockRange Range);
  void beforePause() override { Copies.blockPolls(); }

  BlockRange First = {};
  uint32_t BlocksInRun = 1;
  bool IsAlone = true;
  const char *LastWait = nullptr;
  Mapping Memory;
  const char *OwnMemoryEnd = nullptr;
  char *SharedGuard = nullptr;
  Cluster Alone;
  std::shared_ptr<Cluster> Peers;
  unsigned RankInCluster = 0;
  std::vector<uint64_t> ProductGroups;
  WarpSlots Slots;
  AsyncCopies Copies{*this};
  ThreadScheduler Threads{*this};
  EjectedThreads Ejected{Threads, [](const abi::Thread *Thread) {
                           of(*Thread).Ejected.run(Thread);
                         }};
};

} // namespace gpucc::runtime

#endif
