// Loads and stores. Global memory is never written for an inactive lane, which
// would race, nor read where that could fault. A block's own memory is padded
// and private to one OS thread, so there a blend does for a mask.
#include "lowering/MemorySpaces.h"
#include "vectorize/AccessPattern.h"
#include "vectorize/LaneLoop.h"
#include "vectorize/Streaming.h"
#include "vectorize/Widen.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr uint64_t SmallestPage = 4096;

class MemoryAccess {
public:
  MemoryAccess(GangValues &G, Instruction &Access)
      : G(G), B(G.B), Access(Access),
        Pointer(getLoadStorePointerOperand(&Access)),
        Stored(isa<StoreInst>(Access) ? Access.getOperand(0) : nullptr),
        Element(getLoadStoreType(&Access)),
        Size(static_cast<int64_t>(accessedBytes(Access))),
        Alignment(std::min(getLoadStoreAlignment(&Access),
                           Align(PowerOf2Ceil(std::max<int64_t>(Size, 1))))),
        Address(G.Known.of(Pointer)), Local(isBlockLocal(Pointer)) {}

  Parts widen() {
    switch (classifyAccess(Access, G.Known)) {
    case AccessPattern::Uniform:
      return Stored ? storeUniform() : loadUniform();
    case AccessPattern::LikelyUniform:
      return speculate([&] { return Parts{G.spread(loadUniform(), 0)}; });
    case AccessPattern::Contiguous:
      return speculate([&] { return contiguous(bases(0), false); });
    case AccessPattern::Reversed:
      return speculate([&] {
        return contiguous(bases(Address.Stride * (G.Lanes.Columns - 1)), true);
      });
    case AccessPattern::Field:
      return Stored ? storeField() : loadField();
    case AccessPattern::Interleaved:
      return interleaved();
    case AccessPattern::Computed:
      return computed();
    case AccessPattern::Grouped:
      widenLoadGroup(G, cast<LoadInst>(Access));
      return {};
    case AccessPattern::Scattered:
      return scattered();
    case AccessPattern::ByLane:
      return runByLane(G, Access);
    }
    llvm_unreachable("unknown access pattern");
  }

private:
  Parts bases(int64_t Offset) {
    Parts Result;
    for (unsigned Row = 0; Row < G.rowsOf(Address); ++Row)
      Result.push_back(
          B.CreatePtrAdd(G.base(Pointer, Row), B.getInt64(Offset)));
    return Result;
  }

  Value *allActive() {
    return G.mask() ? B.CreateIsNull(B.CreateNot(G.bitsOf(G.mask())))
                    : B.getTrue();
  }

  /// Where a row without active lanes may read and write instead.
  Value *sink(Type *Ty) {
    return G.createTemporary(Ty, std::max(Alignment, Align(32)));
  }

  Parts speculate(function_ref<Parts()> Strided) {
    // Rows that read the same must stay one value when the two ways merge.
    bool RowsShare = !Stored && Address.Speculative && !Address.Guessed &&
                     !Address.PerRow && !G.mask();
    auto Merged = [&](const Parts &Result) {
      return RowsShare ? Parts{G.rowOf(Result.front(), 0)} : Result;
    };
    Parts Result = G.choose(
        followsStride(G, Pointer), /*Likely=*/true,
        [&] { return Merged(Strided()); },
        [&] { return Merged(misspeculated()); });
    return RowsShare ? Parts{G.joinRows(Result)} : Result;
  }

  Parts misspeculated() {
    if (!Address.Guessed)
      return runByLane(G, Access);
    // An index that was taken apart and put together runs on across the edge.
    return Address.Stride == Size && varyingIndexOf(Access, G.Known)
               ? computed()
               : scattered();
  }

  Parts loadUniform() {
    Parts Rows;
    for (auto [Row, Base] : enumerate(bases(0))) {
      Value *Safe = Address.PerRow && G.mask()
                        ? G.inActiveRow(Row, Base, sink(Element))
                        : Base;
      Rows.push_back(cloneWith(B, Access, [&](Value *) { return Safe; }));
    }
    return Rows;
  }

