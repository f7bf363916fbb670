// The translator's view of the asynchronous copies of primitives.h.
#ifndef GPUCC_TRANSLATOR_LOWERING_ASYNCCOPIES_H
#define GPUCC_TRANSLATOR_LOWERING_ASYNCCOPIES_H

namespace llvm {
class Instruction;
class Use;
} // namespace llvm

namespace gpucc {

/// Whether it is a wait at which the thread's copies write shared memory.
bool completesCopies(const llvm::Instruction &I);

/// Whether it is the address that an asynchronous copy reads.
bool isSourceOfCopy(const llvm::Use &U);

} // namespace gpucc

#endif
