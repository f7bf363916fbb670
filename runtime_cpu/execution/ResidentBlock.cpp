#include "execution/ResidentBlock.h"

#include "execution/Processor.h"
#include "execution/Shuffle.h"
#include "support/Inline.h"
#include "support/Mapping.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace gpucc::runtime {

static thread_local ResidentBlock *RunningBlock;

ResidentBlock *ResidentBlock::running() { return RunningBlock; }

void ResidentBlock::start(Grid &Of, const Version &Code, StackPool &From,
                          Fiber &ReturnTo, BlockRange First, WarpSlots Reserved,
                          std::shared_ptr<Cluster> Peers) {
  enter(Of, Code, From, ReturnTo);
  Slots = std::move(Reserved);
  this->First = First;
  LastWait = nullptr;
  const Launch &Launched = grid().launch();
  Block.BlockDim = Launched.BlockDim;
  Block.GridDim = Launched.GridDim;
  Block.StaticSharedBytes = grid().code().StaticSharedBytes;
  Block.DynamicSharedBytes = Launched.DynamicSharedBytes;
  Block.Arguments = Launched.Arguments;
  Block.Owner = this;
  Block.IsClusterExplicit = Launched.ClusterDim.X != 0;
  Block.ClusterDim =
      Block.IsClusterExplicit ? Launched.ClusterDim : abi::Index3{1, 1, 1};
  this->Peers = std::move(Peers);
  RankInCluster = this->Peers ? First.Begin % grid().clusterSize() : 0;
  if (RankInCluster == 0)
    cluster().start(grid().clusterSize(), threadCount(Block.BlockDim));
  cluster().member(RankInCluster) = this;
  ProductGroups.clear();
  layOutMemory();
  Copies.reset();
  if (Launched.Observer)
    Observer = Launched.Observer->observe(*this);
  if (!version().isVector())
    Threads.prepare();
  Main.start(
      stacks().acquire(),
      [](void *Argument) -> Fiber & {
        auto &Self = *static_cast<ResidentBlock *>(Argument);
        Self.runClaims();
        Self.checkSharedCanary();
        return *Self.Scheduler;
      },
      this);
}

static constexpr char Canary = '\xa5';

/// Shared memory comes last and ends just before a guard, so that using more
/// than the launch asked for faults at no cost to each access.
void ResidentBlock::layOutMemory() {
  constexpr size_t Slack = 16 * PageBytes;
  const abi::KernelCode &Code = grid().code();
  size_t ScratchAt =
      Slack + roundUp(version().StateBytes, abi::SharedAlignment);
  size_t ScratchEnd = ScratchAt;
  if (Code.Flags & abi::UsesWarpScratch)
    ScratchEnd +=
        abi::MaxThreadsPerBlock / Code.WarpSize * abi::WarpScratchBytes;
  // Vector code reads and rewrites past the end. The checker reports an overrun
  // and goes on.
  size_t Tolerated = Code.Flags & abi::Checked ? Slack : PageBytes;
  size_t SharedToGuard =
      roundUp(Code.StaticSharedBytes + Block.DynamicSharedBytes,
              abi::SharedAlignment) +
      Tolerated;
  size_t Bytes = ScratchEnd + Slack + SharedToGuard;
  if (Memory.size() < Bytes + SharedGuardBytes) {
    Memory = Mapping(std::bit_ceil(Bytes) + SharedGuardBytes);
    Memory.guardEnd(SharedGuardBytes);
  }
  Block.State = Memory.begin() + Slack;
  Block.WarpScratch = Memory.begin() + ScratchAt;
  SharedGuard = Peers ? Peers->endOfSharedMemory(RankInCluster)
                      : Memory.end() - SharedGuardBytes;
  Block.Shared = SharedGuard - SharedToGuard;
  OwnMemoryEnd = Memory.begin() + ScratchEnd;
  std::ranges::fill(sharedCanary(), Canary);
}

/// Shows a write to dynamic shared memory that stops short of the guard.
std::span<char> ResidentBlock::sharedCanary() const {
  if ((grid().code().Flags & (abi::UsesDynamicShared | abi::Checked)) !=
      abi::UsesDynamicShared)
    return {};
  // A GPU rounds the size up, by no more than this.
  constexpr size_t Granule = 256;
  size_t Bytes = Block.StaticSharedBytes + Block.DynamicSharedBytes;
  return {Block.Shared + Bytes + (Bytes ? Granule : 0), SharedGuard};
}

