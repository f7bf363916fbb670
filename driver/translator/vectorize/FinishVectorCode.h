// Optimises a kernel's block loops and readies them for the code generator.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_FINISHVECTORCODE_H
#define GPUCC_TRANSLATOR_VECTORIZE_FINISHVECTORCODE_H

namespace llvm {
class Function;
} // namespace llvm

namespace gpucc {

class Optimizer;

void finishVectorCode(llvm::Function &RunBlocks, Optimizer &Passes);

} // namespace gpucc

#endif
