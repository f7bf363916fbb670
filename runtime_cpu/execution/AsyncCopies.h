// The asynchronous copies that a block has in flight. A GPU may finish one at
// any time until its wait; finishing it only then shows a missing wait as stale
// data. Finishing early is always right, and is the answer to every hard case.
#ifndef GPUCC_RUNTIME_EXECUTION_ASYNCCOPIES_H
#define GPUCC_RUNTIME_EXECUTION_ASYNCCOPIES_H

#include "execution/BulkQueue.h"

#include <cstdint>
#include <map>
#include <vector>

namespace gpucc::runtime {

/// The copies of one thread or of one gang, oldest first. A gang's commit is
/// one for all its lanes, as a warp's is on a GPU.
struct CopyQueue {
  uint32_t Rank = 0;
  std::vector<CopiedRange> Copies;
  /// The lanes of a gang that may have copies here. Only their commits count.
  uint64_t Owners = 0;
  /// Positions count all copies that were ever issued.
  uint64_t Completed = 0;
  std::vector<uint64_t> GroupEnds;

  uint64_t issued() const { return Completed + Copies.size(); }
};

class AsyncCopies {
public:
  enum class Issuer { Thread, Gang };

  explicit AsyncCopies(BlockContext &Block) : Block(Block) {}

  /// Forgets what a block that failed has left behind.
  void reset();

  /// For copies into shared memory. A gang goes by its first thread's rank.
  CopyQueue &queueOf(Issuer Kind, uint32_t Rank);
  BulkQueue &bulk() { return Bulk; }

  void issue(CopyQueue &Queue, const CopiedRange &Copy, uint32_t Alignment);
  void commit(CopyQueue &Queue);
  void wait(CopyQueue &Queue, uint32_t GroupsLeft);

  /// The barrier gets arrivals when the queue's present copies are complete.
  void arriveAfter(CopyQueue &Queue, uint64_t *Barrier, uint32_t Arrivals);
  /// Completes all that the barrier waits for.
  void deliver(uint64_t *Barrier);

  void threadsExit(uint32_t Count);
  /// A block that keeps polling may be waiting for the copied data itself.
  void blockPolls();

private:
  struct DeferredArrival {
    CopyQueue *Queue;
    uint64_t Position;
    uint32_t Count;
  };

  bool admits(uint32_t Rank, const CopiedRange &Copy, uint32_t Alignment);
  void perform(uint32_t Rank, const CopiedRange &Copy, bool ByOwnWait);
  void completeUpTo(CopyQueue &Queue, uint64_t Position, bool ByOwnWait);
  void completeAll();

  BlockContext &Block;
  /// By rank. Sized once, since arrivals point into it.
  std::vector<CopyQueue> Queues;
  std::map<uint64_t *, std::vector<DeferredArrival>> Barriers;
  BulkQueue Bulk{Block};
  Issuer LastIssuer = Issuer::Thread;
  uint64_t InFlight = 0;
  uint32_t Exited = 0, IdlePolls = 0;
};

} // namespace gpucc::runtime

#endif
