#include "support/Optimizer.h"

#include "support/CodeGenerator.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace gpucc {
namespace {

/// What LLVM's instrumentation needs to know of one of our passes.
struct NamedPass {
  StringRef name() const { return Name; }
  static bool isRequired() { return true; }

  StringRef Name;
};

/// Puts such a pass into a pipeline. LLVM's instrumentation overlooks any class
/// whose name ends like this one's.
template <class Unit>
struct NamedPassAdaptor : PassInfoMixin<NamedPassAdaptor<Unit>> {
  explicit NamedPassAdaptor(std::function<void(Unit &)> Body)
      : Body(std::move(Body)) {}

  PreservedAnalyses run(Unit &IR, AnalysisManager<Unit> &) {
    Body(IR);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

  std::function<void(Unit &)> Body;
};

bool isMalformed(const Module &M) { return verifyModule(M, &errs()); }
bool isMalformed(const Function &F) { return verifyFunction(F, &errs()); }

} // namespace

class Optimizer::Managers {
public:
  Managers(LLVMContext &Context, bool Verifies)
      : Machine(createTargetMachine()), Verifies(Verifies), Bisection(Context),
        Builder(Machine.get(), {}, {}, &Callbacks) {
    Printing.registerCallbacks(Callbacks);
    Timing.registerCallbacks(Callbacks);
    Tracing.registerCallbacks(Callbacks);
    Bisection.registerCallbacks(Callbacks);
    Builder.registerModuleAnalyses(OfModules);
    Builder.registerCGSCCAnalyses(OfCycles);
    Builder.registerFunctionAnalyses(OfFunctions);
    Builder.registerLoopAnalyses(OfLoops);
    Builder.crossRegisterProxies(OfLoops, OfFunctions, OfCycles, OfModules);
  }

  ~Managers() { Timing.print(); }

  template <class Unit>
  void define(StringRef Name, std::function<void(Unit &)> Body) {
    NamedPassAdaptor<Unit> Pass([this, Name, Body = std::move(Body)](Unit &IR) {
      runNamed(IR, Name, [&] { Body(IR); });
    });
    Builder.registerPipelineParsingCallback(
        [Name, Pass](StringRef Wanted, PassManager<Unit> &Passes,
                     ArrayRef<PassBuilder::PipelineElement>) {
          if (Wanted == Name)
            Passes.addPass(NamedPassAdaptor<Unit>(Pass));
          return Wanted == Name;
        });
  }

  template <class Unit>
  void runNamed(Unit &IR, StringRef Name, function_ref<void()> Body) {
    Callbacks.addClassToPassName(Name, Name);
    PassInstrumentation Instruments(&Callbacks);
    Instruments.runBeforePass(NamedPass{Name}, IR);
    forgetAnalyses();
    Body();
    if (Verifies && isMalformed(IR))
      report_fatal_error("the IR is malformed after " + Name);
    Instruments.runAfterPass(NamedPass{Name}, IR, PreservedAnalyses::none());
  }

  void run(Module &M, StringRef Pipeline) {
    run(M, Pipeline, ModulePipelines, OfModules);
  }
  void run(Function &F, StringRef Pipeline) {
    run(F, Pipeline, FunctionPipelines, OfFunctions);
  }

  const std::unique_ptr<TargetMachine> Machine;

private:
  template <class Unit>
  void run(Unit &IR, StringRef Pipeline, StringMap<PassManager<Unit>> &Parsed,
           AnalysisManager<Unit> &Analyses) {
    auto [Entry, IsNew] = Parsed.try_emplace(Pipeline);
    PassManager<Unit> &Passes = Entry->second;
    if (IsNew)
      if (Error Problem = Builder.parsePassPipeline(Passes, Pipeline))
        reportFatalUsageError(std::move(Problem));
    Passes.run(IR, Analyses);
    forgetAnalyses();
  }

  /// Our passes change the IR without saying what they preserve.
  void forgetAnalyses() {
    OfLoops.clear();
    OfFunctions.clear();
    OfCycles.clear();
    OfModules.clear();
  }

  bool Verifies;
  PassInstrumentationCallbacks Callbacks;
  PrintIRInstrumentation Printing;
  TimePassesHandler Timing;
  TimeProfilingPassesHandler Tracing;
  OptPassGateInstrumentation Bisection;
  PassBuilder Builder;
  LoopAnalysisManager OfLoops;
  FunctionAnalysisManager OfFunctions;
  CGSCCAnalysisManager OfCycles;
  ModuleAnalysisManager OfModules;
  StringMap<ModulePassManager> ModulePipelines;
  StringMap<FunctionPassManager> FunctionPipelines;
};

Optimizer::Optimizer(LLVMContext &Context, const DeviceOptions &Options)
    : Options(Options),
      State(std::make_unique<Managers>(Context, Options.VerifyIr)) {}

Optimizer::~Optimizer() = default;

void Optimizer::define(StringLiteral Name, std::function<void(Module &)> Body) {
  State->define(Name, std::move(Body));
}

void Optimizer::define(StringLiteral Name,
                       std::function<void(Function &)> Body) {
  State->define(Name, std::move(Body));
}

void Optimizer::run(Module &M, StringRef Pipeline) { State->run(M, Pipeline); }

void Optimizer::run(Function &F, StringRef Pipeline) {
  State->run(F, Pipeline);
}

void Optimizer::run(Function &F, StringLiteral Name,
                    function_ref<void()> Body) {
  State->runNamed(F, Name, Body);
}

TargetMachine &Optimizer::machine() const { return *State->Machine; }

TargetTransformInfo Optimizer::targetInfo(const Function &F) const {
  return machine().getTargetTransformInfo(F);
}

} // namespace gpucc