void ResidentBlock::checkSharedCanary() {
  std::span<char> Bytes = sharedCanary();
  // Each byte equals the next, which the C library finds out quickest.
  if (Bytes.empty() ||
      (Bytes[0] == Canary &&
       std::memcmp(Bytes.data(), Bytes.data() + 1, Bytes.size() - 1) == 0))
    return;
  noteFault({Fault::IllegalAddress, nullptr,
             &*std::ranges::find_if(Bytes,
                                    [](char Each) { return Each != Canary; })});
  BlocksInRun = 0;
  leaveKernel();
}

bool ResidentBlock::isPastSharedMemory(const void *Pointer) const {
  return Pointer >= Block.Shared + Block.StaticSharedBytes +
                        Block.DynamicSharedBytes &&
         Pointer < SharedGuard + SharedGuardBytes;
}

GPUCC_ABOVE_FIBER ResidentBlock::Pause ResidentBlock::resume(bool IsAlone) {
  this->IsAlone = IsAlone;
  Paused = Pause::Ended;
  ResidentBlock *Outer = std::exchange(RunningBlock, this);
  const KernelMode WhileRunning(grid().code().Flags & abi::FlushesSubnormals);
  Scheduler->switchTo(Main);
  RunningBlock = Outer;
  return Paused;
}

void ResidentBlock::release() {
  Threads.abandon();
  Observer.reset();
  Slots = {};
  cluster().member(RankInCluster) = nullptr;
  Peers.reset();
  stacks().release(Main.stack());
}

void ResidentBlock::runClaims() {
  // Switching fibers restores the host's settings.
  setKernelFloatingPoint(grid().code().Flags & abi::FlushesSubnormals);
  // Blocks set aside come before new ones, so that they do not pile up.
  for (BlockRange Range = First; !Range.empty(); Range = grid().claim()) {
    runRange(Range);
    if (grid().launch().Cooperative)
      grid().noteBlockEnded();
    if (!IsAlone || grid().holdsAllBlocks() || grid().isOutdated(version()))
      return;
  }
}

void ResidentBlock::runRange(BlockRange Range) {
  const Grid &Work = grid();
  const abi::KernelCode &Code = Work.code();
  uint64_t Number = Peers ? Range.Begin / Work.clusterSize() : Range.Begin;
  if (shuffleSeed())
    Number = shuffleBlock(Number, Work.blockCount() / Work.clusterSize(),
                          Code.Flags & abi::BlocksYield);
  if (Slots && !Peers)
    Slots.moveForBlock(Number);
  abi::Index3 &At = Block.BlockIdx;
  At = Peers ? Work.blockOfCluster(Number, RankInCluster)
             : unflatten(Number, Block.GridDim);
  for (uint64_t Left = Range.End - Range.Begin; Left != 0 && !Work.stopped();
       Left -= BlocksInRun) {
    if (version().isVector()) {
      BlocksInRun = std::min<uint64_t>(Left, Block.GridDim.X - At.X);
      version().RunBlocks(&Block, BlocksInRun);
    } else {
      BlocksInRun = 1;
      Threads.runBlock();
      if (Observer)
        Observer->blockEnds();
    }
    At.X += BlocksInRun;
    if (At.X != Block.GridDim.X)
      continue;
    At.X = 0;
    if (++At.Y == Block.GridDim.Y)
      At = {0, 0, At.Z + 1};
  }
}

std::span<uint64_t> ResidentBlock::productGroups() {
  constexpr unsigned WarpSize = 32;
  if (ProductGroups.empty())
    ProductGroups.resize((threadCount(Block.BlockDim) + WarpSize - 1) /
                         WarpSize);
  return ProductGroups;
}

const Stack &ResidentBlock::runningStack() const {
  const GpuThread *Running = Threads.running();
  return Running ? Running->Flow.stack() : Main.stack();
}

bool ResidentBlock::isOwnMemory(const void *Pointer) const {
  return runningStack().contains(Pointer) ||
         (Pointer >= Block.State && Pointer < OwnMemoryEnd);
}

bool ResidentBlock::isLocal(const void *Pointer) const {
  return runningStack().contains(Pointer) ||
         (Pointer >= Block.State && Pointer < Block.WarpScratch);
}

std::string ResidentBlock::describePosition() const {
  if (BlocksInRun != 1)
    return "";
  std::string Position = ", block " + toString(Block.BlockIdx);
  if (const GpuThread *Running = Threads.running())
    Position += ", thread " + toString(Running->ThreadIdx);
  return Position;
}

std::string ResidentBlock::describeWait() const {
  std::string Text = "block " + toString(Block.BlockIdx) + ": ";
  if (Paused == Pause::GridBarrier)
    return Text + "its threads wait at the grid barrier";
  if (Threads.hasThreads())
    return Text + Threads.describeThreads();
  return Text + "threads wait in " + describeLoop(LastWait);
}

} // namespace gpucc::runtime
