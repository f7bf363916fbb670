// A GPU does not run a load ahead of the branch that guards it, so programs
// poll a flag and then read the data with no fence. Many also release a lock
// with none. x86 keeps those orders by itself, and AArch64 only when told to.
// There, each volatile or atomic access to memory that another core may see
// acquires if it reads, and releases if it writes:
//
//   before: load volatile i32, ptr %flag
//   after:  load atomic volatile i32, ptr %flag acquire
#ifndef GPUCC_TRANSLATOR_LOWERING_ORDERWATCHEDACCESSES_H
#define GPUCC_TRANSLATOR_LOWERING_ORDERWATCHEDACCESSES_H

#include "DeviceOptions.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

/// Runs last on the code of both modes, since earlier passes take an ordering
/// for the program's own.
void orderWatchedAccesses(llvm::Module &M, const DeviceOptions &Options);

} // namespace gpucc

#endif
