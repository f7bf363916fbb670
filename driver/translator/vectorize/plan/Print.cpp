// Shows the analyses and the plan, on standard error as LLVM's printers do.
#include "vectorize/Stages.h"
#include "vectorize/analysis/EjectionPoints.h"
#include "vectorize/plan/ChooseGang.h"
#include "vectorize/plan/Streaming.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gpucc {
namespace {

/// In the order of their enumerations.
constexpr StringLiteral Strategies[] = {
    "scalar",     "contiguous",  "reversed",   "structures",
    "lone field", "interleaved", "transposed", "window",
    "table",      "scattered",   "by lane"};
static_assert(std::size(Strategies) ==
              static_cast<size_t>(AccessStrategy::ByLane) + 1);
constexpr StringLiteral Guards[] = {"", " if no index wraps",
                                    " if the speculation holds",
                                    " if the indices are consecutive"};
static_assert(std::size(Guards) ==
              static_cast<size_t>(AccessGuard::Consecutive) + 1);

class Printer {
public:
  explicit Printer(const Function &F) : Slots(F.getParent()) {
    Slots.incorporateFunction(F);
  }

  std::string name(const Value &V) {
    std::string Text;
    raw_string_ostream Out(Text);
    V.printAsOperand(Out, /*PrintType=*/false, Slots);
    return Text;
  }

  std::string access(const Instruction &Access) {
    return std::string(Access.getOpcodeName()) + " " +
           name(*getLoadStorePointerOperand(&Access));
  }

private:
  ModuleSlotTracker Slots;
};

void printCandidates(const GangChoice &Choice, ArrayRef<Gang> Rivals) {
  for (auto [Number, Candidate] : enumerate(Choice.Candidates)) {
    errs() << formatv("  gang {0}, {1}: ", Number, toString(Candidate.Lanes));
    if (Candidate.Cost)
      errs() << formatv("cost {0:f2}", *Candidate.Cost);
    errs() << Candidate.WhyPassedOver
           << (Candidate.Lanes == Choice.Best          ? ", the cheapest\n"
               : is_contained(Rivals, Candidate.Lanes) ? ", a rival\n"
                                                       : "\n");
  }
}

} // namespace

void printShapes(Function &F, Optimizer &) {
  updateVersion(F, [&](VersionState &Record) {
    ScalarKernel Scalar(F);
    ShapeAnalysis Shapes(Scalar, Record.Lanes);
    Printer Print(F);
    errs() << "shapes of " << F.getName() << " for " << toString(Record.Lanes)
           << '\n';
    for (BasicBlock *Block : Scalar.Control.blocks()) {
      errs() << "block " << Print.name(*Block);
      for (auto [Holds, Text] :
           {std::pair(Scalar.Control.loops().isLoopHeader(Block) &&
                          Shapes.diverges(Scalar.Control.levelOf(Block)),
                      ", divergent loop"),
            {Shapes.isJoin(Block), ", join"},
            {Shapes.isMasked(Block), ", masked"},
            {Shapes.diverges(Block), ", divergent branch"}})
        errs() << (Holds ? Text : "");
      errs() << '\n';
      for (Instruction &I : *Block)
        if (!I.getType()->isVoidTy())
          errs() << "  " << Print.name(I) << ": " << Shapes.of(&I) << '\n';
    }
  });
}

void printPlan(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &Record) {
    ScalarKernel Scalar(F);
    const Machine &Cpu = machineFor(Passes.targetInfo(F));
    errs() << "gangs of " << F.getName() << '\n';
    GangChoice Choice = chooseGang(
        Scalar, constraintsFor(F, Record, Passes.options().WarpSize), Cpu);
    printCandidates(Choice, chooseRivals(Choice, Scalar, Cpu));

    Plan Planned(Scalar, Record.Lanes, Cpu);
    Printer Print(F);
    errs() << "plan for " << toString(Record.Lanes) << '\n';
    for (Instruction &I : instructions(F))
      if (isa<LoadInst, StoreInst>(I))
        errs() << "  " << Print.access(I) << ": "
               << Strategies[static_cast<size_t>(Planned.of(I).Strategy)]
               << Guards[static_cast<size_t>(Planned.of(I).Guard)] << '\n';
    for (Instruction &I : instructions(F))
      if (const DeferredAdditions *Log = Planned.logOf(I))
        errs() << "  defer the addition to " << Print.name(*I.getOperand(0))
               << " if " << Log->Apart.size() << " pairs lie apart\n";
    StreamingPlan Streaming = planStreaming(Planned, Cpu);
    for (BasicBlock *Header : make_second_range(Streaming.BackEdges))
      errs() << "  interleave " << Print.name(*Header) << '\n';
    if (Streaming.MergesBlocks)
      errs() << "  merge blocks\n";
    for (const Prefetch &Each : Streaming.Prefetches)
      errs() << "  prefetch for " << Print.access(*Each.Access) << ", "
             << (Each.isInBytes() ? "byte"
                 : Each.BlockIdx  ? "block"
                                  : "iteration")
             << " +" << Each.Distance << '\n';
    for (CallInst *Point : findEjectionPoints(Planned.Shapes))
      errs() << "  may eject at " << Point->getCalledOperand()->getName()
             << " in " << Print.name(*Point->getParent()) << '\n';
  });
}

} // namespace gpucc
