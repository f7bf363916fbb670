#include "vectorize/transform/LaneLoop.h"

#include "vectorize/Marks.h"

using namespace llvm;

namespace gpucc {
namespace {

/// A short body takes less time than the loop around it.
constexpr unsigned LongestUnrolledBody = 24, UnrolledLanes = 8;

/// A long double is padded in an array, but not in a vector.
Value *elementAddress(GangWriter &Writer, Type *Element, Value *Vector,
                      Value *Lane) {
  Type *Packed =
      ArrayType::get(Writer.B.getInt8Ty(), Writer.DL.getTypeStoreSize(Element));
  return Writer.B.CreateInBoundsGEP(
      Packed, Vector, Writer.B.CreateZExt(Lane, Writer.B.getInt64Ty()));
}

} // namespace

Type *storageFor(Type *Element) {
  if (!Element->isIntegerTy())
    return Element;
  return Type::getIntNTy(
      Element->getContext(),
      std::max<uint64_t>(8, PowerOf2Ceil(Element->getIntegerBitWidth())));
}

Value *resizeElements(IRBuilderBase &B, Value *V, Type *Element) {
  return Element->isIntegerTy()
             ? B.CreateZExtOrTrunc(V, V->getType()->getWithNewType(Element))
             : V;
}

Value *describeThread(GangWriter &Writer, Value *Row, Value *Column) {
  IRBuilderBase &B = Writer.B;
  Value *Thread =
      Writer.createTemporary(ArrayType::get(B.getInt8Ty(), sizeof(abi::Thread)),
                             Align::Of<abi::Thread>());
  auto Set = [&](size_t Offset, Value *Field) {
    B.CreateStore(Field, B.CreatePtrAdd(Thread, B.getInt64(Offset)));
  };
  Set(offsetof(abi::Thread, InBlock),
      createPrimitive(B, Primitive::BlockRecord, B.getPtrTy()));
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Set(offsetof(abi::Thread, ThreadIdx) + Axis * sizeof(uint32_t),
        Writer.Lanes.locate(B, Primitive::ThreadIdx, Axis, Row, Column));
  Set(offsetof(abi::Thread, Rank),
      Writer.Lanes.locate(B, Primitive::ThreadRank, 0, Row, Column));
  Set(offsetof(abi::Thread, BlockIdxX),
      createAxisQuery(B, Primitive::BlockIdx, 0));
  return Thread;
}

void LaneValues::selectLane(Value *Number) {
  Lane = Number;
  bool OneRow = Writer.Lanes.Rows == 1;
  Row = OneRow ? B.getInt32(0)
               : B.CreateLShr(Lane, Log2_32(Writer.Lanes.Columns));
  Column = OneRow ? Lane : B.CreateAnd(Lane, Writer.Lanes.Columns - 1);
  Operands.clear();
}

Value *LaneValues::element(Value *Vector, Value *Index) {
  Type *Element = Vector->getType()->getScalarType(),
       *Stored = storageFor(Element);
  Value *&Copy = Copies[Vector];
  if (!Copy) {
    Copy = Writer.createTemporary(Vector->getType()->getWithNewType(Stored));
    IRBuilderBase::InsertPointGuard InLane(B);
    if (Start)
      B.SetInsertPoint(Start);
    B.CreateAlignedStore(resizeElements(B, Vector, Stored), Copy, Align(32));
  }
  LoadInst *Load = B.CreateAlignedLoad(
      Stored, elementAddress(Writer, Stored, Copy, Index), Align(1));
  // It would become an extraction, which costs more than a load.
  return resizeElements(
      B, isa<Constant>(Index) ? exemptFromOptimization(Load) : Load, Element);
}

Value *LaneValues::operand(Value *V) {
  if (!Operands.contains(V)) {
    Value *Result = compute(V);
    Operands[V] = Result;
  }
  return Operands.at(V);
}

ValueList LaneValues::prepare(Value *V, function_ref<ValueList()> Write) {
  if (!Vectors.contains(V)) {
    IRBuilderBase::InsertPointGuard InLane(B);
    if (Start)
      B.SetInsertPoint(Start);
    Vectors[V] = Write();
  }
  return Vectors.at(V);
}

Value *LaneValues::baseOfRow(Value *V) {
  unsigned Rows = Writer.rowsOf(Writer.Shapes.of(V));
  if (auto *Fixed = dyn_cast<ConstantInt>(Row))
    return Writer.base(V, Fixed->getZExtValue());
  if (Rows > 2 && V->getType()->isIntOrPtrTy()) {
    ValueList Bases =
        prepare(V, [&] { return ValueList{Writer.basesByRow(V)}; });
    return element(Bases.front(), Row);
  }
  Value *Base = Writer.base(V);
  for (unsigned Other = 1; Other < Rows; ++Other)
    Base = B.CreateSelect(B.CreateICmpEQ(Row, B.getInt32(Other)),
                          Writer.base(V, Other), Base);
  return Base;
}

Value *LaneValues::compute(Value *V) {
  Shape S = Writer.Shapes.of(V);
  if (isThreadParameter(V))
    return describeThread(Writer, Row, Column);
  if (Writer.Deferred.contains(V))
    return cloneWith(B, *cast<Instruction>(V),
                     [&](Value *Operand) { return operand(Operand); });
  if (S.isExact()) {
    Value *Base = baseOfRow(V);
    if (!S.Stride)
      return Base;
    Value *Offset =
        B.CreateMul(B.CreateZExt(Column, B.getInt64Ty()), B.getInt64(S.Stride));
    return V->getType()->isPointerTy()
               ? B.CreatePtrAdd(Base, Offset)
               : B.CreateAdd(Base, B.CreateTrunc(Offset, V->getType()));
  }

  ValueList Leaves = prepare(V, [&] { return Writer.leaves(V); });
  for (Value *&Leaf : Leaves)
    Leaf = element(Leaf);
  ArrayRef<Value *> Remaining = Leaves;
  return unflatten(B, V->getType(), Remaining);
}

LaneLoop::LaneLoop(GangWriter &Writer) : LaneValues(Writer) {
  Value *First = Writer.mask() ? Writer.bitsOf(Writer.mask()) : B.getInt32(0);
  BasicBlock *Body = Writer.createBlock("lane");
  Start = B.CreateBr(Body);
  B.SetInsertPoint(Body);
  Progress = B.CreatePHI(First->getType(), 2);
  Progress->addIncoming(First, Start->getParent());
  selectLane(Writer.mask() ? B.CreateZExtOrTrunc(
                                 B.CreateBinaryIntrinsic(Intrinsic::cttz,
                                                         Progress, B.getTrue()),
                                 B.getInt32Ty())
                           : Progress);
}

ValueList LaneLoop::finish(Value *Result) {
  SmallVector<std::pair<AllocaInst *, Type *>> Collected;
  for (Value *Leaf : Result && !Result->getType()->isVoidTy()
                         ? flatten(B, Result)
                         : ValueList()) {
    Type *Stored = storageFor(Leaf->getType());
    AllocaInst *Vector = Writer.createTemporary(Writer.vectorOf(Stored));
    B.CreateAlignedStore(resizeElements(B, Leaf, Stored),
                         elementAddress(Writer, Stored, Vector, Lane),
                         Align(1));
    Collected.emplace_back(Vector, Leaf->getType());
  }

  Constant *One = ConstantInt::get(Progress->getType(), 1);
  Value *Next = Writer.mask()
                    ? B.CreateAnd(Progress, B.CreateSub(Progress, One))
                    : B.CreateNUWAdd(Progress, One);
  Progress->addIncoming(Next, B.GetInsertBlock());
  BasicBlock *After = Writer.createBlock("lanes.done");
  Constant *End = ConstantInt::get(Next->getType(),
                                   Writer.mask() ? 0 : Writer.Lanes.width());
  BranchInst *Latch =
      B.CreateCondBr(B.CreateICmpEQ(Next, End), After, Progress->getParent());
  bool Unrolls = !Writer.mask() && !Writer.isCold() &&
                 Progress->getParent()->size() <= LongestUnrolledBody;
  MDNode *Copies = MDNode::get(
      B.getContext(),
      {MDString::get(B.getContext(), "llvm.loop.unroll.count"),
       ConstantAsMetadata::get(B.getInt32(Unrolls ? UnrolledLanes : 1))});
  Latch->setMetadata(
      LLVMContext::MD_loop,
      makePostTransformationMetadata(B.getContext(), nullptr, {}, Copies));
  B.SetInsertPoint(After);

  ValueList Results;
  for (auto [Vector, Element] : Collected)
    Results.push_back(
        resizeElements(B,
                       B.CreateAlignedLoad(Vector->getAllocatedType(), Vector,
                                           Vector->getAlign()),
                       Element));
  return Results;
}

ValueList runByLane(GangWriter &Writer, Instruction &I) {
  LaneLoop Lanes(Writer);
  Value *Result =
      cloneWith(Writer.B, I, [&](Value *V) { return Lanes.operand(V); });
  return Lanes.finish(I.use_empty() ? nullptr : Result);
}

} // namespace gpucc
