#include "support/CodeGenerator.h"

#include "llvm/CodeGen/MachineScheduler.h"
#include "llvm/CodeGen/MacroFusion.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace gpucc {
namespace {

class TopDownScheduler : public GenericScheduler {
public:
  using GenericScheduler::GenericScheduler;

  void initPolicy(MachineBasicBlock::iterator Begin,
                  MachineBasicBlock::iterator End, unsigned Count) override {
    GenericScheduler::initPolicy(Begin, End, Count);
    RegionPolicy.OnlyTopDown = true;
    RegionPolicy.OnlyBottomUp = false;
  }
};

/// Processors fuse these when they are adjacent. A null First stands for any.
bool isCompareAndBranch(const TargetInstrInfo &, const TargetSubtargetInfo &,
                        const MachineInstr *First, const MachineInstr &Second) {
  return Second.isConditionalBranch() && (!First || First->isCompare());
}

ScheduleDAGInstrs *createScheduler(MachineSchedContext *Context) {
  if (Context->MF->getFunction().hasFnAttribute(TopDownAttribute)) {
    ScheduleDAGMILive *Graph = createSchedLive<TopDownScheduler>(Context);
    Graph->addMutation(
        createMacroFusionDAGMutation(isCompareAndBranch, /*BranchOnly=*/true));
    return Graph;
  }
  ScheduleDAGInstrs *Usual = Context->TM->createMachineScheduler(Context);
  return Usual ? Usual : createSchedLive(Context);
}

} // namespace

void initializeCodeGenerator() {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  InitializeNativeTargetAsmParser();
  // LLVM can choose a scheduler only for the whole process, so ours chooses
  // for each function.
  static const MachineSchedRegistry Entry("gpucc", "Top down for vector code",
                                          createScheduler);
  cl::getRegisteredOptions().lookup("misched")->addOccurrence(0, "misched",
                                                              Entry.getName());
  // In a function of fewer blocks than this, CodeGenPrepare starts again after
  // each change, which takes quadratic time.
  cl::getRegisteredOptions()
      .lookup("cgpp-huge-func")
      ->addOccurrence(0, "cgpp-huge-func", "300");
}

std::unique_ptr<TargetMachine> createTargetMachine() {
  Triple Host(HostTriple);
  std::string Problem;
  const Target *Found = TargetRegistry::lookupTarget(Host, Problem);
  if (!Found)
    reportFatalUsageError(Twine(Problem));
  return std::unique_ptr<TargetMachine>(
      Found->createTargetMachine(Host, "", "", {}, Reloc::PIC_));
}

void leaveUnoptimized(Function &F) {
  for (Attribute::AttrKind Contrary :
       {Attribute::AlwaysInline, Attribute::OptimizeForSize,
        Attribute::MinSize})
    F.removeFnAttr(Contrary);
  F.addFnAttr(Attribute::NoInline);
  F.addFnAttr(Attribute::OptimizeNone);
}

std::string emitObject(Module &M, TargetMachine &Machine) {
  SmallString<0> Object;
  raw_svector_ostream Stream(Object);
  legacy::PassManager Passes;
  if (Machine.addPassesToEmitFile(Passes, Stream, nullptr,
                                  CodeGenFileType::ObjectFile))
    report_fatal_error("the target cannot write objects");
  Passes.run(M);
  return Object.str().str();
}

} // namespace gpucc
