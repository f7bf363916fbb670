// The threads of a block in vector mode that have left their gangs, because
// lanes in lockstep turned out to wait for each other. They run on fibers.
#ifndef GPUCC_RUNTIME_EXECUTION_EJECTEDTHREADS_H
#define GPUCC_RUNTIME_EXECUTION_EJECTEDTHREADS_H

#include "gpucc/abi.h"

#include <vector>

namespace gpucc::runtime {

class ThreadScheduler;

class EjectedThreads {
public:
  /// Each thread starts in Enter, which must call run.
  EjectedThreads(ThreadScheduler &Scheduler, void (*Enter)(const abi::Thread *))
      : Scheduler(Scheduler), Enter(Enter) {}

  /// See __gpucc_rt_eject.
  void add(uint32_t BlockIdxX, abi::Continuation Resume, const void *State,
           uint64_t Bytes, uint32_t Lanes);
  void run(const abi::Thread *Thread) const;

private:
  /// Where a thread's values are.
  struct Origin {
    const char *State;
    uint32_t Lane;
  };

  ThreadScheduler &Scheduler;
  void (*Enter)(const abi::Thread *);
  abi::Continuation Resume = nullptr;
  /// One for each gang.
  std::vector<std::vector<char>> States;
  /// By rank.
  std::vector<Origin> Origins;
};

} // namespace gpucc::runtime

#endif
