#ifndef GPUCC_RUNTIME_SUPPORT_EVENTCOUNT_H
#define GPUCC_RUNTIME_SUPPORT_EVENTCOUNT_H

#include "support/CacheLine.h"
#include "support/Lock.h"

namespace gpucc::runtime {

/// A count that advances under the runtime's lock, and is polled without it.
class alignas(CacheLineBytes) EventCount {
public:
  uint64_t read() const { return Count.load(std::memory_order_acquire); }
  void advance() { Count.store(read() + 1, std::memory_order_release); }

  /// Returns whether it has moved on from Seen before the deadline.
  bool poll(uint64_t Seen, Nanoseconds Deadline) const {
    while (read() == Seen && monotonicTime() < Deadline)
      relaxProcessor();
    return read() != Seen;
  }

private:
  std::atomic<uint64_t> Count = 0;
};

} // namespace gpucc::runtime

#endif
