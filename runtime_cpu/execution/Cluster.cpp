#include "execution/Cluster.h"

namespace gpucc::runtime {

void Cluster::start(unsigned Blocks, unsigned ThreadsEach) {
  Size = Blocks;
  ThreadsInBlock = ThreadsEach;
  Living = Awaited = Blocks * ThreadsEach;
  // Voids the tickets of a cluster that failed.
  ++Phase;
}

char *Cluster::endOfSharedMemory(unsigned Rank) {
  auto EndOf = [&](unsigned Each) {
    return Shared.begin() + (Each + 1) * abi::ClusterStride - SharedGuardBytes;
  };
  if (Shared.size() < Size * abi::ClusterStride) {
    Shared = Mapping(Size * abi::ClusterStride);
    // The blocks run without the guards that the system refuses.
    for (unsigned Each = 0; Each < Size; ++Each)
      mprotect(EndOf(Each), SharedGuardBytes, PROT_NONE);
  }
  return EndOf(Rank);
}

uint64_t &Cluster::ticketOf(unsigned Rank, unsigned Thread) {
  if (Tickets.size() < Size * ThreadsInBlock)
    Tickets.resize(Size * ThreadsInBlock);
  return Tickets[Rank * ThreadsInBlock + Thread];
}

void Cluster::arrive(unsigned Rank, unsigned Thread) {
  if (std::exchange(ticketOf(Rank, Thread), Phase + 1) > Phase ||
      --Awaited != 0)
    return;
  ++Phase;
  Awaited = Living;
}

void Cluster::leave(unsigned Rank, unsigned Thread) {
  --Living;
  arrive(Rank, Thread);
  // The next block of a claim follows without a word.
  if (Living == 0)
    start(Size, ThreadsInBlock);
}

} // namespace gpucc::runtime
