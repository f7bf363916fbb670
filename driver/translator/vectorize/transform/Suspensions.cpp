// Each barrier becomes a return, and the entry jumps to the code after it.
#include "vectorize/transform/Suspensions.h"

#include "vectorize/Budget.h"
#include "vectorize/Marks.h"
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/transform/CutAtCalls.h"
#include "vectorize/transform/Frame.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

using enum abi::StopReason;

uint32_t suspensionReasonOf(const Instruction &I) {
  switch (calledPrimitive(&I)) {
  case Primitive::Barrier:
    return AtBarrier;
  case Primitive::GridSync:
    return AtGridBarrier;
  case Primitive::Interleave:
  case Primitive::AwaitWarps:
    return ForInterleaving;
  case Primitive::Yield:
    return ForPolling;
  case Primitive::Eject:
    return Ejected;
  default:
    return 0;
  }
}

class Splitter {
public:
  Splitter(Function &F, VersionState &Record) : F(F), Record(Record) {}

  void run() {
    returnAtStops();
    isolatePoints();
    Record.Segments.emplace_back();
    if (Points.empty())
      return;
    Dominators.recalculate(F);
    findSegments();
    Record.FrameBytes = moveIntoFrame(F, Resumes, Dominators);
    connectPoints();
  }

private:
  struct SuspensionPoint {
    BasicBlock *Before, *Resume;
    uint32_t Reason;
    unsigned InSegment = 0;
    bool EndsSegment = false;
  };

  void returnAtStops() {
    for (BasicBlock *Block : cutAtCalls(F, Primitive::StopGang)) {
      IRBuilder<> B(Block);
      B.CreateStore(B.getInt32(1), inHeader(B, offsetof(StateHeader, Stopped)));
      Stops.insert(B.CreateRet(B.getInt32(0)));
    }
    Record.MayStop = !Stops.empty();
    if (Record.MayStop)
      EliminateUnreachableBlocks(F);
  }

  void isolatePoints() {
    for (BasicBlock &Block : F)
      for (Instruction &I : Block)
        if (uint32_t Reason = suspensionReasonOf(I)) {
          Points.push_back({&Block,
                            Block.splitBasicBlock(I.getNextNode(), "resume"),
                            Reason});
          Resumes.insert(Points.back().Resume);
          if (Reason == ForPolling)
            noteWait(I);
          I.eraseFromParent();
          break;
        }
  }

  static void noteWait(Instruction &Yield) {
    IRBuilder<> B(&Yield);
    B.CreateStore(Yield.getOperand(0),
                  inHeader(B, offsetof(StateHeader, LastWait)));
  }

  void findSegments() {
    LoopInfo Loops(Dominators);
    SmallVector<BasicBlock *> Boundaries;
    // Every gang passes the blocks that dominate this one, or stops its block.
    BasicBlock *Last = nullptr;
    for (BasicBlock &Block : F)
      if (isa<ReturnInst>(Block.getTerminator()) &&
          !Stops.contains(Block.getTerminator()))
        Last =
            Last ? Dominators.findNearestCommonDominator(Last, &Block) : &Block;
    for (SuspensionPoint &S : Points) {
      S.EndsSegment = (S.Reason & (AtBarrier | AtGridBarrier)) &&
                      Boundaries.size() + 1 < budget::Segments &&
                      !Loops.getLoopFor(S.Before) &&
                      (!Last || Dominators.dominates(S.Resume, Last)) &&
                      all_of(Boundaries, [&](BasicBlock *Other) {
                        return Dominators.dominates(Other, S.Before) ||
                               Dominators.dominates(S.Resume, Other);
                      });
      if (S.EndsSegment)
        Boundaries.push_back(S.Resume);
    }
    Record.Segments.resize(Boundaries.size() + 1);
    for (SuspensionPoint &S : Points) {
      S.InSegment = count_if(Boundaries, [&](BasicBlock *Boundary) {
        return Dominators.dominates(Boundary, S.Before);
      });
      if (S.EndsSegment)
        Record.Segments[S.InSegment + 1].FollowsGridBarrier =
            S.Reason == AtGridBarrier;
      else
        Record.Segments[S.InSegment].Reasons |= S.Reason;
    }
  }

  void connectPoints() {
    BasicBlock *Start = &F.getEntryBlock(),
               *Entry =
                   BasicBlock::Create(F.getContext(), "dispatch", &F, Start);
    for (Instruction &I : make_early_inc_range(*Start))
      if (isa<AllocaInst>(I))
        I.moveBefore(*Entry, Entry->end());
    SmallVector<BasicBlock *> Starts(Record.Segments.size(), Start);
    for (SuspensionPoint &S : Points)
      if (S.EndsSegment)
        Starts[S.InSegment + 1] = S.Resume;

    IRBuilder<> B(Entry);
    SmallVector<SwitchInst *> ByCode;
    for (BasicBlock *SegmentStart : Starts) {
      B.SetInsertPoint(
          BasicBlock::Create(F.getContext(), "segment", &F, Start));
      ByCode.push_back(
          B.CreateSwitch(F.getArg(GangCodeParameter), SegmentStart));
    }
    B.SetInsertPoint(Entry);
    SwitchInst *BySegment = B.CreateSwitch(F.getArg(GangSegmentParameter),
                                           ByCode.front()->getParent());
    for (auto [Index, Switch] : drop_begin(enumerate(ByCode)))
      BySegment->addCase(B.getInt32(Index), Switch->getParent());

    for (SuspensionPoint &S : Points) {
      SwitchInst *Switch = ByCode[S.InSegment];
      ConstantInt *Code = B.getInt32(
          S.EndsSegment
              ? 0
              : ((Switch->getNumCases() + 1) << ReasonBits) | S.Reason);
      if (!S.EndsSegment)
        Switch->addCase(Code, S.Resume);
      ReplaceInstWithInst(S.Before->getTerminator(),
                          ReturnInst::Create(F.getContext(), Code));
    }
  }

  Function &F;
  VersionState &Record;
  SmallVector<SuspensionPoint> Points;
  SmallPtrSet<BasicBlock *, 16> Resumes;
  SmallPtrSet<Instruction *, 4> Stops;
  DominatorTree Dominators;
};

} // namespace

void splitAtSuspensions(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &Record) {
    // Through a loop's exit phi, a result is stored once and not in each
    // iteration.
    Passes.run(F, "instsimplify,adce,simplifycfg<no-speculate-blocks>,lcssa");
    Splitter(F, Record).run();
  });
}

} // namespace gpucc
