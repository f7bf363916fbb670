// Chooses the vector form of each instruction, and writes that of arithmetic.
#include "vectorize/transform/Bases.h"
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Widen.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

bool isScalar(const Value *V) {
  return V->getType()->isIntOrPtrTy() || V->getType()->isFloatingPointTy();
}

/// Whether the instruction has a vector form, memory accesses aside.
bool isElementwise(const Instruction &I, const ShapeAnalysis &Shapes) {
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
                  Shapes.of(Argument).isUniform();
         });
}

Value *widenIntrinsic(GangWriter &Writer, IntrinsicInst &Call) {
  Intrinsic::ID Id = Call.getIntrinsicID();
  SmallVector<Type *> Overloads;
  if (isVectorIntrinsicWithOverloadTypeAtArg(Id, -1, nullptr))
    Overloads.push_back(Writer.vectorOf(Call.getType()));
  ValueList Arguments;
  for (auto [Index, Argument] : enumerate(Call.args())) {
    Arguments.push_back(isVectorIntrinsicWithScalarOpAtArg(Id, Index, nullptr)
                            ? Writer.base(Argument)
                            : Writer.vector(Argument));
    if (isVectorIntrinsicWithOverloadTypeAtArg(Id, static_cast<int>(Index),
                                               nullptr))
      Overloads.push_back(Arguments.back()->getType());
  }
  return Writer.B.CreateIntrinsic(Id, Overloads, Arguments);
}

WideValue widenVariable(GangWriter &Writer, AllocaInst &Variable) {
  uint64_t Stride = privateStride(Variable);
  AllocaInst *Copies =
      Writer.createPrivate(Stride * Writer.Lanes.width(), Variable.getAlign());
  ValueList Bases;
  for (unsigned Row = 0; Row < Writer.rowsOf(Writer.Shapes.of(&Variable));
       ++Row)
    Bases.push_back(Writer.B.CreatePtrAdd(
        Copies, Writer.B.getInt64(Stride * Writer.Lanes.Columns * Row)));
  return WideValue::ofBases(Bases);
}

WideValue locateThreads(GangWriter &Writer, CallInst &Call) {
  IRBuilderBase &B = Writer.B;
  Primitive P = calledPrimitive(&Call);
  unsigned Axis = P == Primitive::ThreadIdx ? axisOf(Call) : 0;
  Shape S = Writer.Shapes.of(&Call);
  Value *Column = S.Varying ? laneSteps(B.getInt32Ty(), 1, Writer.Lanes.Columns)
                            : B.getInt32(0);
  ValueList Result;
  for (unsigned Row = 0; Row < Writer.rowsOf(S); ++Row)
    Result.push_back(Writer.Lanes.locate(B, P, Axis, B.getInt32(Row), Column));
  return S.Varying ? WideValue::ofVectors(Result) : WideValue::ofBases(Result);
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
ValueList widenRegrouping(GangWriter &Writer, BitCastInst &Cast) {
  IRBuilderBase &B = Writer.B;
  Type *Whole =
      Writer.vectorOf(B.getIntNTy(Cast.getType()->getPrimitiveSizeInBits()));
  Value *Bits = Constant::getNullValue(Whole);
  for (auto [Index, Leaf] : enumerate(Writer.leaves(Cast.getOperand(0)))) {
    unsigned Size = Leaf->getType()->getScalarSizeInBits();
    Value *Piece = B.CreateBitCast(B.CreateFreeze(Leaf),
                                   Writer.vectorOf(B.getIntNTy(Size)));
    Bits =
        B.CreateOr(Bits, B.CreateShl(B.CreateZExt(Piece, Whole), Index * Size));
  }
  ValueList Result;
  for (auto [Index, Leaf] : enumerate(leafTypes(Cast.getType()))) {
    unsigned Size = Leaf->getScalarSizeInBits();
    Result.push_back(
        B.CreateBitCast(B.CreateTrunc(B.CreateLShr(Bits, Index * Size),
                                      Writer.vectorOf(B.getIntNTy(Size))),
                        Writer.vectorOf(Leaf)));
  }
  return Result;
}

/// Null unless I is the product of dp4a.
Value *widenDotProduct(GangWriter &Writer, Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call ||
      Call->getCalledOperand()->getName() != "__gpucc_native_dot_bytes" ||
      !isa<ConstantInt>(Call->getArgOperand(2)))
    return nullptr;
  IRBuilderBase &B = Writer.B;
  const unsigned Width = Writer.Lanes.width();
  const uint64_t Signs =
      cast<ConstantInt>(Call->getArgOperand(2))->getZExtValue();
  // Processors multiply 16-bit numbers and add neighbours in one instruction.
  auto Bytes = [&](unsigned Operand, unsigned Shift) {
    Value *AtTop = B.CreateShl(
        B.CreateBitCast(
            B.CreateFreeze(Writer.vector(Call->getArgOperand(Operand))),
            FixedVectorType::get(B.getInt16Ty(), 2 * Width)),
        Shift);
    return B.CreateSExt(Signs >> Operand & 1 ? B.CreateAShr(AtTop, 8)
                                             : B.CreateLShr(AtTop, 8),
                        FixedVectorType::get(B.getInt32Ty(), 2 * Width));
  };
  auto AddPairs = [&](unsigned Shift) {
    Value *Left = Bytes(0, Shift),
          *Products = B.CreateMul(Left, Bytes(1, Shift));
    Value *Even =
        B.CreateShuffleVector(Products, createStrideMask(0, 2, Width));
    return B.CreateFreeze(B.CreateAdd(
        Even, B.CreateShuffleVector(Products, createStrideMask(1, 2, Width))));
  };
  Value *Low = AddPairs(8);
  return B.CreateAdd(Low, AddPairs(0));
}

