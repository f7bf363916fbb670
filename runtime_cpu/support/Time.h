#ifndef GPUCC_RUNTIME_SUPPORT_TIME_H
#define GPUCC_RUNTIME_SUPPORT_TIME_H

#include <cstdint>
#include <ctime>

namespace gpucc::runtime {

using Nanoseconds = int64_t;
inline constexpr Nanoseconds Microsecond = 1000,
                             Millisecond = 1000 * Microsecond,
                             Second = 1000 * Millisecond;

inline Nanoseconds monotonicTime() {
  timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec * Second + Time.tv_nsec;
}

} // namespace gpucc::runtime

#endif
