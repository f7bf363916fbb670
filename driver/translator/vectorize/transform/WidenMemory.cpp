// Loads and stores. Global memory is never written for an inactive lane, which
// would race, nor read where that could fault. A block's own memory is padded
// and private to one OS thread, so there a blend does for a mask.
#include "lowering/MemorySpaces.h"
#include "vectorize/Marks.h"
#include "vectorize/transform/Bases.h"
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Widen.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

class MemoryAccess {
public:
  MemoryAccess(GangWriter &Writer, Instruction &Access)
      : Writer(Writer), B(Writer.B), Access(Access),
        Chosen(Writer.Planned.of(Access)),
        Pointer(getLoadStorePointerOperand(&Access)),
        Stored(isa<StoreInst>(Access) ? Access.getOperand(0) : nullptr),
        Element(getLoadStoreType(&Access)),
        Size(static_cast<int64_t>(accessedBytes(Access))),
        Alignment(std::min(getLoadStoreAlignment(&Access),
                           Align(PowerOf2Ceil(std::max<int64_t>(Size, 1))))),
        Address(Writer.Shapes.of(Pointer)), Local(isBlockLocal(Pointer)) {}

  WideValue widen() {
    if (Chosen.Strategy == AccessStrategy::Scalar &&
        Chosen.Guard == AccessGuard::None && !Stored)
      return WideValue::ofBases(loadUniform());
    return WideValue::ofVectors(followPlan());
  }

private:
  ValueList followPlan() {
    switch (Chosen.Strategy) {
    case AccessStrategy::Scalar:
      return Stored ? storeUniform() : underGuard([&] {
        return ValueList{Writer.spread(loadUniform(), 0)};
      });
    case AccessStrategy::Contiguous:
      if (Chosen.Guard == AccessGuard::Consecutive)
        return ifConsecutive();
      return underGuard([&] { return contiguous(bases(0), false); });
    case AccessStrategy::Reversed:
      return underGuard([&] {
        return contiguous(bases(Address.Stride * (Writer.Lanes.Columns - 1)),
                          true);
      });
    case AccessStrategy::Structures:
      return Stored ? storeField() : loadField();
    case AccessStrategy::Interleaved:
      return interleaved();
    case AccessStrategy::Transposed:
      widenLoadGroup(Writer, cast<LoadInst>(Access));
      return {};
    case AccessStrategy::LoneField:
    case AccessStrategy::Scattered:
      return scattered();
    case AccessStrategy::ByLane:
      return runByLane(Writer, Access);
    }
    llvm_unreachable("unknown strategy");
  }

  Value *guard() {
    return Chosen.Guard == AccessGuard::None ? B.getTrue()
                                             : writeGuard(Writer, Pointer);
  }

  ValueList bases(int64_t Offset) {
    ValueList Result;
    for (unsigned Row = 0; Row < Writer.rowsOf(Address); ++Row)
      Result.push_back(
          B.CreatePtrAdd(Writer.base(Pointer, Row), B.getInt64(Offset)));
    return Result;
  }

  Value *allActive() {
    return Writer.mask()
               ? B.CreateIsNull(B.CreateNot(Writer.bitsOf(Writer.mask())))
               : B.getTrue();
  }

  /// Where a row without active lanes may read and write instead.
  Value *sink(Type *Ty) {
    return Writer.createTemporary(Ty, std::max(Alignment, Align(32)));
  }

  ValueList underGuard(function_ref<ValueList()> Strided) {
    // Rows that read the same must stay one value when the two ways merge.
    bool RowsShare = !Stored && Chosen.Guard == AccessGuard::NoWrap &&
                     !Address.PerRow && !Writer.mask();
    auto Merged = [&](const ValueList &Result) {
      return RowsShare ? ValueList{Writer.rowOf(Result.front(), 0)} : Result;
    };
    ValueList Result = Writer.choose(
        guard(), /*Likely=*/true, [&] { return Merged(Strided()); },
        [&] { return Merged(ifGuardFails()); });
    return RowsShare ? ValueList{Writer.joinRows(Result)} : Result;
  }

