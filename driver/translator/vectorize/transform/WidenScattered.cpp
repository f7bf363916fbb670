// Loads and stores whose lanes may lie anywhere: gathers, scatters, and lookups
// in tables that fit into registers.
#include "lowering/MemorySpaces.h"
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Permutes.h"
#include "vectorize/transform/Widen.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Processors gather nothing smaller.
constexpr uint64_t WordBytes = 4;
/// A 32-bit index, times the size of an element.
constexpr unsigned NearBits = 40;

class ScatteredAccess {
public:
  ScatteredAccess(GangWriter &Writer, Instruction &Access, Instruction &Leader)
      : Writer(Writer), B(Writer.B), Access(Access),
        Pointer(getLoadStorePointerOperand(&Leader)),
        Offset(distanceInRun(Leader, Access)),
        Array(Writer.Shapes.Arrays.arrayOf(Pointer)),
        Element(getLoadStoreType(&Access)), Size(accessedBytes(Access)),
        Alignment(elementAlignment(Access)), Local(isBlockLocal(Pointer)) {}

  ValueList load() {
    Shape Address = Writer.Shapes.of(Pointer);
    if (!Array && !Writer.mask() && Address.isExact())
      return {loadStrided(Address)};
    if (canGather(Element))
      return {gather(Element, addresses())};
    if (Size < WordBytes && (Local || Alignment >= Size) &&
        canGather(B.getInt32Ty()))
      return {gatherNarrow()};
    return byLane();
  }

  ValueList store() {
    if (!Writer.Target.isLegalMaskedScatter(Writer.vectorOf(Element),
                                            Alignment))
      return byLane();
    Value *To = addresses();
    B.CreateMaskedScatter(Writer.vector(Access.getOperand(0)), To, Alignment,
                          Writer.activeLanes());
    return {};
  }

private:
  bool canGather(Type *Ty) const {
    return Writer.Target.isLegalMaskedGather(Writer.vectorOf(Ty), Alignment);
  }

  Value *gather(Type *Ty, Value *Addresses) {
    return B.CreateMaskedGather(Writer.vectorOf(Ty), Addresses, Alignment,
                                Writer.activeLanes(),
                                Constant::getNullValue(Writer.vectorOf(Ty)));
  }

  /// Shifts each word so that the byte with that number comes first.
  Value *gatherWords(Value *Aligned, Value *Bytes) {
    Value *Words = gather(B.getInt32Ty(), Aligned);
    return B.CreateLShr(Words,
                        B.CreateShl(B.CreateAnd(Bytes, WordBytes - 1), 3));
  }

  /// An aligned word lies in one page, and a block's own memory is padded.
  Value *gatherNarrow() {
    Type *Words = Writer.vectorOf(B.getInt32Ty());
    Value *Result = nullptr;
    if (Local) {
      Result = gather(B.getInt32Ty(), addresses());
    } else if (Value *Index = narrowIndex()) {
      Result = gatherWordsAt(Index);
    } else {
      Value *Addresses = addresses();
      Value *Numbers =
          B.CreatePtrToInt(Addresses, Writer.vectorOf(B.getInt64Ty()));
      Value *Aligned = B.CreateIntToPtr(B.CreateAnd(Numbers, ~(WordBytes - 1)),
                                        Addresses->getType());
      Result = gatherWords(Aligned, B.CreateTrunc(Numbers, Words));
    }
    return B.CreateBitCast(
        B.CreateTrunc(Result, Writer.vectorOf(B.getIntNTy(Size * 8))),
        Writer.vectorOf(Element));
  }

  /// The signed 32-bit index of an element of a uniform array, or null.
  Value *narrowIndex() {
    auto *Step = dyn_cast<GetElementPtrInst>(Pointer);
    if (!Step || Step->getNumIndices() != 1 ||
        Writer.DL.getTypeAllocSize(Step->getSourceElementType()) != Size ||
        !Writer.Shapes.of(Step->getPointerOperand()).isUniform() ||
        ComputeMaxSignificantBits(Step->getOperand(1), Writer.DL) > 32)
      return nullptr;
    return B.CreateSExtOrTrunc(Writer.vector(Step->getOperand(1)),
                               Writer.vectorOf(B.getInt32Ty()));
  }

  Value *gatherWordsAt(Value *Index) {
    const unsigned Shift = Log2_64(WordBytes / Size), Bytes = Log2_64(Size);
    Value *Start =
              B.CreatePtrAdd(Writer.base(cast<User>(Pointer)->getOperand(0)),
                             B.getInt64(Offset)),
          *Slack = B.CreateAnd(B.CreatePtrToInt(Start, B.getInt64Ty()),
                               WordBytes - 1);
    // In two parts, since the whole index may overflow with the slack.
    Value *Byte =
        B.CreateAdd(B.CreateShl(B.CreateAnd(Index, (1 << Shift) - 1), Bytes),
                    Writer.splat(B.CreateTrunc(Slack, B.getInt32Ty())));
    Value *Word = B.CreateAdd(B.CreateAShr(Index, Shift),
                              B.CreateLShr(Byte, Log2_64(WordBytes)));
    return gatherWords(B.CreateGEP(B.getInt32Ty(),
                                   B.CreatePtrAdd(Start, B.CreateNeg(Slack)),
                                   Word),
                       Byte);
  }

