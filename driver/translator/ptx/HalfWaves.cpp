#include "HalfWaves.h"

#include "lowering/Primitives.h"
#include "support/Diagnostics.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc::ptx {

static constexpr unsigned Lanes = 32;

static bool usesMatrices(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || !Call->isInlineAsm())
    return false;
  StringRef Text = cast<InlineAsm>(Call->getCalledOperand())->getAsmString();
  return Text.contains("mma.") || Text.contains("matrix.");
}

static void confine(CallInst &Call, Primitive Which) {
  using enum Primitive;
  IRBuilder<> B(&Call);
  auto FirstLane = [&](Type *As) {
    return B.CreateZExt(
        B.CreateAnd(createPrimitive(B, LaneId, B.getInt32Ty()), Lanes), As);
  };
  if (is_contained({Shuffle, Ballot, MatchAny, WarpReduce, SyncWarp}, Which))
    Call.setArgOperand(
        0, B.CreateShl(Call.getArgOperand(0), FirstLane(B.getInt64Ty())));
  if (Which == Shuffle)
    Call.setArgOperand(
        2, B.CreateOr(Call.getArgOperand(2), FirstLane(B.getInt32Ty())));

  SmallVector<Use *> Uses(make_pointer_range(Call.uses()));
  B.SetInsertPoint(Call.getNextNode());
  Value *Result = &Call;
  if (Which == WarpSize)
    Result = B.getInt32(Lanes);
  else if (Which == LaneId)
    Result = B.CreateAnd(&Call, Lanes - 1);
  else if (is_contained({Ballot, MatchAny, ActiveMask}, Which))
    Result = B.CreateAnd(B.CreateLShr(&Call, FirstLane(B.getInt64Ty())),
                         maskTrailingOnes<uint64_t>(Lanes));
  for (Use *Each : Uses)
    Each->set(Result);
}

HalfWaves::HalfWaves(Function &F, unsigned WarpSize)
    : Lowered(WarpSize > Lanes ? &F : nullptr) {
  if (!Lowered)
    return;
  for (Instruction &I : instructions(F))
    if (calledPrimitive(&I) != Primitive::None)
      OfWholeWave.insert(&I);
    else if (usesMatrices(I))
      reportError(I, "inline PTX: matrix instructions need a warp of 32 lanes, "
                     "but a wave has 64");
}

HalfWaves::~HalfWaves() {
  if (!Lowered)
    return;
  SmallVector<CallInst *> OfPtx;
  for (Instruction &I : instructions(*Lowered))
    if (calledPrimitive(&I) != Primitive::None && !OfWholeWave.contains(&I))
      OfPtx.push_back(cast<CallInst>(&I));
  for (CallInst *Call : OfPtx)
    confine(*Call, calledPrimitive(Call));
}

} // namespace gpucc::ptx
