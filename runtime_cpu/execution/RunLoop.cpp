#include "execution/RunLoop.h"

#include "execution/DeviceState.h"
#include "execution/Worker.h"
#include "support/Immortal.h"
#include "support/Inline.h"
#include "support/Message.h"
#include "support/Settings.h"

#include <algorithm>
#include <cerrno>
#include <sched.h>

namespace gpucc::runtime {

static StackPool &stacksFor(const Grid &Work, const Version &Running,
                            Worker &Self) {
  const abi::KernelCode &Code = Work.code();
  size_t Known = Running.isVector() ? Running.StackBytes : Code.StackBytes;
  if (!(Code.Flags & abi::UnboundedStack))
    return Self.stacks(Known, /*GuardEach=*/false);
  // Our frames are larger than a GPU's, most of all without optimisation.
  constexpr size_t Growth = 8, Least = 64 << 10;
  size_t Limit = deviceLimits(Work.launch().Device).StackBytes;
  return Self.stacks(Known + Growth * Limit + Least,
                     /*GuardEach=*/true);
}

/// Of this thread, so that the other programs on a busy machine do not count.
static Nanoseconds processorTime() {
  timespec Time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Time);
  return Time.tv_sec * Second + Time.tv_nsec;
}

GPUCC_ABOVE_FIBER static void takeTurn(Grid &Work, Trial &Open) {
  const Version &Contender = Open.next();
  RunLoop Turn(Work, Contender);
  const Nanoseconds Start = processorTime();
  Turn.run();
  if (Turn.admittedBlocks() == 0)
    return;
  if (const Version *Winner = Open.record(
          Contender, double(processorTime() - Start) / Turn.admittedBlocks()))
    Work.launch().Versions->endTrial(*Winner);
}

GPUCC_ABOVE_FIBER void workOn(Grid &Work) {
  if (!Work.join())
    return;
  // This may be a thread of the program, in the middle of its own work.
  int HostErrno = errno;
  const Version *Running = nullptr;
  do {
    Running = &Work.chooseVersion(/*HasJustJoined=*/!Running);
    if (Trial *Open = Work.trial())
      takeTurn(Work, *Open);
    else
      RunLoop(Work, *Running).run();
  } while (Work.hasUnclaimedBlocks());
  Work.leave(*Running);
  errno = HostErrno;
}

RunLoop::RunLoop(Grid &Work, const Version &Running)
    : Work(Work), Running(Running), Self(ofThisThread<Worker>()),
      Stacks(stacksFor(Work, Running, Self)) {}

RunLoop::~RunLoop() {
  if (!ResidentBlock::running())
    Self.trim();
}

GPUCC_ABOVE_FIBER void RunLoop::run() {
  Self.signalStack().restoreHandlers();
  do {
    if (Held)
      admitIfStalled();
    else
      admit();
    runEachBlock();
  } while (Held || (Work.hasUnclaimedBlocks() && !Work.isOutdated(Running)));
}

bool RunLoop::admit() {
  // Before the claim, so that no block is kept out by later ones.
  WarpSlots Slots;
  if (Work.code().Flags & abi::ReadsWarpSlots) {
    Slots = WarpSlots(Work.launch());
    if (!Slots) {
      sched_yield();
      return false;
    }
  }
  BlockRange Claimed = Work.claim();
  if (Claimed.empty())
    return false;
  AdmittedBlocks += Claimed.End - Claimed.Begin;
  std::unique_ptr<ResidentBlock> *Last = &Held;
  while (*Last)
    Last = &(*Last)->Next;
  const std::shared_ptr<Cluster> Peers =
      Work.clusterSize() > 1 ? Self.idleCluster() : nullptr;
  const uint64_t Step = Work.holdsAllBlocks() ? 1 : Claimed.End - Claimed.Begin;
  for (uint64_t First = Claimed.Begin; First < Claimed.End; First += Step) {
    // A cluster's later blocks start even if no slots are left for them.
    if (!Slots && Work.code().Flags & abi::ReadsWarpSlots)
      Slots = WarpSlots(Work.launch());
    *Last = Self.takeBlock();
    (*Last)->start(Work, Running, Stacks, Scheduler, {First, First + Step},
                   std::exchange(Slots, {}), Peers);
    Last = &(*Last)->Next;
    ++HeldCount;
  }
  return true;
}

GPUCC_ABOVE_FIBER void RunLoop::runEachBlock() {
  WaitsAtGridBarrier = false;
  for (std::unique_ptr<ResidentBlock> *Link = &Held; *Link;) {
    ResidentBlock &Block = **Link;
    ResidentBlock::Pause Why = Block.resume(/*IsAlone=*/HeldCount == 1);
    if (Fault Cause = Block.fault().Cause;
        Cause != Fault::None && Work.fail(Cause))
      reportFault(Block);
    if (Why != ResidentBlock::Pause::Ended && !Work.stopped()) {
      WaitsAtGridBarrier |= Why == ResidentBlock::Pause::GridBarrier;
      PollsWithoutProgress += Block.takePolls();
      HasProgressed |= Block.takeProgress();
      Link = &Block.Next;
      continue;
    }
    Block.release();
    Self.returnBlock(std::exchange(*Link, std::move(Block.Next)));
    --HeldCount;
    PollsWithoutProgress = 0;
    StalledSince = 0;
  }
}

