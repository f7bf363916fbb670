#include "execution/Signals.h"

#include "execution/Processor.h"
#include "execution/Shift.h"
#include "execution/Worker.h"
#include "support/Mapping.h"
#include "support/SignalChain.h"

#include <csignal>
#include <mutex>

namespace gpucc::runtime {

static SignalChain Chains[NSIG];

static Fault classify(const siginfo_t &Info, const InterruptedCode &Code,
                      const Stack &Running) {
  if (Info.si_signo == SIGILL)
    return Fault::Trap;
  if (Code.stackPointer() < Running.Bottom + PageBytes / 4)
    return Fault::StackOverflow;
  if (Info.si_code == SI_KERNEL && Code.isAtAlignedAccess())
    return Fault::MisalignedAddress;
  return Fault::IllegalAddress;
}

GPUCC_ENDS_FIBER static void leaveKernel() { Shift::current()->leaveKernel(); }

static void handleFault(int Signal, siginfo_t *Info, void *Registers) {
  Shift *Current = Shift::current();
  if (!Current || !Current->runningBlock() || Info->si_code <= 0)
    return Chains[Signal].passOn(Signal, Info, Registers);
  InterruptedCode Code(Registers);
  Fault Cause = classify(*Info, Code, Current->runningBlock()->runningStack());
  Current->noteFault(Cause, Info->si_code == SI_KERNEL
                                ? std::nullopt
                                : std::optional(Info->si_addr));
  // Returning, unlike a jump, restores the signal mask and protection keys.
  Code.divert(leaveKernel, Current->worker().signalStack().top());
}

static void installHandlers() {
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL})
    Chains[Signal].install(Signal, handleFault);
}

SignalStack::SignalStack() : Memory(64 * PageBytes) {
  static std::once_flag Installed;
  std::call_once(Installed, installHandlers);
  stack_t Existing;
  if (sigaltstack(nullptr, &Existing) != 0 || !(Existing.ss_flags & SS_DISABLE))
    return;
  stack_t Ours = {Memory.begin(), 0, Memory.size()};
  sigaltstack(&Ours, nullptr);
}

SignalStack::~SignalStack() {
  stack_t Existing;
  if (sigaltstack(nullptr, &Existing) != 0 || Existing.ss_sp != Memory.begin())
    return;
  stack_t None = {nullptr, SS_DISABLE, 0};
  sigaltstack(&None, nullptr);
}

} // namespace gpucc::runtime
