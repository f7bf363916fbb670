// Replaces one asm statement with IR.
#ifndef GPUCC_TRANSLATOR_PTX_STATEMENTEMITTER_H
#define GPUCC_TRANSLATOR_PTX_STATEMENTEMITTER_H

#include "DistantBranches.h"
#include "Registers.h"

namespace gpucc::ptx {

/// Where the PTX is faulty, the call stays and the IR is still valid.
llvm::Error lowerAsm(llvm::CallBase &Call, Registers &Scope,
                     DistantBranches &Branches, unsigned Architecture);

} // namespace gpucc::ptx

#endif
