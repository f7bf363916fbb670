#include "vectorize/transform/Normalize.h"

#include "vectorize/Budget.h"
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/analysis/CodeSize.h"
#include "vectorize/analysis/Legality.h"
#include "vectorize/analysis/PrivateArrays.h"
#include "vectorize/transform/RewriteAddresses.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// Most structures are made of fields of this size.
constexpr uint64_t CommonUnit = 4;
constexpr uint64_t MostUnrolledUnits = 16;
/// A longer copy between other memory is quicker as a call for each lane.
constexpr uint64_t LongestExpandedCopy = 64;

template <class Kind> SmallVector<Kind *> collect(Function &F) {
  SmallVector<Kind *> Found;
  for (Instruction &I : instructions(F))
    if (auto *Match = dyn_cast<Kind>(&I))
      Found.push_back(Match);
  return Found;
}

void dropHints(Function &F) {
  for (IntrinsicInst *Call : collect<IntrinsicInst>(F))
    if (Call->isAssumeLikeIntrinsic() && Call->use_empty())
      Call->eraseFromParent();
}

void expandBulk(MemIntrinsic &Bulk, uint64_t Unit) {
  uint64_t Count = cast<ConstantInt>(Bulk.getLength())->getZExtValue() / Unit;
  IRBuilder<> B(&Bulk);
  Type *Ty = B.getIntNTy(Unit * 8);
  auto Read = [&](Value *Index) -> Value * {
    if (auto *Copy = dyn_cast<MemTransferInst>(&Bulk))
      return B.CreateAlignedLoad(
          Ty, B.CreateInBoundsGEP(Ty, Copy->getRawSource(), Index),
          commonAlignment(Copy->getSourceAlign().valueOrOne(), Unit));
    return B.CreateMul(
        B.CreateZExt(cast<MemSetInst>(Bulk).getValue(), Ty),
        ConstantInt::get(Ty, APInt::getSplat(Unit * 8, APInt(8, 1))));
  };
  auto Write = [&](Value *Index, Value *Data) {
    B.CreateAlignedStore(
        Data, B.CreateInBoundsGEP(Ty, Bulk.getRawDest(), Index),
        commonAlignment(Bulk.getDestAlign().valueOrOne(), Unit));
  };
  if (Count > MostUnrolledUnits) {
    auto [Body, Index] =
        SplitBlockAndInsertSimpleForLoop(B.getInt64(Count), Bulk.getIterator());
    B.SetInsertPoint(Body);
    Write(Index, Read(Index));
  } else {
    // All loads first, so that the stores form one group.
    SmallVector<Value *> Data;
    for (uint64_t Index = 0; Index < Count; ++Index)
      Data.push_back(Read(B.getInt64(Index)));
    for (uint64_t Index = 0; Index < Count; ++Index)
      Write(B.getInt64(Index), Data[Index]);
  }
  Bulk.eraseFromParent();
}

void splitAccess(Instruction &Access, uint64_t Unit) {
  IRBuilder<> B(&Access);
  Type *Whole = B.getIntNTy(accessedBytes(Access) * 8),
       *Piece = B.getIntNTy(Unit * 8);
  bool Stores = isa<StoreInst>(Access);
  Value *Bits = Stores ? B.CreateBitOrPointerCast(Access.getOperand(0), Whole)
                       : Constant::getNullValue(Whole);
  for (uint64_t Offset = 0; Offset < accessedBytes(Access); Offset += Unit) {
    Value *Address = B.CreateInBoundsPtrAdd(getLoadStorePointerOperand(&Access),
                                            B.getInt64(Offset));
    if (Stores)
      B.CreateAlignedStore(B.CreateTrunc(B.CreateLShr(Bits, Offset * 8), Piece),
                           Address, Align(Unit));
    else
      Bits = B.CreateOr(
          B.CreateShl(
              B.CreateZExt(B.CreateAlignedLoad(Piece, Address, Align(Unit)),
                           Whole),
              Offset * 8),
          Bits);
  }
  if (!Stores)
    Access.replaceAllUsesWith(B.CreateBitOrPointerCast(Bits, Access.getType()));
  Access.eraseFromParent();
}

