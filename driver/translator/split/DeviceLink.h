// Separate compilation of device code (-rdc=true).
//
// An object embeds its device module. If the kernels need nothing from other
// files they are also compiled at once, and the device link takes only the
// functions that others may call. Otherwise they wait for that link. The links
// that make an image take all of every module.
#ifndef GPUCC_TRANSLATOR_SPLIT_DEVICELINK_H
#define GPUCC_TRANSLATOR_SPLIT_DEVICELINK_H

#include "DeviceOptions.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace gpucc {

/// Leaves kernels and variables as the only external symbols, and only what
/// they reach. No other module can be linked to it afterwards.
void internalizeDeviceModule(llvm::Module &Device);

/// Whether kernels and variables reach nothing that another file defines.
bool isSelfContained(const llvm::Module &Device);

/// Stores Device in Host for the device link, and if asked for the links that
/// make an image. Those need its symbols described; see ModuleRecord.h.
void embedDeviceModule(llvm::Module &Host, const llvm::Module &Device,
                       const DeviceOptions &Options, bool AlsoForImages);

/// Stores it for those links alone.
void embedForImages(llvm::Module &Host, const llvm::Module &Device,
                    const DeviceOptions &Options);

/// Merges the modules embedded in objects and archives, and takes over the
/// options they were compiled with.
std::unique_ptr<llvm::Module>
mergeEmbeddedModules(llvm::ArrayRef<std::string> Files,
                     llvm::LLVMContext &Context, DeviceOptions &Options);

/// A whole device module with its options, as an image holds it.
std::string packDeviceModule(const llvm::Module &Device,
                             const DeviceOptions &Options);

struct PackedModule {
  std::string File, Bytes;
};

/// Like mergeEmbeddedModules, for such modules and the whole ones of files in
/// memory.
std::unique_ptr<llvm::Module>
mergeWholeModules(llvm::ArrayRef<PackedModule> Packed,
                  llvm::ArrayRef<llvm::MemoryBufferRef> Files,
                  llvm::LLVMContext &Context, DeviceOptions &Options);

/// Marks the product of a device link. A library and the program that uses it
/// may each have one, so its definitions become weak.
void markAsLinked(llvm::Module &Compiled);

} // namespace gpucc

#endif
