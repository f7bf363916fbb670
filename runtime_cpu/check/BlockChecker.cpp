#include "check/BlockChecker.h"

#include "gpucc/entry_points.h"
#include "support/Message.h"

#include <algorithm>

namespace gpucc::runtime::check {

BlockChecker::BlockChecker(LaunchChecker &Whole, ResidentBlock &Block)
    : Whole(Whole), Block(Block), OrderedBelow(Whole.run().OrderedBelow),
      SharedMemory(RegionKind::Shared, Block.block().Shared,
                   Block.block().StaticSharedBytes +
                       Block.block().DynamicSharedBytes,
                   0),
      LastCalls(threadCount(Block.block().BlockDim)),
      Clock(LastCalls.size(), Block.grid().code().WarpSize),
      Shuffled(LastCalls.size()) {
  SharedMemory.LastWriteRun = SharedMemory.LastReadRun = Whole.run().Number;
  for (auto &Cache : RegionsBySite)
    Cache.fill(&SharedMemory);
}

void BlockChecker::blockStarts() {
  if (FirstActor != 0)
    SharedMemory.clearShadow();
  const abi::Block &Now = Block.block();
  FirstActor =
      Access::actor(Whole.run().Number, flatten(Now.BlockIdx, Now.GridDim), 0);
  Clock.reset();
  HasFencedBeyondBlock = false;
  LoopVisits.clear();
  RepeatedStores.clear();
  CopiesInFlight.clear();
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
  checkMasks(Of, Group);
  if (First.AtWarp.Operation == WarpOperation::Shuffle)
    passTaints(Of, Group);
  Clock.lanesSynchronize(Clock.warpOf(First.Rank), Group, Group == Of.Alive);
}

void BlockChecker::checkBarrierSites(std::span<const Warp> Warps) const {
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
  auto Found = std::ranges::find(LoopVisits, Loop, &LoopVisit::Loop);
  LoopVisit &Visit =
      Found == LoopVisits.end() ? LoopVisits.emplace_back(Loop) : *Found;
  (Leaves ? Visit.Left : Visit.AtBarrier).set(Rank);
}

void BlockChecker::checkLoops() {
  auto FirstOf = [](const ThreadSet &Threads) {
    uint32_t Rank = 0;
    while (!Threads.test(Rank))
      ++Rank;
    return Rank;
  };
  for (const LoopVisit &Visit : LoopVisits) {
    ThreadSet Stayed = Visit.AtBarrier & ~Visit.Left;
    if (Visit.Left.none() || Stayed.none())
      continue;
    uint32_t Rank = FirstOf(Stayed);
    if (claimReport(Defect::Barrier, LastCalls[Rank]))
      reportAt(Rank, Defect::Barrier, LastCalls[Rank],
               "only part of the block reaches this barrier",
               {{Visit.Loop, "thread " +
                                 toString(unflatten(FirstOf(Visit.Left),
                                                    Block.block().BlockDim)) +
                                 " has already left this loop"}});
  }
  LoopVisits.clear();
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

extern "C" {

void __gpucc_rt_check_call(const abi::Thread *Thread,
                           const abi::CheckSite *Site) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->noteCall(Thread->Rank, Site ? Site->Id : 0);
}

void __gpucc_rt_check_loop(const abi::Thread *Thread,
                           const abi::CheckSite *Loop, uint32_t Leaves) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->noteLoop(Thread->Rank, Loop->Id, Leaves != 0);
}
}

} // namespace gpucc::runtime::check
