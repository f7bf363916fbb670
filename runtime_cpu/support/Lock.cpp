#include "support/Lock.h"

namespace gpucc::runtime {

static pthread_mutex_t RuntimeMutex = PTHREAD_MUTEX_INITIALIZER;
static thread_local constinit volatile bool MayHoldLock = false;

bool mayHoldRuntimeLock() { return MayHoldLock; }

void relaxProcessor() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

void lockRuntime() {
  MayHoldLock = true;
  // The lock is held for less time than going to sleep would take.
  for (int Attempt = 0; Attempt < 200; ++Attempt) {
    if (pthread_mutex_trylock(&RuntimeMutex) == 0)
      return;
    relaxProcessor();
  }
  pthread_mutex_lock(&RuntimeMutex);
}

void unlockRuntime() {
  pthread_mutex_unlock(&RuntimeMutex);
  MayHoldLock = false;
}

void Signal::wait() { pthread_cond_wait(&Condition, &RuntimeMutex); }

void Signal::waitUntil(Nanoseconds Deadline) {
  timespec Time = {Deadline / Second, Deadline % Second};
  pthread_cond_clockwait(&Condition, &RuntimeMutex, CLOCK_MONOTONIC, &Time);
}

} // namespace gpucc::runtime