  ValueList ifGuardFails() {
    if (Chosen.Guard != AccessGuard::Speculation)
      return runByLane(Writer, Access);
    return Chosen.Index ? ifConsecutive() : scattered();
  }

  ValueList loadUniform() {
    ValueList Rows;
    for (auto [Row, Base] : enumerate(bases(0))) {
      Value *Safe = Address.PerRow && Writer.mask()
                        ? Writer.inActiveRow(Row, Base, sink(Element))
                        : Base;
      Rows.push_back(cloneWith(B, Access, [&](Value *) { return Safe; }));
    }
    return Rows;
  }

  /// The last active lane's value wins, as it does among fibers.
  ValueList storeUniform() {
    bool SameValue = Writer.Shapes.of(Stored).isUniform();
    if (Address.PerRow || (!SameValue && !isVectorElement(Element)))
      return runByLane(Writer, Access);
    Value *Last = SameValue ? Writer.base(Stored) : nullptr;
    if (!Last) {
      Value *Bits = Writer.bitsOf(Writer.activeLanes());
      Value *Lane = B.CreateXor(
          B.CreateBinaryIntrinsic(Intrinsic::ctlz, Bits, B.getTrue()),
          Writer.Lanes.width() - 1);
      Last = B.CreateExtractElement(Writer.vector(Stored), Lane);
    }
    cloneWith(B, Access, [&](Value *V) {
      return V == Pointer ? Writer.base(Pointer) : Last;
    });
    return {};
  }

  /// One vector access. Returns what a load read.
  Value *transfer(Type *Ty, Value *At, Value *Data, Value *Mask) {
    if (Mask && !Local)
      return Data ? B.CreateMaskedStore(Data, At, Alignment, Mask)
                  : B.CreateMaskedLoad(Ty, At, Alignment, Mask,
                                       Constant::getNullValue(Ty));
    if (!Data)
      return B.CreateAlignedLoad(Ty, At, Alignment);
    if (Mask)
      Data = B.CreateSelect(Mask, Data, B.CreateAlignedLoad(Ty, At, Alignment));
    return B.CreateAlignedStore(Data, At, Alignment);
  }

  ValueList transferRows(const ValueList &Bases, bool Reversed, Value *Mask) {
    Type *RowType = FixedVectorType::get(Element, Writer.Lanes.Columns);
    auto InMemoryOrder = [&](Value *Row) {
      return Row && Reversed ? B.CreateVectorReverse(Row) : Row;
    };
    Value *Data = Stored ? Writer.vector(Stored) : nullptr;
    bool RowsShare = !Stored && Bases.size() == 1 && (!Mask || Local);
    ValueList Rows;
    for (unsigned Row = 0; Row < (RowsShare ? 1 : Writer.Lanes.Rows); ++Row) {
      Value *At = Bases[Bases.size() == 1 ? 0 : Row];
      if (Mask && Local && Bases.size() > 1)
        At = Writer.inActiveRow(Row, At, sink(RowType));
      Value *Result = transfer(
          RowType, At, InMemoryOrder(Data ? Writer.rowOf(Data, Row) : nullptr),
          InMemoryOrder(Mask ? Writer.rowOf(Mask, Row) : nullptr));
      if (!Stored)
        Rows.push_back(InMemoryOrder(Result));
    }
    return Stored ? ValueList() : ValueList{Writer.joinRows(Rows)};
  }

  /// Whether the bytes at each base lie in one page, so that none faults unless
  /// all do.
  Value *withinPages(const ValueList &Bases, uint64_t Bytes) {
    Value *Within = B.getTrue();
    for (Value *Base : Bases) {
      Value *Offset = B.CreateAnd(B.CreatePtrToInt(Base, B.getInt64Ty()),
                                  Writer.Cpu.SmallestPage - 1);
      Within =
          B.CreateAnd(B.CreateFreeze(B.CreateICmpULE(
                          Offset, B.getInt64(Writer.Cpu.SmallestPage - Bytes))),
                      Within);
    }
    return Within;
  }

