#include "support/ProcessorLevel.h"

#include <iterator>
#include <sys/auxv.h>

namespace gpucc::runtime {

#ifdef __aarch64__

static constexpr const char *LevelNames[] = {"armv8-a", "armv8.1-a"};

abi::CpuLevel levelOfThisCpu() {
  constexpr unsigned long Added = HWCAP_ATOMICS | HWCAP_ASIMDRDM | HWCAP_CRC32;
  return (getauxval(AT_HWCAP) & Added) == Added ? abi::CpuLevel::V2
                                                : abi::CpuLevel::Baseline;
}

#else

static constexpr const char *LevelNames[] = {"x86-64", "x86-64-v2", "x86-64-v3",
                                             "x86-64-v4"};

// The program's own libgcc answers, and before GCC 12 it knows features but not
// levels.
abi::CpuLevel levelOfThisCpu() {
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("popcnt"))
    return abi::CpuLevel::Baseline;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2"))
    return abi::CpuLevel::V2;
  if (!__builtin_cpu_supports("avx512vl") ||
      !__builtin_cpu_supports("avx512bw") ||
      !__builtin_cpu_supports("avx512dq") ||
      !__builtin_cpu_supports("avx512cd"))
    return abi::CpuLevel::V3;
  return abi::CpuLevel::V4;
}

#endif

const char *nameOf(abi::CpuLevel Level) {
  const size_t Index = size_t(Level) - size_t(abi::CpuLevel::Baseline);
  return Index < std::size(LevelNames) ? LevelNames[Index]
                                       : "a newer processor";
}

} // namespace gpucc::runtime
