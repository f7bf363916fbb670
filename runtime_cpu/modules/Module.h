// The modules and libraries of the driver API.
#ifndef GPUCC_RUNTIME_MODULES_MODULE_H
#define GPUCC_RUNTIME_MODULES_MODULE_H

#include "gpucc/abi.h"
#include "modules/JitOptions.h"
#include "support/HandleTable.h"
#include "support/Mapping.h"

#include <map>
#include <span>

/// Its kernels and variables are registered while it lives. No work that uses
/// them may be pending at its end.
struct CUmod_st {
  /// Without memory, it stands for a part of the program, which registers
  /// itself.
  CUmod_st(const gpucc::abi::Module &Record, gpucc::runtime::Mapping Memory);
  CUmod_st(const CUmod_st &) = delete;
  ~CUmod_st();

  std::span<const gpucc::abi::Kernel> kernels() const {
    return {Record.Kernels, Record.KernelCount};
  }
  /// These fail unless there is one of that name.
  const gpucc::abi::Kernel &kernelNamed(const char *Name) const;
  const gpucc::abi::Variable &variableNamed(const char *Name) const;

  const gpucc::abi::Module &Record;
  gpucc::runtime::Mapping Memory;
  /// A library belongs to no device, and so outlives all contexts.
  static constexpr int NoDevice = -1;
  int Device = NoDevice;
  /// The texture and surface references, by their variables.
  std::map<const void *, std::shared_ptr<void>> References;
};

namespace gpucc::runtime {

using LoadedModule = CUmod_st;
using Modules = HandleTable<LoadedModule>;

/// Releases the runtime's lock if it has to compile.
LoadedModule &loadModule(const void *Image, size_t Size,
                         const JitOptions &Options);
void unloadModule(const LoadedModule *Handle);

/// Fails unless the handle names a kernel.
LoadedModule &moduleOfKernel(const void *Handle);

} // namespace gpucc::runtime

#endif
