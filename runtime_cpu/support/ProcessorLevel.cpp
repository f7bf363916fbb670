#include "support/ProcessorLevel.h"

namespace gpucc::runtime {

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

const char *nameOf(abi::CpuLevel Level) {
  switch (Level) {
  case abi::CpuLevel::Baseline:
    return "x86-64";
  case abi::CpuLevel::V2:
    return "x86-64-v2";
  case abi::CpuLevel::V3:
    return "x86-64-v3";
  case abi::CpuLevel::V4:
    return "x86-64-v4";
  }
  return "a newer processor";
}

} // namespace gpucc::runtime
