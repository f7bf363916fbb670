#include "support/Lock.h"

namespace gpucc::runtime {

static pthread_mutex_t RuntimeMutex = PTHREAD_MUTEX_INITIALIZER;
static thread_local constinit volatile bool MayHoldLock = false;

bool mayHoldRuntimeLock() { return MayHoldLock; }

void relaxProcessor() {
#ifdef __aarch64__
  // Most cores take `yield` for no instruction at all.
  asm volatile("isb");
#else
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

Signal::Signal() {
  pthread_condattr_t Attributes;
  pthread_condattr_init(&Attributes);
  pthread_condattr_setclock(&Attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&Condition, &Attributes);
  pthread_condattr_destroy(&Attributes);
}

void Signal::wait() { pthread_cond_wait(&Condition, &RuntimeMutex); }

void Signal::waitUntil(Nanoseconds Deadline) {
  timespec Time = {Deadline / Second, Deadline % Second};
  pthread_cond_timedwait(&Condition, &RuntimeMutex, &Time);
}

} // namespace gpucc::runtime