  /// Reads more than the program does, unseen by the optimiser and sanitizers.
  Value *overread(Type *Ty, Value *At) {
    LoadInst *Load =
        exemptFromOptimization(B.CreateAlignedLoad(Ty, At, Alignment));
    Load->setNoSanitizeMetadata();
    return Load;
  }

  ValueList loadInactiveLanesToo(const ValueList &Bases, bool Reversed) {
    Type *RowType = FixedVectorType::get(Element, Writer.Lanes.Columns);
    ValueList Rows;
    for (auto [Row, Base] : enumerate(Bases)) {
      Value *Load =
          overread(RowType, Bases.size() == 1
                                ? Base
                                : Writer.inActiveRow(Row, Base, sink(RowType)));
      Rows.push_back(Reversed ? B.CreateVectorReverse(Load) : Load);
    }
    return {Writer.joinRows(Rows)};
  }

  ValueList contiguous(const ValueList &Bases, bool Reversed) {
    Type *RowType = FixedVectorType::get(Element, Writer.Lanes.Columns);
    bool CanMask = Stored
                       ? Writer.Target.isLegalMaskedStore(RowType, Alignment, 0)
                       : Writer.Target.isLegalMaskedLoad(RowType, Alignment, 0);
    if (Local || (CanMask && !Stored))
      return transferRows(Bases, Reversed, Writer.mask());
    if (!Stored && Writer.mask())
      return Writer.choose(
          withinPages(Bases, Size * Writer.Lanes.Columns), /*Likely=*/true,
          [&] { return loadInactiveLanesToo(Bases, Reversed); },
          [&] { return runByLane(Writer, Access); });
    // A masked store costs several plain ones, and the mask is often full.
    return Writer.choose(
        allActive(), /*Likely=*/false,
        [&] { return transferRows(Bases, Reversed, nullptr); },
        [&] {
          return CanMask ? transferRows(Bases, Reversed, Writer.mask())
                         : runByLane(Writer, Access);
        });
  }

  /// One field of each of a row's structures.
  Value *pickField(Value *Structures, unsigned Field, unsigned Fields) {
    unsigned Columns = Writer.Lanes.Columns;
    if (Size * Fields != sizeof(uint32_t))
      return B.CreateShuffleVector(Structures,
                                   createStrideMask(Field, Fields, Columns));
    Value *Words = B.CreateBitCast(
        Structures, FixedVectorType::get(B.getInt32Ty(), Columns));
    return B.CreateTrunc(B.CreateLShr(Words, Field * Size * 8),
                         FixedVectorType::get(B.getIntNTy(Size * 8), Columns));
  }

  /// Reads whole structures, as do the other fields, and picks out this one.
  ValueList loadField() {
    const FieldGroup &Group = Chosen.Fields;
    unsigned Fields = Group.Members.size(),
             Own = Group.Members.front() ? Group.Own : 0;
    Type *Whole = FixedVectorType::get(B.getIntNTy(Size * 8),
                                       Fields * Writer.Lanes.Columns);
    int64_t Start = -Size * Own;
    Value *Readable = B.CreateAnd(guard(), allActive());
    // Past the last lane's last field there may be nothing to read.
    bool Overreads =
        !Local && (!Group.Members.front() || !Group.Members.back());
    if (Overreads)
      Readable =
          B.CreateAnd(withinPages(bases(Start + Address.Stride *
                                                    (Writer.Lanes.Columns - 1)),
                                  Address.Stride),
                      Readable);

    return Writer.choose(
        Readable, /*Likely=*/!Writer.mask(),
        [&] {
          ValueList Rows;
          for (Value *Base : bases(Start))
            Rows.push_back(
                pickField(Overreads ? overread(Whole, Base)
                                    : transfer(Whole, Base, nullptr, nullptr),
                          Own, Fields));
          return ValueList{B.CreateBitOrPointerCast(Writer.joinRows(Rows),
                                                    Writer.vectorOf(Element))};
        },
        [&] { return Writer.mask() ? scattered() : ifGuardFails(); });
  }