/// An operation on aggregates or short vectors, which mostly moves leaves.
ValueList widenComposite(GangWriter &Writer, Instruction &I) {
  auto Extract = [&](unsigned First) {
    return ValueList(ArrayRef(Writer.leaves(I.getOperand(0)))
                         .slice(First, leafTypes(I.getType()).size()));
  };
  auto Insert = [&](unsigned First) {
    ValueList Result = Writer.leaves(I.getOperand(0));
    copy(Writer.leaves(I.getOperand(1)), Result.begin() + First);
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
    return widenRegrouping(Writer, *Cast);
  if (auto *Checked = dyn_cast<WithOverflowInst>(&I)) {
    Value *Both = Writer.B.CreateBinaryIntrinsic(
        Checked->getIntrinsicID(), Writer.vector(Checked->getLHS()),
        Writer.vector(Checked->getRHS()));
    return {Writer.B.CreateExtractValue(Both, 0),
            Writer.B.CreateExtractValue(Both, 1)};
  }
  if (Value *Products = widenDotProduct(Writer, I))
    return {Products};
  return runByLane(Writer, I);
}

WideValue widen(GangWriter &Writer, Instruction &I) {
  using enum Primitive;
  Primitive P = calledPrimitive(&I);
  if (P == ThreadIdx || P == ThreadRank || P == LaneId)
    return locateThreads(Writer, cast<CallInst>(I));
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return widenVariable(Writer, *Variable);
  if (kindOf(P) == PrimitiveKind::WarpOperation)
    return widenWarpOperation(Writer, cast<CallInst>(I));
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return widenAtomicUpdate(Writer, *Update);
  bool OncePerGang = isa<FenceInst>(I) || P != None;
  if (OncePerGang || Writer.Lanes.width() == 1)
    return WideValue::ofBases({computeBase(Writer, I, 0)});
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return widenLoad(Writer, *Load);
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    widenStore(Writer, *Store);
    return {};
  }
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && Call->getIntrinsicID() == Intrinsic::prefetch) {
    widenPrefetch(Writer, *Call);
    return {};
  }
  if (hasGangForm(I)) {
    widenGangCall(Writer, cast<CallInst>(I));
    return {};
  }
  if (I.getType()->isVoidTy())
    return WideValue::ofVectors(runByLane(Writer, I));

  if (!Writer.Shapes.of(&I).Varying)
    return computeBases(Writer, I);
  if (Writer.Deferred.contains(&I))
    return {};
  return WideValue::ofVectors(isElementwise(I, Writer.Shapes)
                                  ? ValueList{widenOperation(Writer, I)}
                                  : widenComposite(Writer, I));
}

} // namespace

Value *widenOperation(GangWriter &Writer, Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return widenIntrinsic(Writer, *Call);
  if (dividesByVariable(I))
    return widenDivision(Writer, I);

  auto *Widened = cast<Instruction>(cloneWith(Writer.B, I, [&](Value *V) {
    bool MayStayScalar = isa<GetElementPtrInst>(I) ||
                         (isa<SelectInst>(I) && V->getType() != I.getType());
    return MayStayScalar && Writer.Shapes.of(V).isUniform() ? Writer.base(V)
                                                            : Writer.vector(V);
  }));
  Widened->mutateType(Writer.vectorOf(I.getType()));
  Widened->copyIRFlags(&I);
  return Widened;
}

void widenInstruction(GangWriter &Writer, Instruction &I) {
  WideValue Result = widen(Writer, I);
  if (!I.use_empty() && !Result.empty())
    Writer.define(I, Result);
}

} // namespace gpucc
