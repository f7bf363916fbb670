// Makes an access fault as on a GPU where the processor would not mind.
#ifndef GPUCC_TRANSLATOR_LOWERING_FAULTONMISALIGNMENT_H
#define GPUCC_TRANSLATOR_LOWERING_FAULTONMISALIGNMENT_H

#include "llvm/IR/IRBuilder.h"

namespace gpucc {

/// Pointer if it is a multiple of Alignment, a power of two. Otherwise an
/// address whose use the runtime reports as misaligned.
llvm::Value *faultIfMisaligned(llvm::IRBuilderBase &B, llvm::Value *Pointer,
                               llvm::Value *Alignment);

} // namespace gpucc

#endif