  /// The last store of a group writes the structures for all.
  ValueList storeField() {
    const FieldGroup &Group = Chosen.Fields;
    if (any_of(Group.Members,
               [&](Instruction *Member) { return Access.comesBefore(Member); }))
      return {};

    return Writer.choose(
        B.CreateAnd(guard(), allActive()),
        /*Likely=*/!Writer.mask(),
        [&] {
          ValueList Bases = bases(-Size * Group.Own);
          for (unsigned Row = 0; Row < Writer.Lanes.Rows; ++Row) {
            ValueList Fields;
            for (Instruction *Member : Group.Members)
              Fields.push_back(
                  Writer.rowOf(B.CreateBitOrPointerCast(
                                   Writer.vector(Member->getOperand(0)),
                                   Writer.vectorOf(B.getIntNTy(Size * 8))),
                               Row));
            B.CreateAlignedStore(interleaveFields(B, Fields),
                                 Bases[Address.PerRow ? Row : 0], Alignment);
          }
          return ValueList();
        },
        [&] {
          LaneLoop Lanes(Writer);
          for (Instruction *Member : Group.Members)
            cloneWith(B, *Member, [&](Value *V) { return Lanes.operand(V); });
          return Lanes.finish();
        });
  }

  /// Where the first lane keeps the element that Logical points to.
  Value *inInterleavedArray(Value *Logical, Constant *LaneOffsets) {
    Value *Array = Writer.base(Writer.Shapes.Arrays.arrayOf(Pointer));
    Type *OffsetType = LaneOffsets->getType();
    Value *Start = B.CreatePtrToInt(
        OffsetType->isVectorTy() ? Writer.splat(Array) : Array, OffsetType);
    Value *Offset = B.CreateSub(B.CreatePtrToInt(Logical, OffsetType), Start);
    return B.CreatePtrAdd(
        Array,
        B.CreateAdd(B.CreateMul(Offset, ConstantInt::get(OffsetType,
                                                         Writer.Lanes.width())),
                    LaneOffsets));
  }

  ValueList interleaved() {
    Value *At = inInterleavedArray(Writer.base(Pointer), B.getInt64(0));
    Value *Result =
        transfer(Writer.vectorOf(Element), At,
                 Stored ? Writer.vector(Stored) : nullptr, Writer.mask());
    return Stored ? ValueList() : ValueList{Result};
  }

  /// The address of a lane, given that lane's varying index.
  Value *addressFrom(Value *V, unsigned Row, Value *Index, Value *OfLane) {
    if (V == Index)
      return OfLane;
    if (!Writer.Shapes.of(V).mayVary())
      return Writer.base(V, Row);
    return cloneWith(B, *cast<Instruction>(V), [&](Value *Operand) {
      return addressFrom(Operand, Row, Index, OfLane);
    });
  }

  ValueList ifConsecutive() {
    Value *Index = Chosen.Index,
          *Indices = B.CreateFreeze(Writer.vector(Index));
    Type *Ty = Index->getType();
    Value *InRange = B.getTrue();
    ValueList Bases, Starts;
    for (unsigned Row = 0; Row < Writer.Lanes.Rows; ++Row) {
      Value *First =
          B.CreateExtractElement(Indices, Row * Writer.Lanes.Columns);
      // Far from where an extension of either sign would wrap.
      Constant *Limit = ConstantInt::get(
          Ty, APInt::getSignedMaxValue(Ty->getIntegerBitWidth()) -
                  Writer.Lanes.Columns);
      InRange = B.CreateAnd(B.CreateICmpULT(First, Limit), InRange);
      Starts.push_back(B.CreateVectorSplat(Writer.Lanes.Columns, First));
      Bases.push_back(addressFrom(Pointer, Row, Index, First));
    }
    Value *Expected =
        B.CreateAdd(Writer.joinRows(Starts),
                    laneSteps(Ty, 1, Writer.Lanes.Columns, Writer.Lanes.Rows));
    Value *Strays =
        B.CreateAnd(B.CreateICmpNE(Indices, Expected), Writer.activeLanes());
    return Writer.choose(
        B.CreateAnd(B.CreateIsNull(Writer.bitsOf(Strays)), InRange),
        /*Likely=*/false, [&] { return contiguous(Bases, false); },
        [&] { return scattered(); });
  }

