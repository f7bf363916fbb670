// With four lanes to a piece, and the fields x, y, z and w:
//
//   x0 y0 z0 w0       x0 z0 x1 z1       x0 x1 x2 x3
//   x1 y1 z1 w1  ->   x2 z2 x3 z3  ->   y0 y1 y2 y3
//   x2 y2 z2 w2       y0 w0 y1 w1       z0 z1 z2 z3
//   x3 y3 z3 w3       y2 w2 y3 w3       w0 w1 w2 w3
#include "vectorize/transform/Bases.h"
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Widen.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Smaller fields travel together in words of this size.
constexpr uint64_t WordBytes = 4;

/// From a vector of fields for each lane, a vector of lanes for each field.
ValueList transpose(IRBuilderBase &B, ArrayRef<Value *> ByLane) {
  auto *Ty = cast<FixedVectorType>(ByLane.front()->getType());
  unsigned Fields = Ty->getNumElements(), Width = ByLane.size();
  if (Fields == 1) {
    Value *Result =
        PoisonValue::get(FixedVectorType::get(Ty->getElementType(), Width));
    for (auto [Lane, Field] : enumerate(ByLane))
      Result = B.CreateInsertElement(
          Result, B.CreateExtractElement(Field, uint64_t{0}), Lane);
    return {Result};
  }
  unsigned Piece = LoadGroupBytes * 8 / Ty->getScalarSizeInBits(),
           LanesInPiece = Piece / Fields;
  ValueList Vectors;
  for (unsigned Index = 0; Index < Fields; ++Index) {
    SmallVector<Value *> Loaded;
    for (unsigned First = 0; First < Width; First += Piece)
      append_range(Loaded,
                   ByLane.slice(First + Index * LanesInPiece, LanesInPiece));
    Vectors.push_back(concatenate(B, Loaded));
  }
  for (unsigned Round = 1; Round < Fields; Round *= 2) {
    ValueList Next;
    for (unsigned Odd : {0, 1}) {
      SmallVector<int> Picks;
      for (unsigned Lane = 0; Lane < Width; ++Lane) {
        unsigned Source = Lane % Piece * 2 + Odd;
        Picks.push_back(static_cast<int>(
            Source / Piece * Width + Lane / Piece * Piece + Source % Piece));
      }
      for (unsigned Pair = 0; Pair < Fields; Pair += 2)
        Next.push_back(
            B.CreateShuffleVector(Vectors[Pair], Vectors[Pair + 1], Picks));
    }
    Vectors = Next;
  }
  return Vectors;
}

/// Reads a value at Offset from the pointer of each of the first Count lanes.
SmallVector<Value *> loadEachLane(GangWriter &Writer, Value *Pointer,
                                  int64_t Offset, Type *Ty, unsigned Count) {
  IRBuilderBase &B = Writer.B;
  // Addresses that no shape gives are cheaper to compute for all lanes at once.
  Value *Addresses = nullptr;
  if (Writer.mask() || Writer.Shapes.of(Pointer).Varying)
    Addresses = B.CreatePtrAdd(Writer.vector(Pointer), B.getInt64(Offset));
  if (Writer.mask())
    Addresses = B.CreateSelect(Writer.mask(), Addresses,
                               Writer.splat(Writer.createTemporary(Ty)));
  LaneValues Lanes(Writer);
  SmallVector<Value *> Loaded;
  for (unsigned Lane = 0; Lane < Count; ++Lane) {
    Lanes.selectLane(B.getInt32(Lane));
    Value *At =
        Addresses ? Lanes.element(Addresses)
                  : B.CreatePtrAdd(Lanes.operand(Pointer), B.getInt64(Offset));
    Loaded.push_back(B.CreateAlignedLoad(Ty, At, Align(1)));
  }
  return Loaded;
}

