// Handles signals ahead of whatever handled them before.
#ifndef GPUCC_RUNTIME_SUPPORT_SIGNAL_CHAIN_H
#define GPUCC_RUNTIME_SUPPORT_SIGNAL_CHAIN_H

#include <csignal>

namespace gpucc::runtime {

class SignalChain {
public:
  /// The handler runs on the thread's signal stack, if it has one.
  void install(int Signal, void (*Handler)(int, siginfo_t *, void *));
  /// Whether it passes signals on to that action.
  bool leadsTo(const struct sigaction &Action) const {
    return Action.sa_handler == Earlier.sa_handler &&
           Action.sa_flags == Earlier.sa_flags;
  }
  /// For the handler: does what would have happened without it.
  void passOn(int Signal, siginfo_t *Info, void *Registers) const;

private:
  struct sigaction Earlier;
};

} // namespace gpucc::runtime

#endif
