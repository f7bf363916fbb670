// One lock guards all of the runtime's state. A call holds it from entry to
// return, except while it waits or does a stream's work.
#ifndef GPUCC_RUNTIME_SUPPORT_LOCK_H
#define GPUCC_RUNTIME_SUPPORT_LOCK_H

#include "support/Time.h"

#include <pthread.h>

namespace gpucc::runtime {

void lockRuntime();
void unlockRuntime();
/// For code that a signal handler may call: whether this thread holds the lock,
/// or is about to.
bool mayHoldRuntimeLock();

struct Locked {
  Locked() { lockRuntime(); }
  Locked(const Locked &) = delete;
  ~Locked() { unlockRuntime(); }
};

struct Unlocked {
  Unlocked() { unlockRuntime(); }
  Unlocked(const Unlocked &) = delete;
  ~Unlocked() { lockRuntime(); }
};

/// Tells the processor that this thread is polling.
void relaxProcessor();

/// A condition variable of the runtime's lock. Unlike the standard one it has
/// no destructor, so threads may sleep on it while the process exits.
class Signal {
public:
  Signal();
  void wait();
  void waitUntil(Nanoseconds Deadline);
  void notifyOne() { pthread_cond_signal(&Condition); }
  void notifyAll() { pthread_cond_broadcast(&Condition); }

private:
  pthread_cond_t Condition;
};

} // namespace gpucc::runtime

#endif
