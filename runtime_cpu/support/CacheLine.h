#ifndef GPUCC_RUNTIME_SUPPORT_CACHELINE_H
#define GPUCC_RUNTIME_SUPPORT_CACHELINE_H

#include <atomic>
#include <cstddef>

namespace gpucc::runtime {

inline constexpr size_t CacheLineBytes = 64;

/// A word that many workers write, alone on its cache line wherever it lies.
/// Aligning it instead would slow down the allocation of what holds it.
template <class T> struct PaddedAtomic {
  // NOLINTNEXTLINE(modernize-use-equals-default): that would fill the padding.
  PaddedAtomic() {}

  char Before[CacheLineBytes - sizeof(T)];
  std::atomic<T> Value = 0;
  char After[CacheLineBytes - sizeof(T)];
};

} // namespace gpucc::runtime

#endif
