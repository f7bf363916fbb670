// Through which of its arguments a checked kernel writes.
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_WRITTENARGUMENTS_H
#define GPUCC_TRANSLATOR_INSTRUMENT_WRITTENARGUMENTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"

namespace gpucc {

/// Defines the abi::WrittenArguments of each kernel for which they are known.
/// The kernels have their thread parameter.
llvm::DenseMap<llvm::Function *, llvm::Constant *>
defineWrittenArguments(llvm::Module &M);

} // namespace gpucc

#endif
