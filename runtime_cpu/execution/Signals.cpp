#include "Signals.h"

#include "Processor.h"
#include "Shift.h"
#include "Worker.h"

#include <csignal>
#include <mutex>

namespace gpucc::runtime {

static struct sigaction EarlierActions[NSIG];

static void passOn(int Signal, siginfo_t *Info, void *Registers) {
  const struct sigaction &Earlier = EarlierActions[Signal];
  if (Earlier.sa_handler == SIG_DFL || Earlier.sa_handler == SIG_IGN) {
    // A fault recurs on return; a signal that was sent must be sent again.
    sigaction(Signal, &Earlier, nullptr);
    if (Info->si_code <= 0)
      raise(Signal);
    return;
  }
  if (Earlier.sa_flags & SA_RESETHAND)
    signal(Signal, SIG_DFL);
  if (Earlier.sa_flags & SA_SIGINFO)
    Earlier.sa_sigaction(Signal, Info, Registers);
  else
    Earlier.sa_handler(Signal);
}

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
    return passOn(Signal, Info, Registers);
  InterruptedCode Code(Registers);
  Fault Cause = classify(*Info, Code, Current->runningBlock()->runningStack());
  Current->noteFault(Cause, Info->si_code == SI_KERNEL
                                ? std::nullopt
                                : std::optional(Info->si_addr));
  // Returning, unlike a jump, restores the signal mask and protection keys.
  Code.divert(leaveKernel, Current->worker().signalStack().top());
}

static void installHandlers() {
  struct sigaction Action = {};
  Action.sa_sigaction = handleFault;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL})
    sigaction(Signal, &Action, &EarlierActions[Signal]);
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
