// Chooses the vector form of each instruction, and writes that of arithmetic.
#include "vectorize/Guesses.h"
#include "vectorize/LaneLoop.h"
#include "vectorize/Widen.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

bool isScalar(const Value *V) {
  return V->getType()->isIntOrPtrTy() || V->getType()->isFloatingPointTy();
}

bool extendsSign(const Instruction &Extension) {
  return isa<SExtInst>(Extension) || Extension.hasNonNeg();
}

Value *widenIntrinsic(GangValues &G, IntrinsicInst &Call) {
  Intrinsic::ID Id = Call.getIntrinsicID();
  SmallVector<Type *> Overloads;
  if (isVectorIntrinsicWithOverloadTypeAtArg(Id, -1, nullptr))
    Overloads.push_back(G.vectorOf(Call.getType()));
  Parts Arguments;
  for (auto [Index, Argument] : enumerate(Call.args())) {
    Arguments.push_back(isVectorIntrinsicWithScalarOpAtArg(Id, Index, nullptr)
                            ? G.base(Argument)
                            : G.vector(Argument));
    if (isVectorIntrinsicWithOverloadTypeAtArg(Id, static_cast<int>(Index),
                                               nullptr))
      Overloads.push_back(Arguments.back()->getType());
  }
  return G.B.CreateIntrinsic(Id, Overloads, Arguments);
}

/// The base of a value that is not varying.
Value *computeBase(GangValues &G, Instruction &I, unsigned Row) {
  IRBuilderBase &B = G.B;
  auto Base = [&](Value *V) {
    return isa<Argument>(V) && G.Known.of(V).Varying
               ? describeThread(G, B.getInt32(0), B.getInt32(0))
               : G.base(V, Row);
  };
  Shape S = G.Known.of(&I);
  if (S.MakesGuess)
    return guessBase(G, I, Row);
  bool FromStrided =
      any_of(I.operands(), [&](Value *V) { return G.Known.of(V).Stride; });
  if (auto *Or = dyn_cast<PossiblyDisjointInst>(&I);
      Or && FromStrided && Or->isDisjoint())
    return B.CreateAdd(Base(I.getOperand(0)), Base(I.getOperand(1)));
  if (isa<SExtInst, ZExtInst>(I) && FromStrided) {
    // Lanes below an index's range are often inactive, as in `if (i > 0) a[i -
    // 1]`, so an unproven extension counts back from the row's highest value.
    Value *Narrow = Base(I.getOperand(0));
    int64_t Rise = S.ExtendsWrapping && S.Stride > 0
                       ? S.Stride * (G.Lanes.Columns - 1)
                       : 0;
    Value *Highest =
        B.CreateAdd(Narrow, ConstantInt::get(Narrow->getType(), Rise));
    return B.CreateSub(B.CreateIntCast(Highest, I.getType(), extendsSign(I)),
                       ConstantInt::get(I.getType(), Rise));
  }
  if (dividesByVariable(I) && S.PerRow)
    return B.CreateBinOp(static_cast<Instruction::BinaryOps>(I.getOpcode()),
                         Base(I.getOperand(0)),
                         G.inActiveRow(Row, Base(I.getOperand(1)),
                                       ConstantInt::get(I.getType(), 1)));
  auto *Copy = cast<Instruction>(cloneWith(B, I, Base));
  // The first column may be inactive or unused, so a flag need not hold for it.
  if (!FromStrided)
    Copy->copyIRFlags(&I);
  return Copy;
}

/// Appends whether a division's guess is right, and its vector.
void keepVector(GangValues &G, Instruction &I, Parts &Bases) {
  Value *Right = followsStride(G, I.getOperand(0));
  Right = G.B.CreateAnd(testGuess(G, I), Right);
  Parts Vector = G.choose(
      Right, /*Likely=*/true,
      [&] { return Parts{G.spread(Bases, G.Known.of(&I).Stride)}; },
      [&] { return Parts{widenOperation(G, I)}; });
  Bases.append({Right, Vector.front()});
}

Parts widenVariable(GangValues &G, AllocaInst &Variable) {
  uint64_t Stride = privateStride(Variable);
  AllocaInst *Copies =
      G.createPrivate(Stride * G.Lanes.width(), Variable.getAlign());
  Parts Bases;
  for (unsigned Row = 0; Row < G.rowsOf(G.Known.of(&Variable)); ++Row)
    Bases.push_back(
        G.B.CreatePtrAdd(Copies, G.B.getInt64(Stride * G.Lanes.Columns * Row)));
  return Bases;
}

