#include "vectorize/Gang.h"

using namespace llvm;

namespace gpucc {
namespace {

Value *like(IRBuilderBase &B, Value *Scalar, Value *Model) {
  auto *Ty = dyn_cast<VectorType>(Model->getType());
  return Ty && !Scalar->getType()->isVectorTy()
             ? B.CreateVectorSplat(Ty->getElementCount(), Scalar)
             : Scalar;
}

/// Major * Size + Minor, which cannot overflow for positions in a block.
Value *position(IRBuilderBase &B, Value *Major, Value *Size, Value *Minor) {
  return B.CreateAdd(like(B, B.CreateMul(Major, Size, "", true, true), Minor),
                     Minor, "", true, true);
}

} // namespace

Value *createAxisQuery(IRBuilderBase &B, Primitive Query, unsigned Axis) {
  return createPrimitive(B, Query, B.getInt32Ty(), B.getInt32(Axis));
}

Constant *laneSteps(Type *Element, int64_t Step, unsigned Count,
                    unsigned Times) {
  SmallVector<Constant *> Elements;
  for (unsigned Lane = 0; Lane < Count * Times; ++Lane)
    Elements.push_back(
        ConstantInt::get(Element, static_cast<uint64_t>(Step) * (Lane % Count),
                         true, /*ImplicitTrunc=*/true));
  return ConstantVector::get(Elements);
}

Value *Gang::locate(IRBuilderBase &B, Primitive Query, unsigned Axis,
                    Value *Row, Value *Column) const {
  auto Index = [&](unsigned Along) {
    return createAxisQuery(B, Primitive::GangIdx, Along);
  };
  auto Extent = [&](unsigned Along) {
    return createAxisQuery(B, Primitive::BlockDim, Along);
  };
  auto Thread = [&](unsigned Along) {
    return locate(B, Primitive::ThreadIdx, Along, Row, Column);
  };
  Value *Lane = position(B, Row, B.getInt32(Columns), Column);
  if (Query == Primitive::LaneId)
    return Lane;
  if (Query == Primitive::ThreadRank &&
      (IsWarp || Arrangement == Layout::ByRank))
    return position(B, Index(GangNumberAxis), B.getInt32(width()), Lane);
  if (Query == Primitive::ThreadRank)
    return position(B, position(B, Thread(2), Extent(1), Thread(1)), Extent(0),
                    Thread(0));

  if (Arrangement == Layout::ByRank) {
    Value *Rest = locate(B, Primitive::ThreadRank, 0, Row, Column);
    for (unsigned Faster = 0; Faster < Axis; ++Faster)
      Rest = B.CreateUDiv(Rest, like(B, Extent(Faster), Rest));
    return Axis == 2 ? Rest : B.CreateURem(Rest, like(B, Extent(Axis), Rest));
  }
  bool Stacked = Arrangement == Layout::RowsAlongY;
  Axis = mapAxis(Axis);
  if (Axis == 0)
    return position(B, Index(0), B.getInt32(extentX()),
                    Stacked ? Column : Lane);
  return Axis == 1 && Stacked ? position(B, Index(1), B.getInt32(Rows), Row)
                              : Index(Axis);
}

Value *Gang::presentLanes(IRBuilderBase &B) const {
  assert(Rows == 1);
  Value *Count = createAxisQuery(B, Primitive::BlockDim, mapAxis(0));
  for (unsigned Axis = 1; Arrangement == Layout::ByRank && Axis < 3; ++Axis)
    Count = B.CreateMul(Count, createAxisQuery(B, Primitive::BlockDim, Axis));
  Value *Lanes =
      position(B, createAxisQuery(B, Primitive::GangIdx, 0),
               B.getInt32(Columns), laneSteps(B.getInt32Ty(), 1, Columns));
  return B.CreateICmpSLT(Lanes, like(B, Count, Lanes));
}

} // namespace gpucc