void unifyAccessSizes(AllocaInst &Variable) {
  std::optional<PrivateUses> Uses = findPrivateUses(Variable);
  if (!Uses)
    return;
  for (Instruction *Access : Uses->Accesses)
    if (auto *Bulk = dyn_cast<MemIntrinsic>(Access))
      expandBulk(*Bulk, Uses->Unit);
    else if (accessedBytes(*Access) > Uses->Unit)
      splitAccess(*Access, Uses->Unit);
}

void expandShortCopies(Function &F) {
  for (MemIntrinsic *Bulk : collect<MemIntrinsic>(F)) {
    auto *Length = dyn_cast<ConstantInt>(Bulk->getLength());
    if (!Length || Bulk->isVolatile() ||
        Length->getZExtValue() > LongestExpandedCopy)
      continue;
    uint64_t Unit = std::gcd(Length->getZExtValue(), CommonUnit);
    if (Length->getZExtValue() / Unit <= MostUnrolledUnits)
      expandBulk(*Bulk, Unit);
  }
}

/// LLVM loads two 32-bit fields as one integer, which is costly to take apart
/// in vectors.
void splitPairsOfWords(Function &F) {
  for (LoadInst *Load : collect<LoadInst>(F)) {
    auto IsWord = [](User *U) {
      return isa<TruncInst>(U) && U->getType()->isIntegerTy(32);
    };
    auto IsHighWord = [&](User *U) {
      return match(U, m_LShr(m_Specific(Load), m_SpecificInt(32))) &&
             all_of(U->users(), IsWord);
    };
    if (!Load->getType()->isIntegerTy(64) || !Load->isSimple() ||
        !all_of(Load->users(),
                [&](User *U) { return IsWord(U) || IsHighWord(U); }))
      continue;
    IRBuilder<> B(Load);
    auto WordAt = [&](uint64_t Offset) {
      LoadInst *Word = B.CreateAlignedLoad(
          B.getInt32Ty(),
          Offset ? B.CreatePtrAdd(Load->getPointerOperand(), B.getInt64(Offset))
                 : Load->getPointerOperand(),
          commonAlignment(Load->getAlign(), Offset));
      Word->copyMetadata(*Load, LLVMContext::MD_invariant_load);
      return Word;
    };
    Value *Low = WordAt(0), *High = WordAt(sizeof(uint32_t));
    for (User *U : Load->users())
      if (IsWord(U))
        U->replaceAllUsesWith(Low);
      else
        for (User *Word : U->users())
          Word->replaceAllUsesWith(High);
  }
}

/// Rewrites `p += step` as `start + offset`, so that the loop carries a uniform
/// offset whatever the start's shape.
void rebaseInduction(PHINode &Phi, const Loop &L) {
  Value *Start = Phi.getIncomingValueForBlock(L.getLoopPreheader());
  auto *Next =
      dyn_cast<Instruction>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  if (!Next || isa<Constant>(Start))
    return;
  IRBuilder<> B(Next);
  Value *Step = nullptr;
  if (auto *Advance = dyn_cast<GetElementPtrInst>(Next);
      Advance && Advance->getPointerOperand() == &Phi)
    Step = emitGEPOffset(&B, Phi.getDataLayout(), Advance);
  else if (!Phi.getType()->isIntegerTy(64) ||
           !match(Next, m_c_Add(m_Specific(&Phi), m_Value(Step))))
    return;
  auto FromStart = [&](Value *Offset) {
    return Phi.getType()->isPointerTy() ? B.CreatePtrAdd(Start, Offset)
                                        : B.CreateAdd(Start, Offset);
  };

  PHINode *Offset = PHINode::Create(
      B.getInt64Ty(), 2, Phi.getName() + ".offset", Phi.getIterator());
  Value *NextOffset = B.CreateAdd(Offset, Step);
  Offset->addIncoming(B.getInt64(0), L.getLoopPreheader());
  Offset->addIncoming(NextOffset, L.getLoopLatch());
  Next->replaceAllUsesWith(FromStart(NextOffset));
  B.SetInsertPoint(L.getHeader()->getFirstInsertionPt());
  Phi.replaceAllUsesWith(FromStart(Offset));
}

