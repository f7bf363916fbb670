// Warp operations become shuffles and masks.
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Permutes.h"
#include "vectorize/transform/Widen.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

using enum abi::WarpReduction;
constexpr std::pair<abi::WarpReduction, Intrinsic::ID> Reductions[] = {
    {Add, Intrinsic::vector_reduce_add},
    {SignedMin, Intrinsic::vector_reduce_smin},
    {SignedMax, Intrinsic::vector_reduce_smax},
    {UnsignedMin, Intrinsic::vector_reduce_umin},
    {UnsignedMax, Intrinsic::vector_reduce_umax},
    {And, Intrinsic::vector_reduce_and},
    {Or, Intrinsic::vector_reduce_or},
    {Xor, Intrinsic::vector_reduce_xor},
};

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
  return WideValue::ofVectors(
      {createPermute(B, Values, Writer.vector(Call.getArgOperand(2)))});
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
  Intrinsic::ID How = find_if(Reductions, [&](const auto &Row) {
                        return Row.first == Operation;
                      })->second;
  Value *Values = Writer.vector(Call.getArgOperand(1));
  auto Among = [&](Value *Members) {
    Value *Flags = B.CreateBitCast(
        B.CreateTrunc(Members, B.getIntNTy(Writer.Lanes.width())),
        Writer.vectorOf(B.getInt1Ty()));
    return reduceLanes(Writer, How, Values,
                       B.CreateAnd(Flags, Writer.activeLanes()));
  };
  if (Writer.Shapes.of(&Call).isUniform())
    return WideValue::ofBases({Among(Writer.base(Call.getArgOperand(0)))});
  LaneLoop Lanes(Writer);
  return WideValue::ofVectors(
      Lanes.finish(Among(Lanes.operand(Call.getArgOperand(0)))));
}

} // namespace

Value *reduceLanes(GangWriter &Writer, Intrinsic::ID How, Value *Vector,
                   Value *Lanes) {
  Value *Neutral = Writer.splat(
      getReductionIdentity(How, Vector->getType()->getScalarType(), {}));
  return Writer.B.CreateUnaryIntrinsic(
      How, Writer.B.CreateSelect(Lanes, Vector, Neutral));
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
  case Primitive::SyncWarp:
  case Primitive::StepWarp:
    // The lanes are in lockstep already.
    return {};
  default:
    return widenMatrixOperation(Writer, Call);
  }
}

} // namespace gpucc
