// The blocks of a cluster. One worker holds them all and runs them in turn, so
// nothing here is shared between threads. A block of a launch without clusters
// is a cluster of its own.
#ifndef GPUCC_RUNTIME_EXECUTION_CLUSTER_H
#define GPUCC_RUNTIME_EXECUTION_CLUSTER_H

#include "gpucc/abi.h"
#include "support/Mapping.h"

#include <vector>

namespace gpucc::runtime {

class ResidentBlock;

/// Covers all the shared memory that a kernel might have asked for.
inline constexpr size_t SharedGuardBytes = 256 << 10;

class Cluster {
public:
  void start(unsigned Blocks, unsigned ThreadsEach);
  unsigned size() const { return Size; }
  /// Null once the block has ended.
  ResidentBlock *&member(unsigned Rank) { return Members[Rank]; }
  /// Where the guard after the block's shared memory starts.
  char *endOfSharedMemory(unsigned Rank);

  // The cluster's barrier, which does not wait for threads that have ended.
  void arrive(unsigned Rank, unsigned Thread);
  bool hasPassed(unsigned Rank, unsigned Thread) {
    return ticketOf(Rank, Thread) <= Phase;
  }
  void leave(unsigned Rank, unsigned Thread);

private:
  /// The phase that follows the thread's last arrival.
  uint64_t &ticketOf(unsigned Rank, unsigned Thread);

  unsigned Size = 1, ThreadsInBlock = 0;
  ResidentBlock *Members[abi::MostClusterBlocks] = {};
  Mapping Shared;
  uint64_t Phase = 0;
  unsigned Living = 0, Awaited = 0;
  std::vector<uint64_t> Tickets;
};

} // namespace gpucc::runtime

#endif
