// Gives masks the form that a processor without mask registers computes with.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_SPLITMASKS_H
#define GPUCC_TRANSLATOR_VECTORIZE_SPLITMASKS_H

namespace llvm {
class Function;
} // namespace llvm

namespace gpucc {

/// Replaces each vector of flags by registers of 32-bit words. Leaves dead
/// code.
void splitMasks(llvm::Function &F, unsigned WordsPerRegister);

} // namespace gpucc

#endif
