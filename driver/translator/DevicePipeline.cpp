#include "DevicePipeline.h"

#include "DeviceModule.h"
#include "Diagnostics.h"
#include "Optimizer.h"
#include "Processor.h"
#include "instrument/Instrument.h"
#include "lowering/BindDeviceLibrary.h"
#include "lowering/CallReach.h"
#include "lowering/CanonicalNans.h"
#include "lowering/KernelCode.h"
#include "lowering/Lowering.h"
#include "ptx/LowerInlinePtx.h"
#include "vectorize/Vectorize.h"

#include "llvm/IR/DebugInfo.h"

using namespace llvm;

namespace gpucc {
namespace {

// Tail recursion may wait too, so it becomes a loop.
constexpr StringLiteral Canonicalization =
    "function(sroa<modify-cfg>,early-cse<memssa>,tailcallelim,"
    "instcombine<no-verify-fixpoint>,simplifycfg)";

// Nothing here duplicates a path or widens an index: the first would part
// lanes that must stay together, and the second would hide their strides.
constexpr StringLiteral Simplification =
    "function(loop-mssa(loop-rotate,licm),"
    "sccp,correlated-propagation,gvn<no-pre;no-load-pre>,"
    "instcombine<no-verify-fixpoint>,dse,adce,simplifycfg)";

constexpr StringLiteral FiberOptimization =
    "early-cse<memssa>,loop-mssa(licm),loop(indvars),"
    "instcombine<no-verify-fixpoint>,simplifycfg";

void targetFunctions(Module &M, const Processor &Cpu) {
  for (Function &F : M)
    if (!F.isDeclaration())
      Cpu.target(F);
}

/// Leaves code that means what it does on a GPU, the same for both modes.
void lowerSemantics(Module &M, const DeviceOptions &Options,
                    const Processor &Cpu) {
  if (Options.Check)
    checkSourceCode(M, Options);
  // First, so that they affect only what the user wrote in C++.
  tolerateUndefinedCode(M, Options);
  defineArithmetic(M, Options);
  lowerInlinePtx(M, Options);
  bindDeviceLibrary(M, Options);
  markComputedFloats(M, Options);
  bindRuntimeCalls(M, Options);
  if (Options.Debug)
    describeGpuVariables(M, Options);
  prepareDeviceModule(M, Options);
  if (Options.Check) {
    checkLocalVariables(M, Options);
    markLocalScopes(M, Options);
  }
  targetFunctions(M, Cpu);
  if (!Options.Debug)
    inlineDeviceFunctions(M, Options);
  if (Options.Check)
    settleLocalScopes(M, Options);
  // After inlining, since a function may return a reference to one.
  lowerBuiltinVariables(M, Options);
  findDereferencedArguments(M, Options);
  defineUnsetBranches(M, Options);
  contractSmallFloats(M, Options);
  reportUnresolvedSymbols(M, Options);
  if (!Options.Debug)
    sinkCanonicalizations(M, Options);
  // Before any code moves, so that what fuses depends on the source alone.
  contractMultiplyAdd(M, Options);
  if (Options.Check)
    checkDeviceCode(M, Options);
  flushSubnormals(M, Options);
}

} // namespace

void settleArithmetic(Module &Device, const DeviceOptions &Options) {
  defineArithmetic(Device, Options);
  lowerInlinePtx(Device, Options);
  bindDeviceLibrary(Device, Options);
  for (Function &F : Device) {
    if (F.isDeclaration())
      continue;
    F.addFnAttr(SettledAttribute);
    // nvcc inlines these, so that each file has its own.
    if (F.hasLinkOnceLinkage())
      F.setLinkage(GlobalValue::InternalLinkage);
    if (Options.FlushSubnormals)
      markForFlushing(F);
  }
}

bool compileDeviceModule(Module &Device, const DeviceOptions &Options) {
  Processor Cpu(Options);
  lowerSemantics(Device, Options, Cpu);
  if (errorsWereReported())
    return false;
  if (!Options.Debug)
    runPasses(Device, Canonicalization);
  insertYields(Device, Options);
  if (!Options.Debug) {
    runPasses(Device, Simplification);
    sinkCanonicalizations(Device, Options);
  }
  yieldInEndlessLoops(Device, Options);
  lowerAsyncCopies(Device, Options);
  if (!Options.Debug && !Options.Check)
    orderSharedAccesses(Device, Options);
  layOutSharedMemory(Device, Options);
  if (errorsWereReported())
    return false;
  reconvergeLoops(Device, Options);
  if (!Options.Check)
    faultOnMisalignment(Device, Options);
  passThreadParameter(Device, Options);

  struct Entry {
    Function *Kernel;
    uint32_t Flags;
    VectorCode Vector;
  };
  SmallVector<Entry> Entries;
  for (Function *Kernel : kernelsOf(Device))
    Entries.push_back({Kernel, kernelFlags(*Kernel, Options),
                       vectorizeKernel(*Kernel, Options)});

  if (!Options.Debug && !Options.LineInfo && !Options.Check)
    StripDebugInfo(Device);
  lowerToFibers(Device, Options);
  lowerFloatAtomics(Device, Options);
  for (auto &[Kernel, Flags, Vector] : Entries) {
    if (!Options.Debug && !Vector.RunBlocks)
      runPasses(*Kernel, FiberOptimization);
    defineKernelCode(*Kernel, Flags, Vector, Cpu.level(), Options);
  }
  lowerCanonicalizations(Device, Options);
  targetFunctions(Device, Cpu);
  return !errorsWereReported();
}

} // namespace gpucc
