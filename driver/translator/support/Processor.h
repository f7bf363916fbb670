// The processor that device code is compiled for.
#ifndef GPUCC_TRANSLATOR_SUPPORT_PROCESSOR_H
#define GPUCC_TRANSLATOR_SUPPORT_PROCESSOR_H

#include "DeviceOptions.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace gpucc {

/// Why --cpu does not accept this; empty if it does.
std::string objectionToProcessor(const std::string &Name);

class Processor {
public:
  explicit Processor(const DeviceOptions &Options);

  /// Sets the attributes that make the code generator use this processor.
  void target(llvm::Function &F) const;

  /// The least that a machine needs to run the code.
  abi::CpuLevel level() const { return Level; }

private:
  std::string Name, Features;
  abi::CpuLevel Level = abi::CpuLevel::Baseline;
  bool FlushSubnormals;
};

void targetProcessor(llvm::Module &M, const DeviceOptions &Options);

/// Gives a new function the processor and floating-point mode of another.
void compileLike(llvm::Function &F, const llvm::Function &Model);

} // namespace gpucc

#endif
