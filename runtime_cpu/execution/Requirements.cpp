#include "execution/Requirements.h"

#include "support/Message.h"
#include "support/ProcessorLevel.h"

#include <span>

namespace gpucc::runtime {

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
