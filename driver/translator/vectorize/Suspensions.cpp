// Each barrier becomes a return, and the entry jumps to the code after it. A
// value that is live across a barrier is computed again if that is cheap, and
// otherwise kept in the gang's frame, as are the threads' private variables.
#include "vectorize/Suspensions.h"

#include "support/Optimizer.h"
#include "support/Processor.h"
#include "vectorize/GangValues.h"
#include "vectorize/Liveness.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

using enum abi::StopReason;

enum Parameter {
  ArgumentsParameter,
  FrameParameter,
  SegmentParameter,
  CodeParameter
};

/// The most operations worth repeating in place of a store and a load.
constexpr unsigned RecomputeLimit = 10;

uint32_t stopReasonOf(const Instruction &I) {
  switch (calledPrimitive(&I)) {
  case Primitive::Barrier:
    return AtBarrier;
  case Primitive::GridSync:
    return AtGridBarrier;
  case Primitive::Interleave:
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
  explicit Splitter(Function &F) : F(F), DL(F.getDataLayout()) {}

  Suspensions run() {
    isolateStops();
    Result.Segments.emplace_back();
    if (Stops.empty())
      return Result;
    findSegments();
    movePrivateVariables();
    carryLiveValues();
    connectStops();
    Result.FrameBytes = alignTo(Result.FrameBytes, FrameAlignment);
    return Result;
  }

private:
  struct Stop {
    BasicBlock *Before, *Resume;
    uint32_t Reason;
    unsigned InSegment = 0;
    bool EndsSegment = false;
  };

  void isolateStops() {
    for (BasicBlock &Block : F)
      for (Instruction &I : Block)
        if (uint32_t Reason = stopReasonOf(I)) {
          Stops.push_back({&Block,
                           Block.splitBasicBlock(I.getNextNode(), "resume"),
                           Reason});
          Resumes.insert(Stops.back().Resume);
          if (Reason == ForPolling)
            noteWait(I);
          I.eraseFromParent();
          break;
        }
  }

  static void noteWait(Instruction &Yield) {
    IRBuilder<> B(&Yield);
    Value *Header = createPrimitive(B, Primitive::BlockCounter, B.getPtrTy());
    B.CreateStore(
        Yield.getOperand(0),
        B.CreatePtrAdd(Header, B.getInt64(offsetof(StateHeader, LastWait))));
  }

  void findSegments() {
    DominatorTree Dominators(F);
    LoopInfo Loops(Dominators);
    SmallVector<BasicBlock *> Boundaries;
    for (Stop &S : Stops) {
      S.EndsSegment = (S.Reason & (AtBarrier | AtGridBarrier)) &&
                      !Loops.getLoopFor(S.Before) &&
                      all_of(F,
                             [&](BasicBlock &Block) {
                               return !isa<ReturnInst>(Block.getTerminator()) ||
                                      Dominators.dominates(S.Resume, &Block);
                             }) &&
                      all_of(Boundaries, [&](BasicBlock *Other) {
                        return Dominators.dominates(Other, S.Before) ||
                               Dominators.dominates(S.Resume, Other);
                      });
      if (S.EndsSegment)
        Boundaries.push_back(S.Resume);
    }
    Result.Segments.resize(Boundaries.size() + 1);
    for (Stop &S : Stops) {
      S.InSegment = count_if(Boundaries, [&](BasicBlock *Boundary) {
        return Dominators.dominates(Boundary, S.Before);
      });
      if (S.EndsSegment)
        Result.Segments[S.InSegment + 1].FollowsGridBarrier =
            S.Reason == AtGridBarrier;
      else
        Result.Segments[S.InSegment].Stops |= S.Reason;
    }
  }

  uint64_t reserve(uint64_t Bytes, Align Alignment) {
    uint64_t Offset = alignTo(Result.FrameBytes, Alignment);
    Result.FrameBytes = Offset + Bytes;
    return Offset;
  }

  Value *inFrame(IRBuilderBase &B, uint64_t Offset) {
    return B.CreateInBoundsPtrAdd(F.getArg(FrameParameter), B.getInt64(Offset));
  }

  void movePrivateVariables() {
    for (Instruction &I : make_early_inc_range(F.getEntryBlock()))
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && Variable->hasMetadata(PrivateMetadata)) {
        IRBuilder<> B(Variable);
        // A frame promises only its own alignment.
        Align Promised = std::min(Variable->getAlign(), Align(FrameAlignment));
        uint64_t Slack = Variable->getAlign().value() - Promised.value();
        Value *Address = inFrame(
            B, reserve(*Variable->getAllocationSize(DL) + Slack, Promised) +
                   Slack);
        if (Slack)
          Address = B.CreateIntrinsic(
              Intrinsic::ptrmask, {B.getPtrTy(), B.getInt64Ty()},
              {Address, B.getInt64(-Variable->getAlign().value())});
        Variable->replaceAllUsesWith(Address);
        Variable->eraseFromParent();
      }
  }

  /// The uses that can be reached from a resumption without passing through
  /// the definition.
  SmallVector<Use *> usesAcrossStops(Instruction &Definition) {
    SmallSetVector<BasicBlock *, 16> Live = liveInBlocks(Definition);
    SmallSetVector<BasicBlock *, 16> Resumed;
    Resumed.insert_range(make_filter_range(
        Live, [&](BasicBlock *Block) { return Resumes.contains(Block); }));
    for (size_t Next = 0; Next < Resumed.size(); ++Next)
      Resumed.insert_range(
          make_filter_range(successors(Resumed[Next]), [&](BasicBlock *Block) {
            return Live.contains(Block);
          }));

    SmallVector<Use *> Across;
    for (Use &U : Definition.uses())
      if (Resumed.contains(blockOfUse(U)))
        Across.push_back(&U);
    return Across;
  }

  /// Whether V follows from the launch and the gang's position within Budget.
  static bool canRecompute(Value *V, unsigned &Budget) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I || calledKind(I) == PrimitiveKind::Query)
      return true;
    bool Cheap =
        isa<CastInst, GetElementPtrInst, CmpInst, SelectInst, InsertElementInst,
            ShuffleVectorInst>(I) ||
        (isa<BinaryOperator>(I) && !I->isIntDivRem() &&
         I->getOpcode() != Instruction::FDiv) ||
        (isa<LoadInst>(I) && I->hasMetadata(LLVMContext::MD_invariant_load));
    if (!Cheap || Budget == 0)
      return false;
    --Budget;
    return all_of(I->operands(), [&](Value *Operand) {
      return canRecompute(Operand, Budget);
    });
  }

  static Value *recompute(IRBuilderBase &B, Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I)
      return V;
    Instruction *Copy = I->clone();
    for (Use &U : Copy->operands())
      U.set(recompute(B, U.get()));
    return B.Insert(Copy, I->getName());
  }

  static void replaceUses(ArrayRef<Use *> Uses,
                          function_ref<Value *(IRBuilderBase &)> Fetch) {
    // A phi must get one value from each block.
    DenseMap<BasicBlock *, Value *> AtEnds;
    for (Use *U : Uses) {
      bool InPhi = isa<PHINode>(U->getUser());
      IRBuilder<> B(InPhi ? blockOfUse(*U)->getTerminator()
                          : cast<Instruction>(U->getUser()));
      if (InPhi && !AtEnds.contains(blockOfUse(*U)))
        AtEnds[blockOfUse(*U)] = Fetch(B);
      U->set(InPhi ? AtEnds.at(blockOfUse(*U)) : Fetch(B));
    }
  }

  void keepInFrame(Instruction &I, ArrayRef<Use *> Uses) {
    uint64_t Bytes = DL.getTypeStoreSize(I.getType());
    Align Alignment(
        std::clamp<uint64_t>(PowerOf2Ceil(Bytes), 1, FrameAlignment));
    uint64_t Offset = reserve(Bytes, Alignment);
    IRBuilder<> AfterDefinition(&**I.getInsertionPointAfterDef());
    AfterDefinition.CreateAlignedStore(&I, inFrame(AfterDefinition, Offset),
                                       Alignment);
    replaceUses(Uses, [&](IRBuilderBase &B) {
      return B.CreateAlignedLoad(I.getType(), inFrame(B, Offset), Alignment,
                                 I.getName());
    });
  }

  void carryLiveValues() {
    SmallVector<std::pair<Instruction *, SmallVector<Use *>>> Recomputed, Kept;
    for (Instruction &I : instructions(F)) {
      SmallVector<Use *> Uses =
          isa<AllocaInst>(I) ? SmallVector<Use *>() : usesAcrossStops(I);
      unsigned Budget = RecomputeLimit;
      if (!Uses.empty())
        (canRecompute(&I, Budget) ? Recomputed : Kept)
            .emplace_back(&I, std::move(Uses));
    }
    // Recomputing goes first, while operands are still the original values.
    for (auto &[I, Uses] : Recomputed)
      replaceUses(Uses, [Original = I](IRBuilderBase &B) {
        return recompute(B, Original);
      });
    for (auto &[I, Uses] : Kept)
      keepInFrame(*I, Uses);
  }

  void connectStops() {
    BasicBlock *Start = &F.getEntryBlock(),
               *Entry =
                   BasicBlock::Create(F.getContext(), "dispatch", &F, Start);
    for (Instruction &I : make_early_inc_range(*Start))
      if (isa<AllocaInst>(I))
        I.moveBefore(*Entry, Entry->end());
    SmallVector<BasicBlock *> Starts(Result.Segments.size(), Start);
    for (Stop &S : Stops)
      if (S.EndsSegment)
        Starts[S.InSegment + 1] = S.Resume;

    IRBuilder<> B(Entry);
    SmallVector<SwitchInst *> ByCode;
    for (BasicBlock *SegmentStart : Starts) {
      B.SetInsertPoint(
          BasicBlock::Create(F.getContext(), "segment", &F, Start));
      ByCode.push_back(B.CreateSwitch(F.getArg(CodeParameter), SegmentStart));
    }
    B.SetInsertPoint(Entry);
    SwitchInst *BySegment =
        B.CreateSwitch(F.getArg(SegmentParameter), ByCode.front()->getParent());
    for (auto [Index, Switch] : drop_begin(enumerate(ByCode)))
      BySegment->addCase(B.getInt32(Index), Switch->getParent());

    for (Stop &S : Stops) {
      SwitchInst *Switch = ByCode[S.InSegment];
      ConstantInt *Code = B.getInt32(
          S.EndsSegment
              ? 0
              : ((Switch->getNumCases() + 1) << StopReasonBits) | S.Reason);
      if (!S.EndsSegment)
        Switch->addCase(Code, S.Resume);
      ReplaceInstWithInst(S.Before->getTerminator(),
                          ReturnInst::Create(F.getContext(), Code));
    }
  }

  Function &F;
  const DataLayout &DL;
  SmallVector<Stop> Stops;
  SmallPtrSet<BasicBlock *, 16> Resumes;
  Suspensions Result;
};

} // namespace

Function *createGangFunction(Function &Kernel) {
  IRBuilder<> B(Kernel.getContext());
  auto *Ty = FunctionType::get(
      B.getInt32Ty(),
      {B.getPtrTy(), B.getPtrTy(), B.getInt32Ty(), B.getInt32Ty()}, false);
  Function *F =
      Function::Create(Ty, Function::InternalLinkage,
                       Kernel.getName() + ".gang", Kernel.getParent());
  compileLike(*F, Kernel);
  F->addParamAttr(FrameParameter, Attribute::NoAlias);
  return F;
}

Suspensions splitAtSuspensions(Function &GangFunction, Optimizer &Passes) {
  // Through a loop's exit phi, a result is stored once and not in each turn.
  Passes.run(GangFunction,
             "instsimplify,adce,simplifycfg<no-speculate-blocks>,lcssa");
  return Splitter(GangFunction).run();
}

} // namespace gpucc