  /// With a constant stride, scalar loads at constant offsets beat a gather.
  Value *loadStrided(const Shape &Address) {
    ValueList Rows;
    for (unsigned Row = 0; Row < Writer.rowsOf(Address); ++Row) {
      Value *Base = Writer.base(Pointer, Row),
            *Vector = PoisonValue::get(
                FixedVectorType::get(Element, Writer.Lanes.Columns));
      for (unsigned Column = 0; Column < Writer.Lanes.Columns; ++Column)
        Vector = B.CreateInsertElement(
            Vector,
            B.CreateAlignedLoad(
                Element,
                B.CreatePtrAdd(Base,
                               B.getInt64(Offset + Address.Stride * Column)),
                Alignment),
            Column);
      Rows.push_back(Vector);
    }
    return Writer.joinRows(Rows);
  }

  /// A uniform pointer into the same memory, and each lane's distance from it
  /// in bytes. In a block's own memory 32 bits hold that, which halves the
  /// work.
  std::pair<Value *, Value *> splitLocalAddress() {
    Type *Words = Writer.vectorOf(B.getInt32Ty());
    SmallMapVector<Value *, APInt, 4> Indices;
    APInt Constant(64, Offset);
    Value *Root = Pointer;
    for (; auto *Step = dyn_cast<GEPOperator>(Root);
         Root = Step->getPointerOperand())
      Step->collectOffset(Writer.DL, 64, Indices, Constant);
    Value *Base = Array ? Writer.base(Array) : nullptr;
    // A misaligned access has an index that leads far away, to fault there.
    auto IsNear = [&](const auto &Entry) {
      return ComputeMaxSignificantBits(Entry.first, Writer.DL) <= NearBits;
    };
    if (!Base &&
        (!Writer.Shapes.of(Root).isUniform() || !all_of(Indices, IsNear)))
      return {};
    Value *Offsets = ConstantInt::get(Words, Constant.trunc(32));
    if (!Base)
      Base = Writer.base(Root);
    else if (Root != Array)
      Offsets = B.CreateAdd(
          Offsets, B.CreateSub(B.CreatePtrToInt(Writer.vector(Root), Words),
                               B.CreatePtrToInt(Writer.splat(Base), Words)));
    for (auto &[Index, Scale] : Indices)
      Offsets = B.CreateAdd(
          B.CreateMul(B.CreateSExtOrTrunc(Writer.vector(Index), Words),
                      ConstantInt::get(Words, Scale.trunc(32))),
          Offsets);
    if (Array)
      Offsets = B.CreateAdd(
          B.CreateMul(Offsets, ConstantInt::get(Words, Writer.Lanes.width())),
          laneSteps(B.getInt32Ty(), static_cast<int64_t>(Size),
                    Writer.Lanes.width()));
    return {Base, Offsets};
  }

  Value *addresses() {
    if (Local || Array)
      if (auto [Base, Offsets] = splitLocalAddress(); Base)
        return B.CreatePtrAdd(Base, Offsets);
    return B.CreatePtrAdd(Writer.vector(Pointer), B.getInt64(Offset));
  }

  ValueList byLane() {
    auto [Base, Offsets] = Array || (Local && Writer.Shapes.of(Pointer).Varying)
                               ? splitLocalAddress()
                               : std::pair<Value *, Value *>();
    LaneLoop Lanes(Writer);
    Value *At =
        Base ? B.CreatePtrAdd(Base, Lanes.element(Offsets))
             : B.CreatePtrAdd(Lanes.operand(Pointer), B.getInt64(Offset));
    if (isa<LoadInst>(Access))
      return Lanes.finish(B.CreateAlignedLoad(Element, At, Alignment));
    B.CreateAlignedStore(Lanes.operand(Access.getOperand(0)), At, Alignment);
    return Lanes.finish();
  }

  GangWriter &Writer;
  IRBuilderBase &B;
  Instruction &Access;
  Value *Pointer;
  int64_t Offset;
  AllocaInst *Array;
  Type *Element;
  uint64_t Size;
  Align Alignment;
  bool Local;
};

} // namespace

ValueList widenScattered(GangWriter &Writer, Instruction &Access,
                         Instruction &Leader) {
  ScatteredAccess Scattered(Writer, Access, Leader);
  return isa<LoadInst>(Access) ? Scattered.load() : Scattered.store();
}

Value *addressWith(GangWriter &Writer, Value *Pointer, unsigned Row,
                   Value *Index, Value *OfLane) {
  if (Pointer == Index)
    return OfLane;
  if (!Writer.Shapes.of(Pointer).mayVary())
    return Writer.base(Pointer, Row);
  return cloneWith(Writer.B, *cast<Instruction>(Pointer), [&](Value *Operand) {
    return addressWith(Writer, Operand, Row, Index, OfLane);
  });
}

Value *widenTableLookup(GangWriter &Writer, LoadInst &Load) {
  IRBuilderBase &B = Writer.B;
  const AccessPlan &Chosen = Writer.Planned.of(Load);
  Type *Element = B.getIntNTy(accessedBytes(Load) * 8);
  Value *Start = addressWith(Writer, Load.getPointerOperand(), 0, Chosen.Index,
                             Constant::getNullValue(Chosen.Index->getType()));
  Value *Table = B.CreateAlignedLoad(
      FixedVectorType::get(Element, Chosen.TableLength), Start, Align(1));
  Value *Words = createPermute(
      B, B.CreateZExt(Table, Table->getType()->getWithNewBitWidth(32)),
      B.CreateTrunc(Writer.vector(Chosen.Index),
                    Writer.vectorOf(B.getInt32Ty())));
  return B.CreateBitCast(B.CreateTrunc(Words, Writer.vectorOf(Element)),
                         Writer.vectorOf(Load.getType()));
}

} // namespace gpucc
