// What the readers of PTX and of NVVM IR share: they give a module that has no
// host code the form of DeviceModule.h.
#ifndef GPUCC_TRANSLATOR_PTX_FOREIGNMODULE_H
#define GPUCC_TRANSLATOR_PTX_FOREIGNMODULE_H

#include "DeviceOptions.h"
#include "ptx/LaunchBounds.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace gpucc::ptx {

/// On a function that the reader defined in the place of a GPU's library.
inline constexpr llvm::StringLiteral SuppliedAttribute = "gpucc-supplied";

/// Without a byte order mark, or the NULs that may end a program's string.
llvm::StringRef textOf(llvm::MemoryBufferRef Input);

void retargetToHost(llvm::Module &Device);

/// The parameters of a kernel, in its argument buffer.
struct ArgumentLayout {
  llvm::SmallVector<uint64_t> Offsets, Sizes;
  uint64_t Bytes = 0;

  void add(uint64_t Size, llvm::Align Alignment);
};

/// Returns a kernel that still needs its body. Reports what is beyond a limit.
llvm::Function *createKernel(llvm::Module &Device, llvm::StringRef Name,
                             bool IsWeak, const ArgumentLayout &Arguments,
                             const LaunchBounds &Bounds);

/// What a kernel's name means where code takes its address.
llvm::GlobalVariable *createKernelHandle(llvm::Module &Device,
                                         llvm::StringRef Name);

/// Lets the driver API and other modules find a variable of global or constant
/// memory by its present name. Tag sets the module's private variables apart.
void publishVariable(llvm::GlobalVariable &Variable, bool IsConstant,
                     bool IsManaged, llvm::StringRef Tag);
std::string privateTagFor(llvm::StringRef ModuleText);

/// Gives each declared function its meaning: one of the runtime, one of
/// libdevice, or an import from another module.
void bindDeclarations(llvm::Module &Device, const DeviceOptions &Options);

/// Drops unused declarations, and reports what is beyond a module's limits.
void finishForeignModule(llvm::Module &Device, llvm::StringRef Language);

} // namespace gpucc::ptx

#endif
