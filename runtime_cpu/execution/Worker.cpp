#include "execution/Worker.h"

#include <bit>

namespace gpucc::runtime {

StackPool &Worker::stacks(size_t Bytes, bool GuardEach) {
  // Twice, since aligning a variable may take as much again.
  size_t StackBytes =
      std::bit_ceil(2 * Bytes + abi::SpillBytes + ServiceStackBytes);
  for (const std::unique_ptr<StackPool> &Pool : Pools)
    if (Pool->matches(StackBytes, GuardEach))
      return *Pool;
  return *Pools.emplace_back(
      std::make_unique<StackPool>(StackBytes, GuardEach));
}

std::unique_ptr<ResidentBlock> Worker::takeBlock() {
  if (IdleBlocks.empty())
    return std::make_unique<ResidentBlock>();
  std::unique_ptr<ResidentBlock> Taken = std::move(IdleBlocks.back());
  IdleBlocks.pop_back();
  return Taken;
}

void Worker::returnBlock(std::unique_ptr<ResidentBlock> Unused) {
  constexpr size_t KeptBlocks = 32;
  if (IdleBlocks.size() < KeptBlocks)
    IdleBlocks.push_back(std::move(Unused));
}

std::shared_ptr<Cluster> Worker::idleCluster() {
  if (LastCluster.use_count() != 1)
    LastCluster = std::make_shared<Cluster>();
  return LastCluster;
}

void Worker::trim() {
  constexpr size_t KeptStacks = 3 * abi::MaxThreadsPerBlock;
  std::erase_if(Pools, [](const std::unique_ptr<StackPool> &Pool) {
    return Pool->capacity() > KeptStacks;
  });
}

} // namespace gpucc::runtime