/// What a large GPU holds, or what the device's properties promise if that is
/// more. Each fiber takes a page or more, so most of those come late.
size_t RunLoop::mostBlocks(Nanoseconds Stalled) const {
  if (Work.launch().Cooperative)
    return Work.blockCount();
  constexpr size_t BlocksEach = 32, ThreadsEach = 2048, OfLargeGpu = 160,
                   AtFirst = 32;
  size_t Workers = Work.workers();
  size_t Blocks = BlocksEach * std::max(Workers, OfLargeGpu);
  size_t Fibers =
      (ThreadsEach + BlocksEach) *
      std::max(Workers, Stalled < 200 * Millisecond ? AtFirst : OfLargeGpu);
  return std::min(Blocks, Fibers * HeldCount / Stacks.inUse());
}

/// Stacks take many more addresses than memory, and running out of them is
/// fatal. Blocks that poll often end by themselves, so they get time to.
static bool mayReserveMore(Nanoseconds Stalled) {
  return !settings().LimitsAddressSpace || Stalled > 5 * Second ||
         unusedAddressSpace() > settings().MemoryBytes / 8;
}

void RunLoop::admitIfStalled() {
  if (WaitsAtGridBarrier && HeldCount * Work.workers() < Work.blockCount() &&
      Work.hasUnclaimedBlocks() && admit())
    return;

  Nanoseconds Now = monotonicTime();
  if (StalledSince == 0)
    StalledSince = LastClaim = LastPatienceEnd = Now;
  // The warps of a pipeline poll all the time, and need no other block.
  if (std::exchange(HasProgressed, false))
    LastProgress = Now;
  if (Now - LastProgress < Millisecond &&
      Now - LastPatienceEnd < 200 * Millisecond)
    return;
  // Polls may be far apart, so time ends our patience too.
  constexpr uint64_t PatiencePerBlock = 1024;
  if (PollsWithoutProgress < PatiencePerBlock * HeldCount &&
      Now - LastPatienceEnd < Millisecond)
    return;
  PollsWithoutProgress = 0;
  LastPatienceEnd = Now;
  // What the blocks wait for may be a thread that needs this core.
  sched_yield();
  reportIfStuck(Now);
  // Blocks never move, so give the other workers time to take their share.
  if (WaitsAtGridBarrier && Now - StalledSince < Millisecond)
    return;
  size_t Wanted =
      std::min(HeldCount + 1 + HeldCount / 8, mostBlocks(Now - StalledSince));
  while (HeldCount < Wanted && mayReserveMore(Now - StalledSince))
    if (!admit())
      return;
}

void RunLoop::reportIfStuck(Nanoseconds Now) {
  if (std::exchange(ClaimsSeen, Work.claimedBlocks()) != Work.claimedBlocks())
    LastClaim = Now;
  unsigned Seconds = settings().StallSeconds;
  if (Seconds == 0 || Now - LastClaim < Seconds * Second || !Work.noteStall())
    return;
  explain(
      "warning: kernel %s has gone %u s without starting or ending a block, "
      "and may never end; %s of %s blocks have started",
      Work.launch().Kernel->DisplayName, Seconds,
      std::to_string(ClaimsSeen).c_str(),
      std::to_string(Work.blockCount()).c_str());
  constexpr unsigned MostShown = 4;
  const ResidentBlock *Block = Held.get();
  for (unsigned Shown = 0; Block && Shown < MostShown;
       ++Shown, Block = Block->Next.get())
    explain("note: %s", Block->describeWait().c_str());
}

static const char *describe(Fault Cause) {
  switch (Cause) {
  case Fault::IllegalAddress:
    return "illegal memory access";
  case Fault::MisalignedAddress:
    return "misaligned address";
  case Fault::IllegalInstruction:
    return "illegal instruction";
  case Fault::Assert:
    return "failed assertion";
  case Fault::Trap:
    return "trap";
  case Fault::StackOverflow:
    return "stack overflow";
  case Fault::Deadlock:
    return "deadlock";
  case Fault::None:
    break;
  }
  return "fault";
}

void RunLoop::reportFault(const ResidentBlock &At) const {
  auto [Cause, Explanation, FaultAddress] = At.fault();
  std::string Message = describe(Cause);
  bool IsAccess = Cause == Fault::IllegalAddress;
  if (IsAccess && FaultAddress)
    Message += " at " + hexadecimal(reinterpret_cast<uintptr_t>(*FaultAddress));
  Message += std::string(" in kernel ") + Work.launch().Kernel->DisplayName +
             At.describePosition();
  if (Explanation)
    Message += std::string(": ") + Explanation;
  else if (IsAccess && FaultAddress && At.isPastSharedMemory(*FaultAddress))
    Message += ": past the end of shared memory, of which the launch asked "
               "for " +
               std::to_string(Work.launch().DynamicSharedBytes) +
               " dynamic bytes";
  else if (Cause == Fault::StackOverflow)
    Message += ": raise cudaLimitStackSize if the recursion is meant";
  else if ((IsAccess || Cause == Fault::MisalignedAddress) &&
           !(Work.code().Flags & abi::Checked))
    Message += ": build with --check to find the line";
  explain("error: %s", Message.c_str());
}

} // namespace gpucc::runtime
