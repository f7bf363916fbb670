#include "execution/BlockContext.h"

namespace gpucc::runtime {

void BlockContext::enter(Grid &Of, const Version &Code, StackPool &From,
                         Fiber &ReturnTo) {
  Work = &Of;
  Running = &Code;
  Stacks = &From;
  Scheduler = &ReturnTo;
  Polls = GridTicket = 0;
  HasPeers = Of.clusterSize() > 1;
  Failure.Cause = Fault::None;
}

void BlockContext::pause(Pause Why) {
  beforePause();
  Paused = Why;
  Main.switchTo(*Scheduler);
}

void BlockContext::arriveAtGrid() {
  if (!Work->launch().Cooperative)
    fail(Fault::Trap, "a grid barrier needs a cooperative launch");
  if (Observer)
    Observer->arrivesAtGridBarrier();
  GridTicket = Work->arriveAtBarrier();
}

void BlockContext::syncGrid() {
  if (GridTicket == 0)
    arriveAtGrid();
  uint64_t Ticket = std::exchange(GridTicket, 0);
  while (!Work->hasPassedBarrier(Ticket)) {
    if (Work->barrierIsBroken(Ticket) && !Work->stopped())
      fail(Fault::Deadlock,
           "it waits at a grid barrier for a block that has ended");
    Polls += PollsPerSlice;
    pause(Pause::GridBarrier);
  }
  if (Observer)
    Observer->leavesGridBarrier();
}

void BlockContext::fail(Fault Cause, const char *Explanation) {
  noteFault({Cause, Explanation});
  leaveKernel();
}

GPUCC_ENDS_FIBER void BlockContext::leaveKernel() {
  Fiber::abandonFor(*Scheduler);
}

} // namespace gpucc::runtime
