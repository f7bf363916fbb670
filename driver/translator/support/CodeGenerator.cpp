#include "support/CodeGenerator.h"

#include "llvm/CodeGen/MachineScheduler.h"
#include "llvm/CodeGen/MacroFusion.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Pass.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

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

/// For AArch64, LLVM searches a whole block at each load whose address is then
/// advanced, even where it was told to hurry.
void splitLongBlocks(Function &F) {
  constexpr unsigned Longest = 128;
  SmallVector<Instruction *> Starts;
  for (BasicBlock &Block : F) {
    unsigned Length = 0;
    for (Instruction &I :
         make_range(Block.getFirstNonPHIOrDbgOrAlloca(), Block.end()))
      if (++Length % Longest == 0)
        Starts.push_back(&I);
  }
  for (Instruction *Start : reverse(Starts))
    Start->getParent()->splitBasicBlock(Start);
}

/// Even in an unoptimised function, LLVM runs the analyses that those need.
class PassesButForLoops : public legacy::PassManager {
public:
  void add(Pass *Next) override {
    std::unique_ptr<Pass> Owned(Next);
    if (Owned->getPassKind() != PT_Loop)
      legacy::PassManager::add(Owned.release());
  }
};

/// Not LLVM's default, which names whoever built LLVM: objects pass between
/// builds of gpucc.
Triple tripleOfToolkit() {
  const std::string Program = sys::fs::getMainExecutable("", nullptr);
  const StringRef Root =
      sys::path::parent_path(sys::path::parent_path(Program));
  return Triple(Triple(sys::getProcessTriple()).isAArch64() ||
                        sys::fs::exists(Root + "/targets/aarch64-linux")
                    ? "aarch64-unknown-linux-gnu"
                    : "x86_64-pc-linux-gnu");
}

Triple &chosenTriple() {
  static Triple Chosen = tripleOfToolkit();
  return Chosen;
}

} // namespace

const Triple &hostTriple() { return chosenTriple(); }

void initializeCodeGenerator(const Triple &Host) {
  chosenTriple() = Host;
  initializeCodeGenerator();
}

#define INITIALIZE(Family)                                                     \
  (LLVMInitialize##Family##TargetInfo(), LLVMInitialize##Family##Target(),     \
   LLVMInitialize##Family##TargetMC(), LLVMInitialize##Family##AsmPrinter(),   \
   LLVMInitialize##Family##AsmParser())

void initializeCodeGenerator() {
  if (hostTriple().isAArch64())
    INITIALIZE(AArch64);
  else
    INITIALIZE(X86);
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
  const Triple &Host = hostTriple();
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
  for (Function &F : M)
    if (F.hasOptNone() && Machine.getTargetTriple().isAArch64())
      splitLongBlocks(F);
  SmallString<0> Object;
  raw_svector_ostream Stream(Object);
  const bool HasManyLoops = any_of(M, [](const Function &F) {
    return F.hasFnAttribute(ManyLoopsAttribute);
  });
  const std::unique_ptr<legacy::PassManager> Passes =
      HasManyLoops ? std::make_unique<PassesButForLoops>()
                   : std::make_unique<legacy::PassManager>();
  if (Machine.addPassesToEmitFile(*Passes, Stream, nullptr,
                                  CodeGenFileType::ObjectFile))
    report_fatal_error("the target cannot write objects");
  Passes->run(M);
  return Object.str().str();
}

} // namespace gpucc
