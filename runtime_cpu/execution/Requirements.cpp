#include "execution/Requirements.h"

#include "support/Message.h"

#include <span>

namespace gpucc::runtime {

static abi::CpuLevel levelOfThisCpu() {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v4"))
    return abi::CpuLevel::V4;
  if (__builtin_cpu_supports("x86-64-v3"))
    return abi::CpuLevel::V3;
  if (__builtin_cpu_supports("x86-64-v2"))
    return abi::CpuLevel::V2;
  return abi::CpuLevel::Baseline;
}

static const char *nameOf(abi::CpuLevel Level) {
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

void requireAbi(uint32_t Version) {
  if (Version > abi::Version)
    giveUp("this program holds code from a newer gpucc than its runtime; link "
           "it again with the newer one");
}

void requireCpu(const abi::Module &Module) {
  abi::CpuLevel Present = levelOfThisCpu();
  for (const abi::Kernel &Kernel :
       std::span(Module.Kernels, Module.KernelCount)) {
    if (!Kernel.Code || Kernel.Code->RequiredCpu <= Present)
      continue;
    giveUp("kernel %s was built for %s, but this processor "
           "supports only %s; rebuild with --cpu=%s",
           Kernel.DisplayName, nameOf(Kernel.Code->RequiredCpu),
           nameOf(Present), nameOf(Present));
  }
}

} // namespace gpucc::runtime