/// Against overflow, loops step by `i = i < end - step ? i + step : end`. They
/// go on only in the first case, so the counter keeps its stride.
void unclampCounter(PHINode &Phi, const Loop &L) {
  BasicBlock *Latch = L.getLoopLatch();
  Value *Next = Phi.getIncomingValueForBlock(Latch), *Bound = nullptr;
  auto *Choice = dyn_cast<SelectInst>(Next);
  BasicBlock *IfTrue = nullptr, *IfFalse = nullptr;
  CmpPredicate Test;
  if (!Choice ||
      !match(Latch->getTerminator(),
             m_Br(m_c_ICmp(Test, m_Specific(Next), m_Value(Bound)), IfTrue,
                  IfFalse)) ||
      CmpInst::isTrueWhenEqual(Test) == (IfTrue == L.getHeader()))
    return;
  for (unsigned Side : {1, 2})
    if (Choice->getOperand(Side) == Bound)
      Phi.setIncomingValueForBlock(Latch, Choice->getOperand(3 - Side));
}

void rebaseInductions(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  for (Loop *L : Loops.getLoopsInPreorder())
    if (L->isLoopSimplifyForm())
      for (PHINode *Phi :
           SmallVector<PHINode *>(make_pointer_range(L->getHeader()->phis()))) {
        unclampCounter(*Phi, *L);
        rebaseInduction(*Phi, *L);
      }
}

bool isIrreducible(Function &F) {
  DominatorTree Dominators(F);
  ReversePostOrderTraversal<Function *> Order(&F);
  return containsIrreducibleCFG<BasicBlock *>(Order, LoopInfo(Dominators));
}

void normalizeInstructions(Function &F, Optimizer &Passes) {
  dropHints(F);
  Passes.run(F, "scalarizer<load-store>");
  splitPairsOfWords(F);
  Passes.run(F, "dce");
  for (AllocaInst *Variable : collect<AllocaInst>(F))
    unifyAccessSizes(*Variable);
  expandShortCopies(F);
  restoreExtensions(F);
  Passes.run(F, "loop-simplify");
  rebaseInductions(F);
  Passes.run(F, "early-cse<memssa>");
  relateAddresses(F);
  Passes.run(F, "adce");
  spellOutClamps(F);
}

} // namespace

void normalizeControlFlow(Function &F, Optimizer &Passes) {
  Passes.run(F, "lower-switch,unreachableblockelim");
  for (UnreachableInst *End : collect<UnreachableInst>(F))
    ReplaceInstWithInst(End, ReturnInst::Create(F.getContext()));
  // LLVM's pass loses incoming values of phis in nested cycles.
  if (isIrreducible(F))
    Passes.run(F, "reg2mem,fix-irreducible,mem2reg");
  Passes.run(F,
             "mergereturn,loop-simplify,unify-loop-exits,loop-simplify,lcssa");
}

void normalizeKernel(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &Record) {
    normalizeInstructions(F, Passes);
    normalizeControlFlow(F, Passes);
    if (std::optional<Obstacle> Found = findEndlessLoop(F))
      Record.Refusal = Found->str();
    else if (F.getInstructionCount() > budget::KernelInstructions)
      Record.exceed(budget::KernelInstructions, "instructions");
    else if (exceedsLiveValues(F, budget::LiveValues))
      Record.exceed(budget::LiveValues,
                    "live values, summed over basic blocks");
  });
}

} // namespace gpucc
