#include "execution/Shift.h"

#include "execution/DeviceState.h"
#include "execution/Worker.h"
#include "support/Immortal.h"
#include "support/Message.h"
#include "support/Time.h"

#include <algorithm>
#include <sched.h>

namespace gpucc::runtime {

static thread_local Shift *CurrentShift;

Shift *Shift::current() { return CurrentShift; }

static StackPool &stacksFor(const Grid &Work, Worker &Self) {
  const abi::KernelCode &Code = Work.code();
  size_t Known = Work.isVector() ? Code.VectorStackBytes : Code.StackBytes;
  if (!(Code.Flags & abi::UnboundedStack))
    return Self.stacks(Known, /*GuardEach=*/false);
  // Our frames are larger than a GPU's, most of all without optimisation.
  constexpr size_t Growth = 8, Least = 64 << 10;
  size_t Limit = deviceLimits(Work.launch().Device).StackBytes;
  return Self.stacks(Known + Growth * Limit + Least,
                     /*GuardEach=*/true);
}

Shift::Shift(Grid &Work)
    : Work(Work), Self(ofThisThread<Worker>()), Stacks(stacksFor(Work, Self)),
      Outer(std::exchange(CurrentShift, this)) {}

Shift::~Shift() {
  CurrentShift = Outer;
  if (!Outer)
    Self.trim();
}

void Shift::run() {
  Self.signalStack().restoreHandlers();
  while (Held || Work.hasUnclaimedBlocks()) {
    if (Held)
      admitIfStalled();
    else
      admit();
    runEachBlock();
  }
}

bool Shift::admit() {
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
  std::unique_ptr<ResidentBlock> *Last = &Held;
  while (*Last)
    Last = &(*Last)->Next;
  *Last = Self.takeBlock();
  (*Last)->start(*this, Claimed, std::move(Slots));
  ++HeldCount;
  return true;
}

void Shift::runEachBlock() {
  WaitsAtGridBarrier = false;
  for (std::unique_ptr<ResidentBlock> *Link = &Held; *Link;) {
    ResidentBlock &Block = **Link;
    Running = &Block;
    ResidentBlock::Pause Why = Block.resume();
    Running = nullptr;
    if (Cause != Fault::None) {
      if (Work.fail(Cause))
        reportFault(Block);
      Cause = Fault::None;
    }
    if (Why != ResidentBlock::Pause::Ended && !Work.stopped()) {
      WaitsAtGridBarrier |= Why == ResidentBlock::Pause::GridBarrier;
      PollsWithoutProgress += Block.takePolls();
      Link = &Block.Next;
      continue;
    }
    Block.release();
    Self.returnBlock(std::exchange(*Link, std::move(Block.Next)));
    --HeldCount;
    PollsWithoutProgress = 0;
  }
}

/// What a large GPU holds, or what the device's properties promise if that is
/// more. Fibers have a lower bound because each thread takes a page.
size_t Shift::mostBlocks() const {
  const Launch &Shape = Work.launch();
  if (Shape.Cooperative)
    return Work.blockCount();
  size_t Workers = Work.workers();
  size_t Blocks = std::max<size_t>(32 * Workers, 4096);
  if (Work.isVector())
    return Blocks;
  size_t Threads = std::max<size_t>(2048 * Workers, 65536);
  return std::min(Blocks, Threads / threadCount(Shape.BlockDim));
}

void Shift::admitIfStalled() {
  if (WaitsAtGridBarrier && HeldCount * Work.workers() < Work.blockCount() &&
      Work.hasUnclaimedBlocks() && admit())
    return;

  constexpr uint64_t PatiencePerBlock = 1024;
  if (PollsWithoutProgress < PatiencePerBlock * HeldCount)
    return;
  PollsWithoutProgress = 0;
  // What the blocks wait for may be a thread that needs this core.
  sched_yield();
  if (!Work.hasUnclaimedBlocks())
    return;
  if (WaitsAtGridBarrier) {
    // Blocks never move, so give the other workers time to take their share.
    constexpr uint64_t WakeUpNanoseconds = 1'000'000;
    if (FirstStallTime == 0)
      FirstStallTime = monotonicTime();
    if (monotonicTime() - FirstStallTime < WakeUpNanoseconds)
      return;
  }
  size_t Wanted = std::min(HeldCount + 1 + HeldCount / 8, mostBlocks());
  while (HeldCount < Wanted)
    if (!admit())
      return;
}

void Shift::fail(Fault Cause, const char *Explanation) {
  noteFault(Cause, std::nullopt);
  this->Explanation = Explanation;
  leaveKernel();
}

void Shift::noteFault(Fault Cause, std::optional<const void *> Address) {
  this->Cause = Cause;
  Explanation = nullptr;
  FaultAddress = Address;
}

GPUCC_ENDS_FIBER void Shift::leaveKernel() { Fiber::abandonFor(Scheduler); }

static const char *describe(Fault Cause) {
  switch (Cause) {
  case Fault::IllegalAddress:
    return "illegal memory access";
  case Fault::MisalignedAddress:
    return "misaligned address";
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

void Shift::reportFault(const ResidentBlock &At) const {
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
