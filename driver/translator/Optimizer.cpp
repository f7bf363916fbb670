#include "Optimizer.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Functions name their own processor, so one machine serves them all.
TargetMachine &hostMachine() {
  static const std::unique_ptr<TargetMachine> Machine = [] {
    InitializeNativeTarget();
    Triple Host(sys::getDefaultTargetTriple());
    std::string Problem;
    const Target *Found = TargetRegistry::lookupTarget(Host, Problem);
    if (!Found)
      reportFatalUsageError(Twine(Problem));
    return std::unique_ptr<TargetMachine>(
        Found->createTargetMachine(Host, "", "", {}, Reloc::PIC_));
  }();
  return *Machine;
}

/// Set up once, since it is used for each of many small functions.
struct Managers {
  Managers() : Builder(&hostMachine()) {
    Builder.registerModuleAnalyses(OfModules);
    Builder.registerCGSCCAnalyses(OfCycles);
    Builder.registerFunctionAnalyses(OfFunctions);
    Builder.registerLoopAnalyses(OfLoops);
    Builder.crossRegisterProxies(OfLoops, OfFunctions, OfCycles, OfModules);
  }

  template <class Unit>
  void run(Unit &IR, StringRef Pipeline, AnalysisManager<Unit> &Analyses) {
    PassManager<Unit> Passes;
    if (Error Problem = Builder.parsePassPipeline(Passes, Pipeline))
      reportFatalUsageError(std::move(Problem));
    Passes.run(IR, Analyses);
    // Our own passes change the IR behind the managers' backs.
    OfLoops.clear();
    OfFunctions.clear();
    OfCycles.clear();
    OfModules.clear();
  }

  PassBuilder Builder;
  LoopAnalysisManager OfLoops;
  FunctionAnalysisManager OfFunctions;
  CGSCCAnalysisManager OfCycles;
  ModuleAnalysisManager OfModules;
};

Managers &managers() {
  static Managers Shared;
  return Shared;
}

} // namespace

void runPasses(Function &F, StringRef Pipeline) {
  managers().run(F, Pipeline, managers().OfFunctions);
}

void runPasses(Module &M, StringRef Pipeline) {
  managers().run(M, Pipeline, managers().OfModules);
}

void scheduleTopDown() {
  constexpr StringLiteral Name = "misched-prera-direction";
  if (cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
      Option && !Option->getNumOccurrences())
    Option->addOccurrence(0, Name, "topdown");
}

TargetTransformInfo targetInfoFor(const Function &F) {
  return hostMachine().getTargetTransformInfo(F);
}

} // namespace gpucc
