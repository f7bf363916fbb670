#include "support/SignalChain.h"

namespace gpucc::runtime {

void SignalChain::install(int Signal,
                          void (*Handler)(int, siginfo_t *, void *)) {
  struct sigaction Action = {};
  Action.sa_sigaction = Handler;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(Signal, &Action, &Earlier);
}

void SignalChain::passOn(int Signal, siginfo_t *Info, void *Registers) const {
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

} // namespace gpucc::runtime
