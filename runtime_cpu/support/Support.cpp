#include "support/Error.h"
#include "support/Lock.h"

#include <cstdarg>
#include <cstdio>
#include <ctime>

namespace gpucc::runtime {

static pthread_mutex_t RuntimeMutex = PTHREAD_MUTEX_INITIALIZER;
static constexpr Nanoseconds Second = 1000 * Millisecond;

void fail(cudaError_t Code) { throw Failure{Code}; }

void explain(const char *Format, ...) {
  char Text[1024];
  va_list Arguments;
  va_start(Arguments, Format);
  std::vsnprintf(Text, sizeof Text, Format, Arguments);
  va_end(Arguments);
  std::fprintf(stderr, "gpucc: %s\n", Text);
}

void relaxProcessor() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

void lockRuntime() {
  // The lock is held for less time than going to sleep would take.
  for (int Attempt = 0; Attempt < 200; ++Attempt) {
    if (pthread_mutex_trylock(&RuntimeMutex) == 0)
      return;
    relaxProcessor();
  }
  pthread_mutex_lock(&RuntimeMutex);
}

void unlockRuntime() { pthread_mutex_unlock(&RuntimeMutex); }

Nanoseconds monotonicTime() {
  timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec * Second + Time.tv_nsec;
}

void Signal::wait() { pthread_cond_wait(&Condition, &RuntimeMutex); }

void Signal::waitUntil(Nanoseconds Deadline) {
  timespec Time = {Deadline / Second, Deadline % Second};
  pthread_cond_clockwait(&Condition, &RuntimeMutex, CLOCK_MONOTONIC, &Time);
}

} // namespace gpucc::runtime
