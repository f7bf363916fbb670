// Named barriers in vector mode, where one lane speaks for its warp. They mean
// what ThreadScheduler makes of them among fibers.
#include "execution/Index3.h"
#include "execution/ResidentBlock.h"
#include "gpucc/entry_points.h"
#include "support/Immortal.h"

namespace gpucc::runtime {

using Barrier = abi::WarpBarriers::Barrier;

static void release(abi::WarpBarriers &State, Barrier &At) {
  const Barrier Passed = std::exchange(At, {});
  forEachBit(Passed.Waiting, [&](unsigned Warp) {
    State.Waits[Warp] = 0;
    State.Results[Warp] = Passed.TruePredicates;
  });
}

/// The text lasts until this worker has reported it.
static const char *describeDeadlock(const abi::WarpBarriers &State,
                                    uint32_t WarpSize) {
  struct Explanation : std::string {};
  std::string &Text = ofThisThread<Explanation>();
  Text = "no barrier can complete";
  for (const Barrier &At : State.Barriers)
    if (At.Waiting != 0)
      Text += "; " + std::to_string(std::popcount(At.Waiting) * WarpSize) +
              " threads wait at barrier " +
              std::to_string(&At - State.Barriers) + " for " +
              std::to_string(At.Expected * WarpSize);
  return Text.c_str();
}

extern "C" {

void __gpucc_rt_warp_arrives(const abi::Thread *Thread,
                             abi::WarpBarriers *State, uint32_t Id,
                             uint32_t Threads, uint32_t Waits,
                             uint32_t TruePredicates) {
  ResidentBlock &Block = ResidentBlock::of(*Thread);
  if (Id >= abi::NamedBarriers)
    Block.fail(Fault::Trap, "no barrier has this number");
  const uint32_t WarpSize = Block.grid().code().WarpSize,
                 Warp = Thread->Rank / WarpSize;
  Barrier &At = State->Barriers[Id];
  At.Expected =
      ((Threads ? Threads : threadCount(Thread->InBlock->BlockDim)) - 1) /
          WarpSize +
      1;
  At.TruePredicates += TruePredicates;
  At.Arrived |= 1U << Warp;
  At.Waiting |= uint32_t{Waits != 0} << Warp;
  State->Waits[Warp] = Waits;
  State->IdleTurns = 0;
  if (++At.Arrivals >= At.Expected)
    release(*State, At);
}

void __gpucc_rt_warps_are_idle(const abi::Thread *Thread,
                               abi::WarpBarriers *State) {
  ResidentBlock &Block = ResidentBlock::of(*Thread);
  const uint32_t WarpSize = Block.grid().code().WarpSize,
                 Threads = threadCount(Thread->InBlock->BlockDim);
  uint32_t Warps = 0, Living = 0;
  for (; Warps * WarpSize < Threads; ++Warps)
    if (State->Exited[Warps] < std::min(WarpSize, Threads - Warps * WarpSize))
      Living |= 1U << Warps;
  // A barrier for the whole block does not wait for warps that have ended.
  for (Barrier &At : State->Barriers)
    if (At.Expected == Warps && (Living & ~At.Arrived) == 0) {
      release(*State, At);
      State->IdleTurns = 0;
    }
  if (State->IdleTurns > abi::MostIdleTurns)
    Block.fail(Fault::Deadlock, describeDeadlock(*State, WarpSize));
}
}

} // namespace gpucc::runtime
