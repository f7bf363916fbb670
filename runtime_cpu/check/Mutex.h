// The lock of the tables that the checker reads at exit, which may come from a
// signal handler.
#ifndef GPUCC_RUNTIME_CHECK_MUTEX_H
#define GPUCC_RUNTIME_CHECK_MUTEX_H

#include <mutex>

namespace gpucc::runtime::check {

class Mutex {
public:
  void lock() {
    HeldByThread = HeldByThread + 1;
    Inner.lock();
  }
  void unlock() {
    Inner.unlock();
    HeldByThread = HeldByThread - 1;
  }

  /// Whether this thread holds one, or is about to.
  static bool mayHoldAny() { return HeldByThread != 0; }

private:
  static inline thread_local constinit volatile unsigned HeldByThread = 0;
  std::mutex Inner;
};

} // namespace gpucc::runtime::check

#endif