Parts locateThreads(GangValues &G, CallInst &Call) {
  IRBuilderBase &B = G.B;
  Primitive P = calledPrimitive(&Call);
  unsigned Axis = P == Primitive::ThreadIdx ? axisOf(Call) : 0;
  Shape S = G.Known.of(&Call);
  Value *Column =
      S.Varying ? laneSteps(B.getInt32Ty(), 1, G.Lanes.Columns) : B.getInt32(0);
  Parts Result;
  for (unsigned Row = 0; Row < G.rowsOf(S); ++Row)
    Result.push_back(G.Lanes.locate(B, P, Axis, B.getInt32(Row), Column));
  return Result;
}

/// The position among an aggregate's leaves of the member at these indices.
unsigned firstLeaf(Type *Ty, ArrayRef<unsigned> Indices) {
  unsigned Position = 0;
  for (unsigned Index : Indices) {
    for (unsigned Earlier = 0; Earlier < Index; ++Earlier)
      Position +=
          leafTypes(GetElementPtrInst::getTypeAtIndex(Ty, uint64_t{Earlier}))
              .size();
    Ty = GetElementPtrInst::getTypeAtIndex(Ty, uint64_t{Index});
  }
  return Position;
}

/// Reinterprets a scalar as a short vector or the reverse, as the host's
/// calling convention does for small structures.
Parts widenRegrouping(GangValues &G, BitCastInst &Cast) {
  IRBuilderBase &B = G.B;
  Type *Whole =
      G.vectorOf(B.getIntNTy(Cast.getType()->getPrimitiveSizeInBits()));
  Value *Bits = Constant::getNullValue(Whole);
  for (auto [Index, Leaf] : enumerate(G.leaves(Cast.getOperand(0)))) {
    unsigned Size = Leaf->getType()->getScalarSizeInBits();
    Value *Piece =
        B.CreateBitCast(B.CreateFreeze(Leaf), G.vectorOf(B.getIntNTy(Size)));
    Bits =
        B.CreateOr(Bits, B.CreateShl(B.CreateZExt(Piece, Whole), Index * Size));
  }
  Parts Result;
  for (auto [Index, Leaf] : enumerate(leafTypes(Cast.getType()))) {
    unsigned Size = Leaf->getScalarSizeInBits();
    Result.push_back(
        B.CreateBitCast(B.CreateTrunc(B.CreateLShr(Bits, Index * Size),
                                      G.vectorOf(B.getIntNTy(Size))),
                        G.vectorOf(Leaf)));
  }
  return Result;
}

/// An operation on aggregates or short vectors, which mostly moves leaves.
Parts widenComposite(GangValues &G, Instruction &I) {
  auto Extract = [&](unsigned First) {
    return Parts(ArrayRef(G.leaves(I.getOperand(0)))
                     .slice(First, leafTypes(I.getType()).size()));
  };
  auto Insert = [&](unsigned First) {
    Parts Result = G.leaves(I.getOperand(0));
    copy(G.leaves(I.getOperand(1)), Result.begin() + First);
    return Result;
  };
  if (auto *Member = dyn_cast<ExtractValueInst>(&I))
    return Extract(firstLeaf(I.getOperand(0)->getType(), Member->getIndices()));
  if (auto *Member = dyn_cast<InsertValueInst>(&I))
    return Insert(firstLeaf(I.getType(), Member->getIndices()));
  if (isa<ExtractElementInst, InsertElementInst>(I))
    if (auto *Index =
            dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1)))
      return isa<ExtractElementInst>(I) ? Extract(Index->getZExtValue())
                                        : Insert(Index->getZExtValue());
  if (auto *Cast = dyn_cast<BitCastInst>(&I))
    return widenRegrouping(G, *Cast);
  if (auto *Checked = dyn_cast<WithOverflowInst>(&I)) {
    Value *Both = G.B.CreateBinaryIntrinsic(Checked->getIntrinsicID(),
                                            G.vector(Checked->getLHS()),
                                            G.vector(Checked->getRHS()));
    return {G.B.CreateExtractValue(Both, 0), G.B.CreateExtractValue(Both, 1)};
  }
  return runByLane(G, I);
}

