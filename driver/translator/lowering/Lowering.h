// The passes that both execution modes share, in the order of the pipeline.
// Each is defined, and explained, in the file of its name or of its subject.
#ifndef GPUCC_TRANSLATOR_LOWERING_LOWERING_H
#define GPUCC_TRANSLATOR_LOWERING_LOWERING_H

#include "DeviceOptions.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace gpucc {

class Optimizer;

void tolerateUndefinedCode(llvm::Module &M, const DeviceOptions &Options);
void defineArithmetic(llvm::Module &M, const DeviceOptions &Options);
void bindRuntimeCalls(llvm::Module &M, const DeviceOptions &Options);
void prepareDeviceModule(llvm::Module &M, const DeviceOptions &Options);
void inlineDeviceFunctions(llvm::Module &M, Optimizer &Passes);
void lowerBuiltinVariables(llvm::Module &M, const DeviceOptions &Options);
void findDereferencedArguments(llvm::Module &M, Optimizer &Passes);
/// In TolerateUndefinedCode.cpp: inlining shows which variables are never set.
void defineUnsetBranches(llvm::Module &M, const DeviceOptions &Options);
void contractSmallFloats(llvm::Module &M, Optimizer &Passes);
void reportUnresolvedSymbols(llvm::Module &M, const DeviceOptions &Options);
void contractMultiplyAdd(llvm::Module &M, const DeviceOptions &Options);
void inlineRemainingCalls(llvm::Module &M, const DeviceOptions &Options);
void flushSubnormals(llvm::Module &M, const DeviceOptions &Options);
void readArgumentsInPlace(llvm::Module &M, const DeviceOptions &Options);
void insertYields(llvm::Module &M, const DeviceOptions &Options);
void shortenAddressChains(llvm::Module &M, const DeviceOptions &Options);
/// In InsertYields.cpp: for loops that never end once they repeat, such as one
/// whose plain load of a flag has been hoisted. The runtime then reports them.
void yieldInEndlessLoops(llvm::Module &M, const DeviceOptions &Options);
void lowerAsyncCopies(llvm::Module &M, const DeviceOptions &Options);
void orderCommonUpdates(llvm::Module &M, const DeviceOptions &Options);
void orderEarlyReads(llvm::Module &M, const DeviceOptions &Options);
void orderSharedAccesses(llvm::Module &M, const DeviceOptions &Options);
void layOutSharedMemory(llvm::Module &M, const DeviceOptions &Options);
void reconvergeLoops(llvm::Module &M, const DeviceOptions &Options);
void faultOnMisalignment(llvm::Module &M, const DeviceOptions &Options);
void passThreadParameter(llvm::Module &M, const DeviceOptions &Options);
void lowerToFibers(llvm::Module &M, const DeviceOptions &Options);
void lowerFloatAtomics(llvm::Module &M, const DeviceOptions &Options);

/// lowerToFibers for one function, whose callees hold no warp operation.
void lowerFunctionToFibers(llvm::Function &F, unsigned WarpSize);

/// Makes flushSubnormals flush in all of a function's present code, wherever
/// that is inlined and whatever the options then say.
void markForFlushing(llvm::Function &F);

/// On a function that defineArithmetic must leave alone; see
/// applyArithmeticOptions.
inline constexpr const char *ArithmeticDefinedAttribute = "gpucc-settled";

/// Set by findDereferencedArguments on each kernel: offsets in its argument
/// buffer, as "0,16".
inline constexpr const char *DereferencedAttribute = "gpucc-dereferenced";

/// Set by layOutSharedMemory on each kernel.
inline constexpr const char *StaticSharedBytesAttribute =
    "gpucc-static-shared-bytes";
/// And on those that reach an `extern __shared__` variable.
inline constexpr const char *DynamicSharedAttribute = "gpucc-dynamic-shared";

/// Set by flushSubnormals on kernels that leave flushing to the processor.
inline constexpr const char *ProcessorFlushesAttribute =
    "gpucc-processor-flushes";

} // namespace gpucc

#endif