  /// With a constant stride, scalar loads at constant offsets beat a gather.
  ValueList loadStrided() {
    ValueList Rows;
    for (Value *Base : bases(0)) {
      Value *Row =
          PoisonValue::get(FixedVectorType::get(Element, Writer.Lanes.Columns));
      for (unsigned Column = 0; Column < Writer.Lanes.Columns; ++Column)
        Row = B.CreateInsertElement(
            Row,
            B.CreateAlignedLoad(
                Element,
                B.CreatePtrAdd(Base, B.getInt64(Address.Stride * Column)),
                Alignment),
            Column);
      Rows.push_back(Row);
    }
    return {Writer.joinRows(Rows)};
  }

  ValueList scattered() {
    bool InArray = Writer.Shapes.Arrays.arrayOf(Pointer);
    if (!Stored && !InArray && !Writer.mask() && Address.isExact())
      return loadStrided();
    VectorType *Ty = Writer.vectorOf(Element);
    bool Native = Stored ? Writer.Target.isLegalMaskedScatter(Ty, Alignment)
                         : Writer.Target.isLegalMaskedGather(Ty, Alignment);
    if (!Native && !InArray)
      return runByLane(Writer, Access);

    Value *Addresses = Writer.vector(Pointer),
          *Data = Stored ? Writer.vector(Stored) : nullptr;
    if (InArray)
      Addresses = inInterleavedArray(
          Addresses, laneSteps(B.getInt64Ty(), Size, Writer.Lanes.width()));
    if (Native && !Stored)
      return {B.CreateMaskedGather(Ty, Addresses, Alignment,
                                   Writer.activeLanes(),
                                   Constant::getNullValue(Ty))};
    if (Native) {
      B.CreateMaskedScatter(Data, Addresses, Alignment, Writer.activeLanes());
      return {};
    }
    LaneLoop Lanes(Writer);
    return Lanes.finish(transfer(Element, Lanes.element(Addresses),
                                 Data ? Lanes.element(Data) : nullptr,
                                 nullptr));
  }

  GangWriter &Writer;
  IRBuilderBase &B;
  Instruction &Access;
  const AccessPlan &Chosen;
  Value *Pointer, *Stored;
  Type *Element;
  int64_t Size;
  Align Alignment;
  Shape Address;
  bool Local;
};

} // namespace

WideValue widenLoad(GangWriter &Writer, LoadInst &Load) {
  return MemoryAccess(Writer, Load).widen();
}

void widenStore(GangWriter &Writer, StoreInst &Store) {
  MemoryAccess(Writer, Store).widen();
}

void widenPrefetch(GangWriter &Writer, CallInst &Prefetch) {
  Value *Pointer = Prefetch.getArgOperand(0);
  Shape Address = Writer.Shapes.of(Pointer);
  // It is only a hint, and not worth a loop.
  if (Address.Varying || Address.Stride > Writer.Cpu.CacheLine)
    return;
  for (unsigned Row = 0; Row < Writer.rowsOf(Address); ++Row)
    for (int64_t Offset = 0;
         Offset < std::max<int64_t>(1, Address.Stride * Writer.Lanes.Columns);
         Offset += Writer.Cpu.CacheLine) {
      Value *Line = Writer.B.CreatePtrAdd(Writer.base(Pointer, Row),
                                          Writer.B.getInt64(Offset));
      cloneWith(Writer.B, Prefetch,
                [&](Value *V) { return V == Pointer ? Line : V; });
    }
}

} // namespace gpucc
