#include "pipeline/DevicePipeline.h"

#include "DeviceModule.h"
#include "lowering/BindDeviceLibrary.h"
#include "lowering/KernelCode.h"
#include "lowering/Lowering.h"
#include "pipeline/BuildVersions.h"
#include "pipeline/Passes.h"
#include "ptx/LowerInlinePtx.h"
#include "support/CodeGenerator.h"
#include "support/Diagnostics.h"
#include "support/Optimizer.h"
#include "support/Processor.h"
#include "vectorize/Budget.h"
#include "vectorize/analysis/CodeSize.h"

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
    "function(rotate-and-hoist,"
    "sccp,correlated-propagation,gvn<no-pre;no-load-pre>,"
    "instcombine<no-verify-fixpoint>,dse,adce,simplifycfg)";

constexpr StringLiteral FiberOptimization =
    "early-cse<memssa>,loop-mssa(licm),loop(indvars),"
    "instcombine<no-verify-fixpoint>,simplifycfg";

// Leads from a quick check that passes straight to its access. Paths may be
// duplicated once warp operations have their numbers.
constexpr StringLiteral QuickCheckCleanup =
    "function(instsimplify,simplifycfg,jump-threading)";

struct Step {
  StringLiteral Pass;
  bool Runs = true;
};

/// Rotation takes time for the whole function at each loop.
void rotateAndHoist(Function &F, Optimizer &Passes) {
  if (countLoops(F) <= budget::KernelLoops)
    Passes.run(F, "loop-mssa(loop-rotate,licm)");
}

/// Returns whether there was no error.
bool runSteps(Module &M, Optimizer &Passes, ArrayRef<Step> Steps) {
  for (auto [Pass, Runs] : Steps)
    if (Runs)
      Passes.run(M, Pass);
  return !errorsWereReported(M.getContext());
}

/// Leaves code that means what it does on a GPU, the same for both modes.
bool lowerSemantics(Module &M, Optimizer &Passes) {
  const bool Checks = Passes.options().Check, Debugs = Passes.options().Debug;
  const Step Steps[] = {
      {"check-source-code", Checks},
      // First, so that they affect only what the user wrote in C++.
      {"tolerate-undefined-code"},
      {"define-arithmetic"},
      {"lower-inline-ptx"},
      {"bind-device-library"},
      {"mark-computed-floats"},
      {"bind-runtime-calls"},
      {"describe-gpu-variables", Debugs},
      {"prepare-device-module"},
      {"check-local-variables", Checks},
      {"mark-local-scopes", Checks},
      {"target-processor"},
      {"inline-device-functions", !Debugs},
      {"resolve-local-scopes", Checks},
      // After inlining, since a function may return a reference to one.
      {"lower-builtin-variables"},
      {"find-dereferenced-arguments"},
      {"define-unset-branches"},
      {"contract-small-floats"},
      {"report-unresolved-symbols"},
      {"sink-canonicalizations", !Debugs},
      // Before any code moves, so that what fuses depends on the source alone.
      {"contract-multiply-add"},
      {"inline-remaining-calls", !Debugs && !Checks},
      {"check-device-code", Checks},
      {"flush-subnormals"},
  };
  return runSteps(M, Passes, Steps);
}

/// Leaves the scalar kernels from which the code of both modes is made.
bool lowerThreads(Module &M, Optimizer &Passes) {
  const bool Checks = Passes.options().Check, Debugs = Passes.options().Debug;
  const Step Steps[] = {
      {Canonicalization, !Debugs},
      {"read-arguments-in-place", !Debugs && !Checks},
      {"insert-yields"},
      {"shorten-address-chains", !Debugs},
      {Simplification, !Debugs},
      {"sink-canonicalizations", !Debugs},
      {"yield-in-endless-loops"},
      {"lower-async-copies"},
      {"order-early-reads", !Debugs && !Checks},
      {"order-shared-accesses", !Debugs && !Checks},
      {"order-common-updates", !Debugs && !Checks},
      {"lay-out-shared-memory"},
      {"reconverge-loops"},
      {"fault-on-misalignment", !Checks},
      {"pass-thread-parameter"},
  };
  return runSteps(M, Passes, Steps);
}

/// Effort goes where fibers will run for long. If vector code is left to
/// launches, they serve only short ones, and the build's time counts for more.
void prepareFiberCode(const KernelVersions &Versions, Optimizer &Passes) {
  Function &Kernel = *Versions.Kernel;
  const bool ServesShortLaunches =
      !Versions.staysOnFibers() && Versions.Built.empty();
  if (ServesShortLaunches || countLoops(Kernel) > budget::OptimizedFiberLoops)
    leaveUnoptimized(Kernel);
  else if (Versions.staysOnFibers())
    Passes.run(Kernel, FiberOptimization);
}

} // namespace

void applyArithmeticOptions(Module &Device, const DeviceOptions &Options) {
  defineArithmetic(Device, Options);
  lowerInlinePtx(Device, Options);
  bindDeviceLibrary(Device, Options);
  for (Function &F : Device) {
    if (F.isDeclaration())
      continue;
    F.addFnAttr(ArithmeticDefinedAttribute);
    // nvcc inlines these, so that each file has its own.
    if (F.hasLinkOnceLinkage())
      F.setLinkage(GlobalValue::InternalLinkage);
    if (Options.FlushSubnormals)
      markForFlushing(F);
  }
}

void compileDeviceModule(Module &Device, const DeviceOptions &Options,
                         const std::string &KeepPrefix) {
  Optimizer Passes(Device.getContext(), Options);
  definePasses(Passes);
  Passes.define("rotate-and-hoist",
                [&](Function &F) { rotateAndHoist(F, Passes); });
  if (!lowerSemantics(Device, Passes) || !lowerThreads(Device, Passes))
    return;

  // Before the records below take the addresses of more functions.
  const CallReach Reach(Device);
  const std::vector<KernelVersions> Kernels =
      buildVersions(Device, Reach, Options, KeepPrefix);
  SmallVector<uint32_t> Flags;
  for (const KernelVersions &Each : Kernels)
    Flags.push_back(kernelFlags(*Each.Kernel, Reach, Options));

  if (!Options.Debug && !Options.LineInfo && !Options.Check)
    StripDebugInfo(Device);
  const bool ChecksQuickly = Options.Check && !Options.Debug;
  runSteps(Device, Passes,
           {{"add-quick-checks", ChecksQuickly},
            {"lower-to-fibers,lower-float-atomics"},
            {QuickCheckCleanup, ChecksQuickly}});
  const abi::CpuLevel Level = Processor(Options).level();
  for (auto [Each, ItsFlags] : zip(Kernels, Flags)) {
    if (!Options.Debug)
      prepareFiberCode(Each, Passes);
    const FunctionSet Reached = Reach.from(*Each.Kernel);
    ArrayRef<Function *> Callees = Reached.getArrayRef().drop_front();
    Constant *Versions = defineVersions(
        Each, Callees.empty() ? 0 : stackBytes(Callees) + abi::SpillBytes,
        Options);
    defineKernelCode(*Each.Kernel, ItsFlags, stackBytes(Reached.getArrayRef()),
                     Versions, Level, Options);
  }
  Passes.run(Device,
             "lower-canonicalizations,order-watched-accesses,target-processor");
  for (Function &F : Device)
    if (!F.isDeclaration())
      F.addFnAttr(FiberCodeAttribute);
}

} // namespace gpucc
