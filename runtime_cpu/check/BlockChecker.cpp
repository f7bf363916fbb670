#include "check/BlockChecker.h"

#include "gpucc/entry_points.h"
#include "support/Message.h"

#include <algorithm>

namespace gpucc::runtime::check {

BlockChecker::BlockChecker(LaunchChecker &Whole, ResidentBlock &Block)
    : Whole(Whole), Block(Block),
      ThreadCount(threadCount(Block.block().BlockDim)),
      SharedMemory(RegionKind::Shared, Block.block().Shared,
                   Block.block().StaticSharedBytes +
                       Block.block().DynamicSharedBytes,
                   0),
      Clock(ThreadCount, Block.grid().code().WarpSize, Times) {
  OrderedBelow = Whole.run().OrderedBelow;
  ActorsOrderedBelow = Access::actor(OrderedBelow, 0, 0);
  Shared = SharedMemory;
  SharedMemory.LastWriteRun = SharedMemory.LastReadRun = Whole.run().Number;
  forgetAccessedRegions();
}

void BlockChecker::blockStarts() {
  if (FirstActor != 0)
    SharedMemory.clearShadow();
  const abi::Block &Now = Block.block();
  FirstActor =
      Access::actor(Whole.run().Number, flatten(Now.BlockIdx, Now.GridDim), 0);
  SharedFlags = 0;
  lookAhead();
  Clock.reset();
  HasFencedBeyondBlock = false;
  forgetLoops();
  RepeatedStores.clear();
  CopiesInFlight.clear();
  Pipeline.reset();
  if (Block.cluster().size() > 1)
    watchSharedMemory();
  SharedOrigins.clear();
  for (std::vector<Variable> &OfThread : Locals)
    OfThread.clear();
}

void BlockChecker::reportAt(uint32_t Rank, Defect Kind, SiteId Site,
                            const std::string &Text,
                            std::vector<Remark> Notes) const {
  report({Kind,
          {Site, Text + " " + describeActor(FirstActor | Rank, &Whole.run())},
          std::move(Notes)});
}

/// A quick test that the masks are right and that no taint has to move.
bool BlockChecker::isFlawless(const Warp &Of, uint64_t Group) const {
  const abi::Taint *Sent = &Shuffled[Of.Lanes[0].Rank];
  const WarpRequest &First = Of.Lanes[std::countr_zero(Group)].AtWarp;
  uint64_t Differences = 0, Taints = 0;
  LaneMask Sources = 0;
  forEachBit(Group, [&](unsigned Lane) {
    const WarpRequest &Mine = Of.Lanes[Lane].AtWarp;
    Differences |= Mine.Mask ^ First.Mask;
    Sources |= laneBit(Mine.Selector);
    Taints |= Sent[Lane];
  });
  return Differences == 0 && (First.Mask & Of.Alive) == Group &&
         (First.Operation != WarpOperation::Shuffle ||
          (Taints == 0 && (Sources & ~Group) == 0));
}

void BlockChecker::checkMasks(const Warp &Of, uint64_t Group) const {
  forEachBit(Group, [&](unsigned Lane) {
    const WarpRequest &Mine = Of.Lanes[Lane].AtWarp;
    uint32_t Rank = Of.Lanes[Lane].Rank;
    SiteId Site = LastCalls[Rank];
    auto Complain = [&](const std::string &Why) {
      if (claimReport(Defect::WarpMask, Site))
        reportAt(Rank, Defect::WarpMask, Site,
                 "mask " + hexadecimal(Mine.Mask, 8) + Why);
    };
    // A mask may name lanes that have exited, but their values are undefined.
    LaneMask Exited = Mine.Mask & Of.Started & ~Of.Alive;
    if (!(Mine.Mask & laneBit(Lane)))
      Complain(" leaves out the calling lane " + std::to_string(Lane));
    else if (LaneMask Absent = Mine.Mask & Of.Alive & ~Group)
      Complain(" names lanes " + hexadecimal(Absent, 8) +
               ", which never make this call,");
    else if (Mine.Operation == WarpOperation::Shuffle &&
             Exited & laneBit(Mine.Selector) && !placeOf(Site).InLibrary)
      Complain(" names lane " + std::to_string(Mine.Selector) +
               ", which has exited, as the source of a shuffle");
  });
}

void BlockChecker::lanesSynchronize(const Warp &Of, uint64_t Group) {
  const GpuThread &First = Of.Lanes[std::countr_zero(Group)];
  if (First.AtWarp.Operation == WarpOperation::Converge)
    return;
  if (!isFlawless(Of, Group)) {
    checkMasks(Of, Group);
    if (First.AtWarp.Operation == WarpOperation::Shuffle)
      passTaints(Of, Group);
  }
  Clock.lanesSynchronize(Clock.warpOf(First.Rank), Group, Group == Of.Alive);
}

void BlockChecker::checkBarrierSites(std::span<const Warp> Warps) const {
  if (std::equal(LastCalls + 1, LastCalls + ThreadCount, LastCalls))
    return;
  const GpuThread *First = nullptr, *Stray = nullptr;
  for (const Warp &Each : Warps)
    forEachBit(Each.Alive, [&](unsigned Lane) {
      const GpuThread &Thread = Each.Lanes[Lane];
      if (!First)
        First = &Thread;
      if (LastCalls[Thread.Rank] != LastCalls[First->Rank])
        Stray = Stray ? Stray : &Thread;
    });
  if (!Stray)
    return;
  // PTX's numbered barriers may be reached in different places, and have no
  // site.
  SiteId Site = LastCalls[First->Rank], Other = LastCalls[Stray->Rank];
  if (Site == 0 || Other == 0 || placeOf(Site).isOnLineOf(placeOf(Other)))
    return;
  // Sites rise in program order, and the earlier barrier is the one skipped.
  if (Other < Site) {
    std::swap(Site, Other);
    std::swap(First, Stray);
  }
  if (claimReport(Defect::Barrier, Site, Other))
    reportAt(First->Rank, Defect::Barrier, Site,
             "only part of the block reaches this barrier",
             {{Other, "thread " + toString(Stray->ThreadIdx) +
                          " waits at this one instead"}});
}

void BlockChecker::noteLoop(uint32_t Rank, SiteId Loop, bool Leaves) {
  auto Found = std::ranges::find(LoopVisits, Loop, &abi::LoopVisit::Loop);
  // The visits may move.
  if (Found == LoopVisits.end())
    std::ranges::fill(Loops, nullptr);
  abi::LoopVisit &Visit =
      Found == LoopVisits.end() ? LoopVisits.emplace_back(Loop) : *Found;
  Visit.OfThreads[Rank] |= Leaves ? Visit.Left : Visit.AtBarrier;
  Loops[Loop % CachedLoops] = &Visit;
}

void BlockChecker::forgetLoops() {
  LoopVisits.clear();
  std::ranges::fill(Loops, nullptr);
}

void BlockChecker::checkLoops() {
  for (const abi::LoopVisit &Visit : LoopVisits) {
    std::span Threads(Visit.OfThreads, ThreadCount);
    if (std::equal(Threads.begin() + 1, Threads.end(), Threads.begin()))
      continue;
    uint32_t Rank =
        std::ranges::find(Threads, Visit.AtBarrier) - Threads.begin();
    uint32_t Gone =
        std::ranges::find_if(Threads,
                             [&](uint8_t Did) { return Did & Visit.Left; }) -
        Threads.begin();
    if (Rank == ThreadCount || Gone == ThreadCount)
      continue;
    if (claimReport(Defect::Barrier, LastCalls[Rank]))
      reportAt(Rank, Defect::Barrier, LastCalls[Rank],
               "only part of the block reaches this barrier",
               {{Visit.Loop,
                 "thread " + toString(unflatten(Gone, Block.block().BlockDim)) +
                     " has already left this loop"}});
  }
  forgetLoops();
}

void BlockChecker::warpsSynchronize(std::span<const Warp> Warps,
                                    uint32_t Arrived, bool AreAll) {
  if (AreAll) {
    checkBarrierSites(Warps);
    checkLoops();
  }
  Clock.warpsSynchronize(Arrived, AreAll);
}

void BlockChecker::allocated(void *Begin, size_t Bytes) {
  addRegion(
      std::make_shared<Region>(RegionKind::Heap, Begin, Bytes,
                               LastCalls[Block.threads().running()->Rank]));
}

bool BlockChecker::frees(void *Begin) {
  uint32_t Rank = Block.threads().running()->Rank;
  SiteId Site = LastCalls[Rank];
  RegionRef Memory = findRegion(Begin);
  if (!Memory || Memory->Kind != RegionKind::Heap || !Memory->isFreed()) {
    if (Memory && Memory->Kind == RegionKind::Heap)
      freeRegion(Begin, Site);
    return true;
  }
  if (claimReport(Defect::UseAfterFree, Site))
    reportAt(Rank, Defect::UseAfterFree, Site,
             "second free of " + Memory->describe(), Memory->history());
  return false;
}

/// For checked code that a kernel which is not checked calls. It leaves every
/// access to the entry points, which let it pass.
[[gnu::noinline]] static abi::BlockChecks *idleChecks() {
  static abi::Shadow Empty;
  static abi::BlockChecks *const Idle = [] {
    auto *New = new abi::BlockChecks;
    for (auto &BySite : New->Accessed)
      std::ranges::fill(BySite, &Empty);
    return New;
  }();
  return Idle;
}

extern "C" {

void *__gpucc_rt_check_block(const abi::Thread *Thread, const void *Written) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  if (!Checker)
    return idleChecks();
  if (Written)
    Checker->noteWritten(*static_cast<const abi::WrittenArguments *>(Written));
  return static_cast<abi::BlockChecks *>(Checker);
}

void __gpucc_rt_check_call(const abi::Thread *Thread,
                           const abi::CheckSite *Site) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->LastCalls[Thread->Rank] = Site ? Site->Id : 0;
}

void __gpucc_rt_check_loop(const abi::Thread *Thread,
                           const abi::CheckSite *Loop, uint32_t Leaves) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->noteLoop(Thread->Rank, Loop->Id, Leaves != 0);
}
}

} // namespace gpucc::runtime::check
