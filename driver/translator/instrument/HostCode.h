// The parts of checkHostCode.
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_HOSTCODE_H
#define GPUCC_TRANSLATOR_INSTRUMENT_HOSTCODE_H

#include "instrument/Sites.h"

namespace gpucc {

/// On a call in Fortran: the kernel that it launches, or the variable that it
/// allocates.
inline constexpr llvm::StringLiteral SubjectAttribute = "gpucc-subject";
/// On a function whose plain loads and stores may be copies to or from the
/// device, as Fortran's assignments are.
inline constexpr llvm::StringLiteral CopiesAttribute = "gpucc-copies";

bool mayReachDeviceMemory(const llvm::Value *Address);

// In HostCalls.cpp.
void markCall(llvm::CallBase &Call, SiteTable &Sites,
              const DeviceOptions &Options);
/// Where the call has returned normally.
llvm::Instruction *returnPointOf(llvm::CallBase &Call);

// In HostObjects.cpp.
void announceHeapBlock(llvm::CallBase &Call, SiteTable &Sites);
bool mayBeCopied(llvm::AllocaInst &Variable);
void announceVariable(llvm::AllocaInst &Variable, SiteTable &Sites);
void announceArrays(llvm::Module &M, SiteTable &Sites);

} // namespace gpucc

#endif
