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

/// More masked accesses would take longer than a gather.
constexpr unsigned MostRuns = 4;

class MemoryAccess {
public:
  MemoryAccess(GangWriter &Writer, Instruction &Access)
      : Writer(Writer), B(Writer.B), Access(Access),
        Chosen(Writer.Planned.of(Access)),
        Pointer(getLoadStorePointerOperand(&Access)),
        Stored(isa<StoreInst>(Access) ? Access.getOperand(0) : nullptr),
        Element(getLoadStoreType(&Access)),
        Size(static_cast<int64_t>(accessedBytes(Access))),
        Alignment(elementAlignment(Access)), Address(Writer.Shapes.of(Pointer)),
        Local(isBlockLocal(Pointer)) {}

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
    case AccessStrategy::Windowed:
      widenWindow(Writer, Access, *Chosen.Shared);
      return {};
    case AccessStrategy::Table:
      return {widenTableLookup(Writer, cast<LoadInst>(Access))};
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
    if (!Chosen.Index)
      return scattered();
    // A masked store is slow without mask registers.
    return Writer.Lanes.Rows == 1 && canMask() &&
                   (!Stored || Writer.Cpu.HasMaskRegisters)
               ? inRuns()
               : ifConsecutive();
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

  bool canMask() const {
    Type *RowType = FixedVectorType::get(Element, Writer.Lanes.Columns);
    return Stored ? Writer.Target.isLegalMaskedStore(RowType, Alignment, 0)
                  : Writer.Target.isLegalMaskedLoad(RowType, Alignment, 0);
  }

  ValueList contiguous(const ValueList &Bases, bool Reversed) {
    bool CanMask = canMask();
    if (Local || (CanMask && !Stored))
      return transferRows(Bases, Reversed, Writer.mask());
    if (!Stored && Writer.mask())
      return Writer.choose(
          withinPages(Bases, Size * Writer.Lanes.Columns), /*Likely=*/true,
          [&] { return loadInactiveLanesToo(Bases, Reversed); },
          [&] { return runByLane(Writer, Access); });
    // A masked store costs several plain ones, and the mask is often full.
    return Writer.choose(
        Writer.allActive(), /*Likely=*/false,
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
    Value *Readable = B.CreateAnd(guard(), Writer.allActive());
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
        B.CreateAnd(guard(), Writer.allActive()),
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

  ValueList interleaved() {
    Value *Array = Writer.base(Writer.Shapes.Arrays.arrayOf(Pointer));
    Value *Offset = B.CreatePtrDiff(B.getInt8Ty(), Writer.base(Pointer), Array);
    Value *At = B.CreatePtrAdd(
        Array, B.CreateMul(Offset, B.getInt64(Writer.Lanes.width())));
    Value *Result =
        transfer(Writer.vectorOf(Element), At,
                 Stored ? Writer.vector(Stored) : nullptr, Writer.mask());
    return Stored ? ValueList() : ValueList{Result};
  }

  /// Whether an extension of either sign keeps a row from here on consecutive.
  Value *isFarFromWrapping(Value *Index) {
    Type *Ty = Index->getType();
    return B.CreateICmpULT(
        Index, ConstantInt::get(
                   Ty, APInt::getSignedMaxValue(Ty->getIntegerBitWidth()) -
                           Writer.Lanes.Columns));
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
      InRange = B.CreateAnd(isFarFromWrapping(First), InRange);
      Starts.push_back(B.CreateVectorSplat(Writer.Lanes.Columns, First));
      Bases.push_back(addressWith(Writer, Pointer, Row, Index, First));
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

  /// Where an index wraps round or is clamped, the lanes mostly form a few runs
  /// of neighbours. Each is one masked access, and the rest is scattered.
  ValueList inRuns() {
    Type *Ty = Writer.vectorOf(Element);
    Value *Indices = B.CreateFreeze(Writer.vector(Chosen.Index)),
          *Data = Stored ? Writer.vector(Stored) : nullptr,
          *Active = Writer.activeLanes();
    Type *IndexType = Chosen.Index->getType();
    Value *Origins =
        B.CreateSub(Indices, laneSteps(IndexType, 1, Writer.Lanes.Columns));
    BasicBlock *Before = B.GetInsertBlock(), *Run = Writer.createBlock("run"),
               *After = Writer.createBlock("runs.done");
    B.CreateBr(Run);
    B.SetInsertPoint(Run);
    auto Carry = [&](Value *Start) {
      PHINode *Phi = B.CreatePHI(Start->getType(), 2);
      Phi->addIncoming(Start, Before);
      return Phi;
    };
    PHINode *Left = Carry(Active), *Count = Carry(B.getInt32(1)),
            *Earlier = Carry(Constant::getNullValue(Ty));
    Value *Lane =
        B.CreateZExt(B.CreateBinaryIntrinsic(Intrinsic::cttz,
                                             Writer.bitsOf(Left), B.getTrue()),
                     B.getInt64Ty());
    Value *First = B.CreateExtractElement(Indices, Lane),
          *Origin = B.CreateSub(First, B.CreateTrunc(Lane, IndexType));
    Value *Own = B.CreateSelect(
        isFarFromWrapping(First),
        B.CreateAnd(B.CreateICmpEQ(Origins, Writer.splat(Origin)), Left),
        Writer.splat(B.getFalse()));
    Value *At =
        B.CreatePtrAdd(addressWith(Writer, Pointer, 0, Chosen.Index, First),
                       B.CreateMul(Lane, B.getInt64(-Size)));
    Value *Loaded = Earlier;
    if (Stored)
      B.CreateMaskedStore(Data, At, Alignment, Own);
    else
      Loaded = B.CreateMaskedLoad(Ty, At, Alignment, Own, Earlier);
    Value *Rest = B.CreateXor(Left, Own),
          *Done = B.CreateIsNull(Writer.bitsOf(Rest));
    Left->addIncoming(Rest, Run);
    Count->addIncoming(B.CreateAdd(Count, B.getInt32(1)), Run);
    Earlier->addIncoming(Loaded, Run);
    B.CreateCondBr(
        B.CreateOr(Done, B.CreateICmpEQ(Count, B.getInt32(MostRuns))), After,
        Run);
    B.SetInsertPoint(After);
    // Storing again what a run has stored does no harm.
    return Writer.choose(
        Done, /*Likely=*/true,
        [&] { return Stored ? ValueList() : ValueList{Loaded}; },
        [&] { return scattered(); });
  }

  ValueList scattered() { return widenScattered(Writer, Access, Access); }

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