/// The same for all lanes, by whole rows if those have no gaps.
SmallVector<Value *> loadStructures(GangWriter &Writer, Value *Pointer,
                                    int64_t Offset, FixedVectorType *Ty) {
  IRBuilderBase &B = Writer.B;
  const Gang &Lanes = Writer.Lanes;
  const Shape Address = Writer.Shapes.of(Pointer);
  if (Address.Varying ||
      std::cmp_not_equal(Address.Stride,
                         Writer.DL.getTypeStoreSize(Ty).getFixedValue()) ||
      (Address.isExact() && !Writer.mask()))
    return loadEachLane(Writer, Pointer, Offset, Ty, Lanes.width());

  const unsigned Fields = Ty->getNumElements();
  auto ByRow = [&] {
    ValueList Rows;
    for (unsigned Row = 0; Row < Writer.rowsOf(Address); ++Row)
      Rows.push_back(B.CreateAlignedLoad(
          FixedVectorType::get(Ty->getElementType(), Fields * Lanes.Columns),
          B.CreatePtrAdd(Writer.base(Pointer, Row), B.getInt64(Offset)),
          Align(1)));
    return ValueList{Writer.joinRows(Rows)};
  };
  auto ByLane = [&] {
    return ValueList{concatenate(
        B, loadEachLane(Writer, Pointer, Offset, Ty, Lanes.width()))};
  };
  Value *Readable =
      B.CreateAnd(Address.Guarded ? writeGuard(Writer, Pointer) : B.getTrue(),
                  Writer.allActive());
  Value *All =
      Writer.choose(Readable, /*Likely=*/!Writer.mask(), ByRow, ByLane).front();
  SmallVector<Value *> Loaded;
  for (unsigned Lane = 0; Lane < Lanes.width(); ++Lane)
    Loaded.push_back(B.CreateShuffleVector(
        All, createSequentialMask(Lane * Fields, Fields, 0)));
  return Loaded;
}

} // namespace

Value *interleaveFields(IRBuilderBase &B, ValueList Fields) {
  auto *Ty = cast<FixedVectorType>(Fields.front()->getType());
  unsigned Count = Fields.size(), Width = Ty->getNumElements();
  if (Count * Ty->getScalarSizeInBits() != LoadGroupBytes * 8 || Width < Count)
    return B.CreateShuffleVector(concatenateVectors(B, Fields),
                                 createInterleaveMask(Width, Count));
  // The code generator would not find this transposition, which undoes the
  // above.
  for (unsigned Round = 1; Round < Count; Round *= 2) {
    ValueList Next;
    for (unsigned Pair = 0; Pair < Count / 2; ++Pair)
      for (unsigned Half : {0U, Count / 2}) {
        SmallVector<int> Picks;
        for (unsigned Lane = 0; Lane < Width; ++Lane)
          Picks.push_back(static_cast<int>(Lane % 2 * Width +
                                           Lane / Count * Count + Half +
                                           Lane % Count / 2));
        Next.push_back(B.CreateShuffleVector(Fields[Pair],
                                             Fields[Pair + Count / 2], Picks));
      }
    Fields = Next;
  }
  ValueList Structures;
  for (unsigned Lane = 0; Lane < Width; ++Lane)
    Structures.push_back(B.CreateShuffleVector(
        Fields[Lane % Count],
        createSequentialMask(Lane / Count * Count, Count, 0)));
  return concatenateVectors(B, Structures);
}

void widenLoadGroup(GangWriter &Writer, LoadInst &Load) {
  ArrayRef<LoadInst *> Members = Writer.Shapes.LoadGroups.of(Load);
  if (any_of(Members, [&](LoadInst *Member) {
        return Member && Member->comesBefore(&Load);
      }))
    return;

  IRBuilderBase &B = Writer.B;
  uint64_t Size = accessedBytes(Load), Bytes = Size * Members.size(),
           Unit = std::max(Size, std::min(Bytes, WordBytes));
  Value *Pointer = Load.getPointerOperand();
  bool RowsShare = Writer.Lanes.Rows > 1 && !Writer.mask() &&
                   Writer.Shapes.repeatsInEachRow(Pointer);
  const int64_t Offset =
      (Members.begin() - find(Members, &Load)) * static_cast<int64_t>(Size);
  auto *Ty = FixedVectorType::get(B.getIntNTy(Unit * 8), Bytes / Unit);
  ValueList Words =
      transpose(B, RowsShare ? loadEachLane(Writer, Pointer, Offset, Ty,
                                            Writer.Lanes.Columns)
                             : loadStructures(Writer, Pointer, Offset, Ty));
  for (auto [Index, Member] : enumerate(Members)) {
    if (!Member)
      continue;
    Value *Word = Words[Index * Size / Unit];
    if (RowsShare)
      Word = Writer.joinRows(Word);
    if (const uint64_t Shift = Index * Size % Unit * 8)
      Word = B.CreateLShr(Word, Shift);
    Value *Field = B.CreateTrunc(Word, Writer.vectorOf(B.getIntNTy(Size * 8)));
    Writer.define(*Member, WideValue::ofVectors({B.CreateBitOrPointerCast(
                               Field, Writer.vectorOf(Member->getType()))}));
  }
}

} // namespace gpucc
