// The operations in which lanes act together: warp operations become shuffles
// and masks, and atomic updates of one address become one update.
#include "lowering/FloatAtomics.h"
#include "lowering/MemorySpaces.h"
#include "vectorize/Marks.h"
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Widen.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace gpucc {
namespace {

struct Reduction {
  abi::WarpReduction OfWarp;
  AtomicRMWInst::BinOp OfAtomic;
  Intrinsic::ID OfVector;
};

using enum abi::WarpReduction;
constexpr Reduction Reductions[] = {
    {Add, AtomicRMWInst::Add, Intrinsic::vector_reduce_add},
    {Add, AtomicRMWInst::Sub, Intrinsic::vector_reduce_add},
    {SignedMin, AtomicRMWInst::Min, Intrinsic::vector_reduce_smin},
    {SignedMax, AtomicRMWInst::Max, Intrinsic::vector_reduce_smax},
    {UnsignedMin, AtomicRMWInst::UMin, Intrinsic::vector_reduce_umin},
    {UnsignedMax, AtomicRMWInst::UMax, Intrinsic::vector_reduce_umax},
    {And, AtomicRMWInst::And, Intrinsic::vector_reduce_and},
    {Or, AtomicRMWInst::Or, Intrinsic::vector_reduce_or},
    {Xor, AtomicRMWInst::Xor, Intrinsic::vector_reduce_xor},
};

Value *reduce(GangWriter &Writer, Intrinsic::ID How, Value *Vector,
              Value *Lanes) {
  Value *Neutral = Writer.splat(
      getReductionIdentity(How, Vector->getType()->getScalarType(), {}));
  return Writer.B.CreateUnaryIntrinsic(
      How, Writer.B.CreateSelect(Lanes, Vector, Neutral));
}

Value *updatePlainly(IRBuilderBase &B, AtomicRMWInst &Update, Value *Address,
                     Value *Operand) {
  Value *Old =
      B.CreateAlignedLoad(Update.getType(), Address, Update.getAlign());
  B.CreateAlignedStore(
      buildAtomicRMWValue(Update.getOperation(), B, Old, Operand), Address,
      Update.getAlign());
  return Old;
}

/// Applies all lanes' operands at once and returns the value found, if the
/// operation allows that.
Value *updateOnce(GangWriter &Writer, AtomicRMWInst &Update, bool Local) {
  IRBuilderBase &B = Writer.B;
  Type *Ty = Update.getType();
  Value *Address = Writer.base(Update.getPointerOperand());
  if (Update.getOperation() == AtomicRMWInst::FAdd && !Local &&
      Update.getOrdering() == AtomicOrdering::Monotonic &&
      (Ty->isFloatTy() || Ty->isDoubleTy())) {
    auto Flush = [&](Value *X) {
      return Ty->isFloatTy() ? flushSubnormals(B, X) : X;
    };
    Value *Addends = B.CreateSelect(
        Writer.activeLanes(), Flush(Writer.vector(Update.getValOperand())),
        Writer.splat(ConstantFP::getNegativeZero(Ty)));
    // In lane order, so the sum rounds as some order of single updates would.
    return emitAtomicUpdate(B, Ty, Address, [&](Value *Old) {
      return Flush(B.CreateFAddReduce(Flush(Old), Addends));
    });
  }
  const Reduction *Kind = find_if(Reductions, [&](const Reduction &R) {
    return R.OfAtomic == Update.getOperation();
  });
  if (Kind == std::end(Reductions))
    return nullptr;
  Value *Total =
      reduce(Writer, Kind->OfVector, Writer.vector(Update.getValOperand()),
             Writer.activeLanes());
  if (Local)
    return updatePlainly(B, Update, Address, Total);
  return B.CreateAtomicRMW(Update.getOperation(), Address, Total,
                           Update.getAlign(), Update.getOrdering());
}

Value *asMask(GangWriter &Writer, Value *LaneFlags) {
  return Writer.B.CreateZExt(Writer.bitsOf(LaneFlags), Writer.B.getInt64Ty());
}

/// A lane that is not there gives zero, as it does among fibers.
WideValue widenShuffle(GangWriter &Writer, CallInst &Call) {
  IRBuilderBase &B = Writer.B;
  Value *Values = B.CreateFreeze(Writer.vector(Call.getArgOperand(1)));
  Values = B.CreateSelect(Writer.activeLanes(), Values,
                          Constant::getNullValue(Values->getType()));
  if (Writer.Shapes.of(&Call).isUniform())
    return WideValue::ofBases(
        {B.CreateExtractElement(Values, Writer.base(Call.getArgOperand(2)))});
  Type *Ty = Values->getType();
  FunctionCallee Permute =
      Call.getModule()->getOrInsertFunction(PermuteFunction, Ty, Ty, Ty);
  CallInst *Result =
      B.CreateCall(Permute, {Values, Writer.vector(Call.getArgOperand(2))});
  Result->setDoesNotAccessMemory();
  Result->setDoesNotThrow();
  Result->addFnAttr(Attribute::WillReturn);
  return WideValue::ofVectors({Result});
}

WideValue widenBallot(GangWriter &Writer, CallInst &Call) {
  IRBuilderBase &B = Writer.B;
  Value *Votes = asMask(
      Writer, B.CreateLogicalAnd(Writer.activeLanes(),
                                 B.CreateFreeze(B.CreateIsNotNull(
                                     Writer.vector(Call.getArgOperand(1))))));
  Value *Members = Call.getArgOperand(0);
  if (Writer.Shapes.of(&Call).isUniform())
    return WideValue::ofBases({B.CreateAnd(Votes, Writer.base(Members))});
  Value *InEachLane = Writer.splat(Votes);
  return WideValue::ofVectors(
      {B.CreateAnd(InEachLane, Writer.vector(Members))});
}

WideValue widenMatch(GangWriter &Writer, CallInst &Call) {
  IRBuilderBase &B = Writer.B;
  Value *Values = B.CreateFreeze(Writer.vector(Call.getArgOperand(1))),
        *Active = asMask(Writer, Writer.activeLanes());
  LaneLoop Lanes(Writer);
  Value *Equal = asMask(
      Writer, B.CreateICmpEQ(Values, Writer.splat(Lanes.element(Values))));
  return WideValue::ofVectors(Lanes.finish(
      B.CreateAnd({Equal, Active, Lanes.operand(Call.getArgOperand(0))})));
}

WideValue widenReduction(GangWriter &Writer, CallInst &Call) {
  IRBuilderBase &B = Writer.B;
  auto Operation = static_cast<abi::WarpReduction>(
      cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue());
  Intrinsic::ID How = find_if(Reductions, [&](const Reduction &R) {
                        return R.OfWarp == Operation;
                      })->OfVector;
  Value *Values = Writer.vector(Call.getArgOperand(1));
  auto Among = [&](Value *Members) {
    Value *Flags = B.CreateBitCast(
        B.CreateTrunc(Members, B.getIntNTy(Writer.Lanes.width())),
        Writer.vectorOf(B.getInt1Ty()));
    return reduce(Writer, How, Values,
                  B.CreateAnd(Flags, Writer.activeLanes()));
  };
  if (Writer.Shapes.of(&Call).isUniform())
    return WideValue::ofBases({Among(Writer.base(Call.getArgOperand(0)))});
  LaneLoop Lanes(Writer);
  return WideValue::ofVectors(
      Lanes.finish(Among(Lanes.operand(Call.getArgOperand(0)))));
}

} // namespace

WideValue widenAtomicUpdate(GangWriter &Writer, AtomicRMWInst &Update) {
  Value *Pointer = Update.getPointerOperand();
  bool Local = isBlockLocal(Pointer);
  if (Writer.Lanes.width() == 1)
    return WideValue::ofBases(
        {Local ? updatePlainly(Writer.B, Update, Writer.base(Pointer),
                               Writer.base(Update.getValOperand()))
               : cloneWith(Writer.B, Update,
                           [&](Value *V) { return Writer.base(V); })});
  Value *Found = Writer.Shapes.of(Pointer).isUniform()
                     ? updateOnce(Writer, Update, Local)
                     : nullptr;
  if (Found && Update.use_empty())
    return {};
  if (!Found && !Local)
    return WideValue::ofVectors(runByLane(Writer, Update));

  // What each lane would have found follows from replaying the updates aside.
  Value *Aside = Found ? Writer.createTemporary(Update.getType()) : nullptr;
  if (Aside)
    Writer.B.CreateStore(Found, Aside);
  LaneLoop Lanes(Writer);
  Value *Old =
      updatePlainly(Writer.B, Update, Aside ? Aside : Lanes.operand(Pointer),
                    Lanes.operand(Update.getValOperand()));
  return WideValue::ofVectors(Lanes.finish(Update.use_empty() ? nullptr : Old));
}

WideValue widenWarpOperation(GangWriter &Writer, CallInst &Call) {
  switch (calledPrimitive(&Call)) {
  case Primitive::Shuffle:
    return widenShuffle(Writer, Call);
  case Primitive::Ballot:
    return widenBallot(Writer, Call);
  case Primitive::MatchAny:
    return widenMatch(Writer, Call);
  case Primitive::WarpReduce:
    return widenReduction(Writer, Call);
  case Primitive::ActiveMask:
    return WideValue::ofBases({asMask(Writer, Writer.activeLanes())});
  default:
    // The lanes are in lockstep already.
    return {};
  }
}

} // namespace gpucc
