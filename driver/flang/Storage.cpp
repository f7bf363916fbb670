// Gives variables with CUDA attributes their memory. Descriptors stay with the
// host, and launches pass copies of them.
#include "Steps.h"

#include "flang/Optimizer/Builder/CUFCommon.h"

using namespace mlir;

namespace gpucc::fortran {
namespace {

void replace(Operation *Op, ValueRange With) {
  Op->replaceAllUsesWith(With);
  Op->erase();
}

/// Describes the variable that the operation makes, but for its address.
template <class Allocation> Value describe(Emitter &B, Allocation Op) {
  SmallVector<Value> Extents;
  auto Given = Op.getShape().begin();
  if (auto Array = dyn_cast<fir::SequenceType>(Op.getInType()))
    for (int64_t Extent : Array.getShape())
      Extents.push_back(Extent == fir::SequenceType::getUnknownExtent()
                            ? B.convert(*Given++, B.getIndexType())
                            : B.index(Extent));
  return B.make<fir::EmboxOp>(
      fir::BoxType::get(Op.getInType()),
      B.createNullConstant(B.Here, Op.getType()),
      Extents.empty() ? Value() : B.make<fir::ShapeOp>(Extents), Value(),
      fir::characterWithDynamicLen(fir::unwrapSequenceType(Op.getInType()))
          ? ValueRange(Op.getTypeparams())
          : ValueRange());
}

void lower(cuf::AllocOp Op, bool OnDevice) {
  Emitter B(Op);
  const StringRef Name = Op.getBindcName().value_or("");
  if (OnDevice || holdsDescriptor(Op))
    return replace(Op, B.allocateLocal(B.Here, Op.getInType(),
                                       Op.getUniqName().value_or(""), Name,
                                       /*pinned=*/false,
                                       SmallVector<Value>(Op.getShape()),
                                       SmallVector<Value>(Op.getTypeparams())));
  Value Address = B.callWithPlace(AllocateLocal,
                                  {B.text(Name), B.descriptor(describe(B, Op)),
                                   B.int32(memoryOf(Op.getDataAttr()))},
                                  B.addressType());
  replace(Op, B.convert(Address, Op.getType()));
}

void lower(cuf::FreeOp Op, bool OnDevice) {
  Emitter B(Op);
  if (!OnDevice && !holdsDescriptor(Op.getDevptr()))
    B.call("__gpuccf_free_local", B.address(Op.getDevptr()));
  Op.erase();
}

void lower(cuf::AllocateOp Op, bool OnDevice) {
  Emitter B(Op);
  const Memory Where = OnDevice ? Memory::Host : memoryOf(Op.getDataAttr());
  Value Status =
      B.callWithPlace(Allocate,
                      {B.text(nameOf(Op.getBox())), B.address(Op.getBox()),
                       B.int32(Where), B.descriptor(Op.getSource()),
                       B.int32(Op.getHasStat()), B.descriptor(Op.getErrmsg())},
                      B.getI32Type());
  if (Value Pinned = Op.getPinned()) {
    Value Succeeded =
        B.make<arith::CmpIOp>(arith::CmpIPredicate::eq, Status, B.int32(0));
    B.createStoreWithConvert(B.Here, Succeeded, Pinned);
  }
  replace(Op, B.convert(Status, Op.getType()));
}

void lower(cuf::DeallocateOp Op, bool OnDevice) {
  Emitter B(Op);
  const Memory Where = OnDevice ? Memory::Host : memoryOf(Op.getDataAttr());
  Value Status =
      B.callWithPlace("__gpuccf_deallocate",
                      {B.address(Op.getBox()), B.int32(Where),
                       B.int32(Op.getHasStat()), B.descriptor(Op.getErrmsg())},
                      B.getI32Type());
  replace(Op, B.convert(Status, Op.getType()));
}

template <class Op> void lowerAll(func::FuncOp F) {
  F.walk([&](Op Each) {
    lower(Each, kindOf(F) || Each->template getParentOfType<cuf::KernelOp>());
  });
}

Value bytesOf(Emitter &B, Value Box) {
  const Type Index = B.getIndexType();
  Value Bytes = B.make<fir::BoxEleSizeOp>(Index, Box);
  for (unsigned Axis = 0; Axis < fir::getBoxRank(Box.getType()); ++Axis)
    Bytes = B.make<arith::MulIOp>(
        Bytes, B.make<fir::BoxDimsOp>(Index, Index, Index, Box, B.index(Axis))
                   .getExtent());
  return Bytes;
}

bool isAssumedSize(cuf::SharedMemoryOp Op) {
  return !Op.getShape().empty() &&
         Op.getShape().back().getDefiningOp<fir::AssumedSizeExtentOp>();
}

/// Automatic arrays follow each other, those with larger elements first, so
/// that all are aligned with no gaps. Arrays of assumed size all begin after
/// them.
void layOutDynamic(MutableArrayRef<cuf::SharedMemoryOp> Arrays) {
  Emitter B(Arrays.back()->getNextNode());
  // Only here are the sizes of all known.
  Operation *Last = B.make<fir::UndefOp>(B.getI8Type());
  B.setInsertionPoint(Last);
  fir::KindMapping Kinds = fir::getKindMapping(Last);
  llvm::sort(Arrays, [&](auto Left, auto Right) {
    auto Rank = [&](cuf::SharedMemoryOp Op) {
      constexpr int OfDerivedType = 6;
      const Type Element = fir::unwrapSequenceType(Op.getInType());
      return isAssumedSize(Op) ? 0
             : fir::isa_trivial(Element)
                 ? cuf::computeElementByteSize(B.Here, Element, Kinds)
                 : OfDerivedType;
    };
    return Rank(Left) == Rank(Right) ? Left->isBeforeInBlock(Right)
                                     : Rank(Left) > Rank(Right);
  });
  Value Offset = B.index(0);
  const Type Bytes = B.getRefType(B.getVarLenSeqTy(B.getI8Type()));
  for (cuf::SharedMemoryOp Op : Arrays) {
    Value Base = B.call(marker::DynamicShared,
                        B.text(Op.getBindcName().value_or("")), Bytes);
    Value Address = B.convert(
        B.make<fir::CoordinateOp>(B.addressType(), Base, Offset), Op.getType());
    if (!isAssumedSize(Op))
      Offset = B.make<arith::AddIOp>(Offset, bytesOf(B, describe(B, Op)));
    for (Operation *Declare : llvm::to_vector(Op->getUsers()))
      if (Declare->isBeforeInBlock(Last))
        Declare->moveBefore(Last);
    replace(Op, Address);
  }
  Last->erase();
}

} // namespace

void lowerAllocations(func::FuncOp F) {
  lowerAll<cuf::AllocOp>(F);
  lowerAll<cuf::FreeOp>(F);
  lowerAll<cuf::AllocateOp>(F);
  lowerAll<cuf::DeallocateOp>(F);
  F.walk([](cuf::SyncDescriptorOp Op) { Op.erase(); });
}

void lowerSharedVariables(func::FuncOp Device) {
  llvm::MapVector<Block *, SmallVector<cuf::SharedMemoryOp>> Dynamic;
  Device.walk([&](cuf::SharedMemoryOp Op) {
    if (fir::hasDynamicSize(Op.getInType()))
      return Dynamic[Op->getBlock()].push_back(Op);
    Emitter B(Op);
    Value Address = B.call(marker::Shared,
                           {B.text(Op.getBindcName().value_or("")),
                            B.address(B.make<fir::AllocaOp>(Op.getInType()))},
                           B.addressType());
    replace(Op, B.convert(Address, Op.getType()));
  });
  for (auto &[In, Arrays] : Dynamic)
    layOutDynamic(Arrays);
}

} // namespace gpucc::fortran