  /// The last active lane's value wins, as it does among fibers.
  Parts storeUniform() {
    bool SameValue = G.Known.of(Stored).isUniform();
    if (Address.PerRow || (!SameValue && !isVectorElement(Element)))
      return runByLane(G, Access);
    Value *Last = SameValue ? G.base(Stored) : nullptr;
    if (!Last) {
      Value *Bits = G.bitsOf(G.activeLanes());
      Value *Lane = B.CreateXor(
          B.CreateBinaryIntrinsic(Intrinsic::ctlz, Bits, B.getTrue()),
          G.Lanes.width() - 1);
      Last = B.CreateExtractElement(G.vector(Stored), Lane);
    }
    cloneWith(B, Access,
              [&](Value *V) { return V == Pointer ? G.base(Pointer) : Last; });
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

  Parts transferRows(const Parts &Bases, bool Reversed, Value *Mask) {
    Type *RowType = FixedVectorType::get(Element, G.Lanes.Columns);
    auto InMemoryOrder = [&](Value *Row) {
      return Row && Reversed ? B.CreateVectorReverse(Row) : Row;
    };
    Value *Data = Stored ? G.vector(Stored) : nullptr;
    bool RowsShare = !Stored && Bases.size() == 1 && (!Mask || Local);
    Parts Rows;
    for (unsigned Row = 0; Row < (RowsShare ? 1 : G.Lanes.Rows); ++Row) {
      Value *At = Bases[Bases.size() == 1 ? 0 : Row];
      if (Mask && Local && Bases.size() > 1)
        At = G.inActiveRow(Row, At, sink(RowType));
      Value *Result = transfer(
          RowType, At, InMemoryOrder(Data ? G.rowOf(Data, Row) : nullptr),
          InMemoryOrder(Mask ? G.rowOf(Mask, Row) : nullptr));
      if (!Stored)
        Rows.push_back(InMemoryOrder(Result));
    }
    return Stored ? Parts() : Parts{G.joinRows(Rows)};
  }

  /// Whether the bytes at each base lie in one page, so that none faults unless
  /// all do.
  Value *withinPages(const Parts &Bases, uint64_t Bytes) {
    Value *Within = B.getTrue();
    for (Value *Base : Bases) {
      Value *Offset =
          B.CreateAnd(B.CreatePtrToInt(Base, B.getInt64Ty()), SmallestPage - 1);
      Within = B.CreateAnd(B.CreateFreeze(B.CreateICmpULE(
                               Offset, B.getInt64(SmallestPage - Bytes))),
                           Within);
    }
    return Within;
  }

  /// Reads more than the program does, unseen by the optimiser and sanitizers.
  Value *overread(Type *Ty, Value *At) {
    LoadInst *Load =
        B.CreateAlignedLoad(Ty, At, Alignment, /*isVolatile=*/true);
    Load->setNoSanitizeMetadata();
    return Load;
  }

  Parts loadInactiveLanesToo(const Parts &Bases, bool Reversed) {
    Type *RowType = FixedVectorType::get(Element, G.Lanes.Columns);
    Parts Rows;
    for (auto [Row, Base] : enumerate(Bases)) {
      Value *Load = overread(
          RowType,
          Bases.size() == 1 ? Base : G.inActiveRow(Row, Base, sink(RowType)));
      Rows.push_back(Reversed ? B.CreateVectorReverse(Load) : Load);
    }
    return {G.joinRows(Rows)};
  }

  Parts contiguous(const Parts &Bases, bool Reversed) {
    Type *RowType = FixedVectorType::get(Element, G.Lanes.Columns);
    bool CanMask = Stored ? G.Target.isLegalMaskedStore(RowType, Alignment, 0)
                          : G.Target.isLegalMaskedLoad(RowType, Alignment, 0);
    if (Local || (CanMask && !Stored))
      return transferRows(Bases, Reversed, G.mask());
    if (!Stored && G.mask())
      return G.choose(
          withinPages(Bases, Size * G.Lanes.Columns), /*Likely=*/true,
          [&] { return loadInactiveLanesToo(Bases, Reversed); },
          [&] { return runByLane(G, Access); });
    // A masked store costs several plain ones, and the mask is often full.
    return G.choose(
        allActive(), /*Likely=*/false,
        [&] { return transferRows(Bases, Reversed, nullptr); },
        [&] {
          return CanMask ? transferRows(Bases, Reversed, G.mask())
                         : runByLane(G, Access);
        });
  }

  /// One field of each of a row's structures.
  Value *pickField(Value *Structures, unsigned Field, unsigned Fields) {
    unsigned Columns = G.Lanes.Columns;
    if (Size * Fields != sizeof(uint32_t))
      return B.CreateShuffleVector(Structures,
                                   createStrideMask(Field, Fields, Columns));
    Value *Words = B.CreateBitCast(
        Structures, FixedVectorType::get(B.getInt32Ty(), Columns));
    return B.CreateTrunc(B.CreateLShr(Words, Field * Size * 8),
                         FixedVectorType::get(B.getIntNTy(Size * 8), Columns));
  }

  /// Reads whole structures, as do the other fields, and picks out this one.
  Parts loadField() {
    FieldGroup Group = findFieldGroup(Access, G.Known);
    unsigned Fields = Group.Members.size(),
             Own = Group.Members.front() ? Group.Own : 0;
    Type *Whole =
        FixedVectorType::get(B.getIntNTy(Size * 8), Fields * G.Lanes.Columns);
    int64_t Start = -Size * Own;
    Value *Readable = B.CreateAnd(followsStride(G, Pointer), allActive());
    // Past the last lane's last field there may be nothing to read.
    bool Overreads =
        !Local && (!Group.Members.front() || !Group.Members.back());
    if (Overreads)
      Readable = B.CreateAnd(
          withinPages(bases(Start + Address.Stride * (G.Lanes.Columns - 1)),
                      Address.Stride),
          Readable);

    return G.choose(
        Readable, /*Likely=*/!G.mask(),
        [&] {
          Parts Rows;
          for (Value *Base : bases(Start))
            Rows.push_back(
                pickField(Overreads ? overread(Whole, Base)
                                    : transfer(Whole, Base, nullptr, nullptr),
                          Own, Fields));
          return Parts{
              B.CreateBitOrPointerCast(G.joinRows(Rows), G.vectorOf(Element))};
        },
        [&] { return G.mask() ? scattered() : misspeculated(); });
  }

  /// The last store of a group writes the structures for all.
  Parts storeField() {
    FieldGroup Group = findFieldGroup(Access, G.Known);
    bool Agreed =
        Group.isComplete() && all_of(Group.Members, [&](Instruction *Member) {
          return findFieldGroup(*Member, G.Known).Members == Group.Members;
        });
    if (!Agreed)
      return scattered();
    if (any_of(Group.Members,
               [&](Instruction *Member) { return Access.comesBefore(Member); }))
      return {};

    return G.choose(
        B.CreateAnd(followsStride(G, Pointer), allActive()),
        /*Likely=*/!G.mask(),
        [&] {
          Parts Bases = bases(-Size * Group.Own);
          for (unsigned Row = 0; Row < G.Lanes.Rows; ++Row) {
            Parts Fields;
            for (Instruction *Member : Group.Members)
              Fields.push_back(G.rowOf(
                  B.CreateBitOrPointerCast(G.vector(Member->getOperand(0)),
                                           G.vectorOf(B.getIntNTy(Size * 8))),
                  Row));
            B.CreateAlignedStore(interleaveFields(B, Fields),
                                 Bases[Address.PerRow ? Row : 0], Alignment);
          }
          return Parts();
        },
        [&] {
          LaneLoop Lanes(G);
          for (Instruction *Member : Group.Members)
            cloneWith(B, *Member, [&](Value *V) { return Lanes.operand(V); });
          return Lanes.finish();
        });
  }

  /// Where the first lane keeps the element that Logical points to.
  Value *inInterleavedArray(Value *Logical, Constant *LaneOffsets) {
    Value *Array = G.base(G.Known.Arrays.arrayOf(Pointer));
    Type *OffsetType = LaneOffsets->getType();
    Value *Start = B.CreatePtrToInt(
        OffsetType->isVectorTy() ? G.splat(Array) : Array, OffsetType);
    Value *Offset = B.CreateSub(B.CreatePtrToInt(Logical, OffsetType), Start);
    return B.CreatePtrAdd(
        Array,
        B.CreateAdd(
            B.CreateMul(Offset, ConstantInt::get(OffsetType, G.Lanes.width())),
            LaneOffsets));
  }

  Parts interleaved() {
    Value *At = inInterleavedArray(G.base(Pointer), B.getInt64(0));
    Value *Result = transfer(G.vectorOf(Element), At,
                             Stored ? G.vector(Stored) : nullptr, G.mask());
    return Stored ? Parts() : Parts{Result};
  }

  /// The address of a lane, given that lane's varying index.
  Value *addressFrom(Value *V, unsigned Row, Value *Index, Value *OfLane) {
    if (V == Index)
      return OfLane;
    if (!G.Known.of(V).mayVary())
      return G.base(V, Row);
    return cloneWith(B, *cast<Instruction>(V), [&](Value *Operand) {
      return addressFrom(Operand, Row, Index, OfLane);
    });
  }

  Parts computed() {
    Value *Index = varyingIndexOf(Access, G.Known),
          *Indices = B.CreateFreeze(G.vector(Index));
    Type *Ty = Index->getType();
    Value *InRange = B.getTrue();
    Parts Bases, Starts;
    for (unsigned Row = 0; Row < G.Lanes.Rows; ++Row) {
      Value *First = B.CreateExtractElement(Indices, Row * G.Lanes.Columns);
      // Far from where an extension of either sign would wrap.
      Constant *Limit = ConstantInt::get(
          Ty,
          APInt::getSignedMaxValue(Ty->getIntegerBitWidth()) - G.Lanes.Columns);
      InRange = B.CreateAnd(B.CreateICmpULT(First, Limit), InRange);
      Starts.push_back(B.CreateVectorSplat(G.Lanes.Columns, First));
      Bases.push_back(addressFrom(Pointer, Row, Index, First));
    }
    Value *Expected = B.CreateAdd(
        G.joinRows(Starts), laneSteps(Ty, 1, G.Lanes.Columns, G.Lanes.Rows));
    Value *Strays =
        B.CreateAnd(B.CreateICmpNE(Indices, Expected), G.activeLanes());
    return G.choose(
        B.CreateAnd(B.CreateIsNull(G.bitsOf(Strays)), InRange),
        /*Likely=*/false, [&] { return contiguous(Bases, false); },
        [&] { return scattered(); });
  }

  /// With a known stride, scalar loads at constant offsets beat a gather.
  Parts loadStrided() {
    Parts Rows;
    for (Value *Base : bases(0)) {
      Value *Row =
          PoisonValue::get(FixedVectorType::get(Element, G.Lanes.Columns));
      for (unsigned Column = 0; Column < G.Lanes.Columns; ++Column)
        Row = B.CreateInsertElement(
            Row,
            B.CreateAlignedLoad(
                Element,
                B.CreatePtrAdd(Base, B.getInt64(Address.Stride * Column)),
                Alignment),
            Column);
      Rows.push_back(Row);
    }
    return {G.joinRows(Rows)};
  }

  Parts scattered() {
    bool InArray = G.Known.Arrays.arrayOf(Pointer);
    if (!Stored && !InArray && !G.mask() && Address.isExact())
      return loadStrided();
    VectorType *Ty = G.vectorOf(Element);
    bool Native = Stored ? G.Target.isLegalMaskedScatter(Ty, Alignment)
                         : G.Target.isLegalMaskedGather(Ty, Alignment);
    if (!Native && !InArray)
      return runByLane(G, Access);

    Value *Addresses = G.vector(Pointer),
          *Data = Stored ? G.vector(Stored) : nullptr;
    if (InArray)
      Addresses = inInterleavedArray(
          Addresses, laneSteps(B.getInt64Ty(), Size, G.Lanes.width()));
    if (Native && !Stored)
      return {B.CreateMaskedGather(Ty, Addresses, Alignment, G.activeLanes(),
                                   Constant::getNullValue(Ty))};
    if (Native) {
      B.CreateMaskedScatter(Data, Addresses, Alignment, G.activeLanes());
      return {};
    }
    LaneLoop Lanes(G);
    return Lanes.finish(transfer(Element, Lanes.element(Addresses),
                                 Data ? Lanes.element(Data) : nullptr,
                                 nullptr));
  }

  GangValues &G;
  IRBuilderBase &B;
  Instruction &Access;
  Value *Pointer, *Stored;
  Type *Element;
  int64_t Size;
  Align Alignment;
  Shape Address;
  bool Local;
};

} // namespace

Parts widenLoad(GangValues &G, LoadInst &Load) {
  return MemoryAccess(G, Load).widen();
}

void widenStore(GangValues &G, StoreInst &Store) {
  MemoryAccess(G, Store).widen();
}

void widenPrefetch(GangValues &G, CallInst &Prefetch) {
  Value *Pointer = Prefetch.getArgOperand(0);
  Shape Address = G.Known.of(Pointer);
  // It is only a hint, and not worth a loop.
  if (Address.Varying || Address.Stride > CacheLine)
    return;
  for (unsigned Row = 0; Row < G.rowsOf(Address); ++Row)
    for (int64_t Offset = 0;
         Offset < std::max<int64_t>(1, Address.Stride * G.Lanes.Columns);
         Offset += CacheLine) {
      Value *Line =
          G.B.CreatePtrAdd(G.base(Pointer, Row), G.B.getInt64(Offset));
      cloneWith(G.B, Prefetch,
                [&](Value *V) { return V == Pointer ? Line : V; });
    }
}

} // namespace gpucc