Parts widen(GangValues &G, Instruction &I) {
  using enum Primitive;
  Primitive P = calledPrimitive(&I);
  if (P == ThreadIdx || P == ThreadRank || P == LaneId)
    return locateThreads(G, cast<CallInst>(I));
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return widenVariable(G, *Variable);
  if (kindOf(P) == PrimitiveKind::WarpOperation)
    return widenWarpOperation(G, cast<CallInst>(I));
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return widenAtomicUpdate(G, *Update);
  bool OncePerGang = isa<FenceInst>(I) || P != None;
  if (OncePerGang || G.Lanes.width() == 1)
    return {computeBase(G, I, 0)};
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return widenLoad(G, *Load);
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    widenStore(G, *Store);
    return {};
  }
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && Call->getIntrinsicID() == Intrinsic::prefetch) {
    widenPrefetch(G, *Call);
    return {};
  }
  if (hasGangForm(I)) {
    widenGangCall(G, cast<CallInst>(I));
    return {};
  }
  if (I.getType()->isVoidTy())
    return runByLane(G, I);

  if (Shape S = G.Known.of(&I); !S.Varying) {
    Parts Bases;
    for (unsigned Row = 0; Row < G.rowsOf(S); ++Row)
      Bases.push_back(computeBase(G, I, Row));
    if (G.keepsVector(&I))
      keepVector(G, I, Bases);
    return Bases;
  }
  if (G.isDeferred(&I))
    return {};
  return isElementwise(I, G.Known) ? Parts{widenOperation(G, I)}
                                   : widenComposite(G, I);
}

} // namespace

bool isElementwise(const Instruction &I, const Shapes &Known) {
  if (!isScalar(&I) || !all_of(I.operands(), isScalar))
    return false;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
               FreezeInst, GetElementPtrInst>(I) &&
           !(I.isIntDivRem() && I.getType()->getIntegerBitWidth() > 64);
  return isTriviallyVectorizable(Call->getIntrinsicID()) &&
         all_of(Call->args(), [&](const Use &Argument) {
           return !isVectorIntrinsicWithScalarOpAtArg(Call->getIntrinsicID(),
                                                      Argument.getOperandNo(),
                                                      nullptr) ||
                  Known.of(Argument).isUniform();
         });
}

Value *widenOperation(GangValues &G, Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return widenIntrinsic(G, *Call);
  if (dividesByVariable(I))
    return widenDivision(G, I);

  auto *Wide = cast<Instruction>(cloneWith(G.B, I, [&](Value *V) {
    bool MayStayScalar = isa<GetElementPtrInst>(I) ||
                         (isa<SelectInst>(I) && V->getType() != I.getType());
    return MayStayScalar && G.Known.of(V).isUniform() ? G.base(V) : G.vector(V);
  }));
  Wide->mutateType(G.vectorOf(I.getType()));
  Wide->copyIRFlags(&I);
  return Wide;
}

void widenInstruction(GangValues &G, Instruction &I) {
  Parts Result = widen(G, I);
  if (!I.use_empty() && !Result.empty())
    G.define(I, Result);
}

Value *followsStride(GangValues &G, Value *Speculative) {
  IRBuilderBase &B = G.B;
  Value *Holds = B.getTrue();
  SmallSetVector<Value *, 8> Expression;
  Expression.insert(Speculative);
  for (size_t Next = 0; Next < Expression.size(); ++Next) {
    Shape S = G.Known.of(Expression[Next]);
    if (!S.Speculative)
      continue;
    auto &I = *cast<Instruction>(Expression[Next]);
    if (G.keepsVector(&I)) {
      Holds = B.CreateAnd(G.isGuessRight(&I), Holds);
      continue;
    }
    Expression.insert_range(I.operands());
    if (S.MakesGuess) {
      Holds = B.CreateAnd(testGuess(G, I), Holds);
      if (auto *Compare = dyn_cast<ICmpInst>(I.getOperand(0));
          Compare && G.isDeferred(Compare))
        Expression.insert_range(Compare->operands());
    }
    if (!S.ExtendsWrapping)
      continue;
    // The base counts from the row's highest value, so test the lowest.
    unsigned NarrowBits = I.getOperand(0)->getType()->getIntegerBitWidth();
    Constant *Floor = ConstantInt::getSigned(
        I.getType(), extendsSign(I) ? minIntN(NarrowBits) : 0);
    for (unsigned Row = 0; Row < G.Lanes.Rows; ++Row) {
      Value *Column =
          ConstantInt::get(I.getType(), S.Stride > 0 ? 0 : G.Lanes.Columns - 1);
      // Inactive lanes often lie below zero, but hardly below INT_MIN.
      if (G.mask() && S.Stride > 0 && !extendsSign(I))
        Column = B.CreateZExtOrTrunc(
            B.CreateBinaryIntrinsic(Intrinsic::cttz,
                                    G.bitsOf(G.rowOf(G.mask(), Row)),
                                    B.getFalse()),
            I.getType());
      Value *Lowest = B.CreateAdd(
          G.base(&I, Row),
          B.CreateMul(Column, ConstantInt::getSigned(I.getType(), S.Stride)));
      Holds =
          B.CreateAnd(B.CreateFreeze(B.CreateICmpSGE(Lowest, Floor)), Holds);
    }
  }
  return Holds;
}

} // namespace gpucc
