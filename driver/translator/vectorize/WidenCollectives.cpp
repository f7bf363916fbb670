// The operations in which lanes act together: warp operations become shuffles
// and masks, and atomic updates of one address become one update.
#include "lowering/FloatAtomics.h"
#include "lowering/MemorySpaces.h"
#include "vectorize/LaneLoop.h"
#include "vectorize/Widen.h"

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

Value *reduce(GangValues &G, Intrinsic::ID How, Value *Vector, Value *Lanes) {
  Value *Neutral = G.splat(
      getReductionIdentity(How, Vector->getType()->getScalarType(), {}));
  return G.B.CreateUnaryIntrinsic(How,
                                  G.B.CreateSelect(Lanes, Vector, Neutral));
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
Value *updateOnce(GangValues &G, AtomicRMWInst &Update, bool Local) {
  IRBuilderBase &B = G.B;
  Type *Ty = Update.getType();
  Value *Address = G.base(Update.getPointerOperand());
  if (Update.getOperation() == AtomicRMWInst::FAdd && !Local &&
      Update.getOrdering() == AtomicOrdering::Monotonic &&
      (Ty->isFloatTy() || Ty->isDoubleTy())) {
    auto Flush = [&](Value *X) {
      return Ty->isFloatTy() ? flushSubnormals(B, X) : X;
    };
    Value *Addends =
        B.CreateSelect(G.activeLanes(), Flush(G.vector(Update.getValOperand())),
                       G.splat(ConstantFP::getNegativeZero(Ty)));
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
  Value *Total = reduce(G, Kind->OfVector, G.vector(Update.getValOperand()),
                        G.activeLanes());
  if (Local)
    return updatePlainly(B, Update, Address, Total);
  return B.CreateAtomicRMW(Update.getOperation(), Address, Total,
                           Update.getAlign(), Update.getOrdering());
}

Value *asMask(GangValues &G, Value *LaneFlags) {
  return G.B.CreateZExt(G.bitsOf(LaneFlags), G.B.getInt64Ty());
}

/// A lane that is not there gives zero, as it does among fibers.
Parts widenShuffle(GangValues &G, CallInst &Call) {
  IRBuilderBase &B = G.B;
  Value *Values = B.CreateFreeze(G.vector(Call.getArgOperand(1)));
  Values = B.CreateSelect(G.activeLanes(), Values,
                          Constant::getNullValue(Values->getType()));
  if (G.Known.of(&Call).isUniform())
    return {B.CreateExtractElement(Values, G.base(Call.getArgOperand(2)))};
  Type *Ty = Values->getType();
  FunctionCallee Permute =
      Call.getModule()->getOrInsertFunction(PermuteFunction, Ty, Ty, Ty);
  CallInst *Result =
      B.CreateCall(Permute, {Values, G.vector(Call.getArgOperand(2))});
  Result->setDoesNotAccessMemory();
  Result->setDoesNotThrow();
  Result->addFnAttr(Attribute::WillReturn);
  return {Result};
}

Parts widenBallot(GangValues &G, CallInst &Call) {
  IRBuilderBase &B = G.B;
  Value *Votes =
      asMask(G, B.CreateLogicalAnd(G.activeLanes(),
                                   B.CreateFreeze(B.CreateIsNotNull(
                                       G.vector(Call.getArgOperand(1))))));
  Value *Members = Call.getArgOperand(0);
  return {G.Known.of(&Call).isUniform()
              ? B.CreateAnd(Votes, G.base(Members))
              : B.CreateAnd(G.splat(Votes), G.vector(Members))};
}

Parts widenMatch(GangValues &G, CallInst &Call) {
  IRBuilderBase &B = G.B;
  Value *Values = B.CreateFreeze(G.vector(Call.getArgOperand(1))),
        *Active = asMask(G, G.activeLanes());
  LaneLoop Lanes(G);
  Value *Equal =
      asMask(G, B.CreateICmpEQ(Values, G.splat(Lanes.element(Values))));
  return Lanes.finish(
      B.CreateAnd({Equal, Active, Lanes.operand(Call.getArgOperand(0))}));
}

Parts widenReduction(GangValues &G, CallInst &Call) {
  IRBuilderBase &B = G.B;
  auto Operation = static_cast<abi::WarpReduction>(
      cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue());
  Intrinsic::ID How = find_if(Reductions, [&](const Reduction &R) {
                        return R.OfWarp == Operation;
                      })->OfVector;
  Value *Values = G.vector(Call.getArgOperand(1));
  auto Among = [&](Value *Members) {
    Value *Flags =
        B.CreateBitCast(B.CreateTrunc(Members, B.getIntNTy(G.Lanes.width())),
                        G.vectorOf(B.getInt1Ty()));
    return reduce(G, How, Values, B.CreateAnd(Flags, G.activeLanes()));
  };
  if (G.Known.of(&Call).isUniform())
    return {Among(G.base(Call.getArgOperand(0)))};
  LaneLoop Lanes(G);
  return Lanes.finish(Among(Lanes.operand(Call.getArgOperand(0))));
}

} // namespace

Parts widenAtomicUpdate(GangValues &G, AtomicRMWInst &Update) {
  Value *Pointer = Update.getPointerOperand();
  bool Local = isBlockLocal(Pointer);
  if (G.Lanes.width() == 1)
    return {Local
                ? updatePlainly(G.B, Update, G.base(Pointer),
                                G.base(Update.getValOperand()))
                : cloneWith(G.B, Update, [&](Value *V) { return G.base(V); })};
  Value *Found =
      G.Known.of(Pointer).isUniform() ? updateOnce(G, Update, Local) : nullptr;
  if (Found && Update.use_empty())
    return {};
  if (!Found && !Local)
    return runByLane(G, Update);

  // What each lane would have found follows from replaying the updates aside.
  Value *Aside = Found ? G.createTemporary(Update.getType()) : nullptr;
  if (Aside)
    G.B.CreateStore(Found, Aside);
  LaneLoop Lanes(G);
  Value *Old =
      updatePlainly(G.B, Update, Aside ? Aside : Lanes.operand(Pointer),
                    Lanes.operand(Update.getValOperand()));
  return Lanes.finish(Update.use_empty() ? nullptr : Old);
}

Parts widenWarpOperation(GangValues &G, CallInst &Call) {
  switch (calledPrimitive(&Call)) {
  case Primitive::Shuffle:
    return widenShuffle(G, Call);
  case Primitive::Ballot:
    return widenBallot(G, Call);
  case Primitive::MatchAny:
    return widenMatch(G, Call);
  case Primitive::WarpReduce:
    return widenReduction(G, Call);
  case Primitive::ActiveMask:
    return {asMask(G, G.activeLanes())};
  default:
    // The lanes are in step already.
    return {};
  }
}

} // namespace gpucc
