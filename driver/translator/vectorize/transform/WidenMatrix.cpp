// The matrix primitives, for which a gang is a warp. A tile moves between
// memory and lanes in eight accesses, one for each row, and a product is one
// call of the runtime.
#include "support/Calls.h"
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Widen.h"

#include "gpucc/matrix.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned TileRows = 8, QuadLanes = 4;

/// The operands of load_rows and store_rows.
enum RowsOperand : unsigned { Pointer = 1, Pitch, FirstLane, Layout, Stored };

/// The operands after the mask. All lanes agree on them, even where that is not
/// evident.
ValueList commonOperands(GangWriter &Writer, CallInst &Call) {
  LaneValues Lanes(Writer);
  Lanes.selectLane(Writer.B.getInt32(0));
  ValueList Operands;
  for (Value *Operand : drop_begin(Call.args()))
    Operands.push_back(Lanes.operand(Operand));
  return Operands;
}

class TileAccess {
public:
  TileAccess(GangWriter &Writer, CallInst &Call)
      : Writer(Writer), B(Writer.B), Call(Call) {
    LaneValues Lanes(Writer);
    auto Common = [&](RowsOperand Which) {
      Lanes.selectLane(B.getInt32(0));
      return Lanes.operand(Call.getArgOperand(Which));
    };
    Value *First = Common(FirstLane), *Step = Common(Pitch);
    ItsLayout = Common(Layout);
    for (unsigned Row = 0; Row < TileRows; ++Row) {
      Value *Lane = B.CreateAdd(First, B.getInt32(Row));
      Lanes.selectLane(Lane);
      Rows.push_back(unlessInactive(
          Lane, B.CreatePtrAdd(Lanes.operand(Call.getArgOperand(Pointer)),
                               B.CreateMul(Step, B.getInt64(Row)))));
    }
  }

  Value *load() {
    ValueList Quads;
    for (Value *Row : Rows)
      Quads.push_back(B.CreateAlignedLoad(
          FixedVectorType::get(B.getInt32Ty(), QuadLanes), Row, Align(1)));
    Value *Tile = transposeIfAsked(concatenateVectors(B, Quads));
    // Of a wider warp, only the first lanes take part.
    return B.CreateShuffleVector(
        Tile, createSequentialMask(0, Writer.Lanes.width(), 0));
  }

  void store() {
    Value *Values =
        B.CreateShuffleVector(Writer.vector(Call.getArgOperand(Stored)),
                              createSequentialMask(0, TileRows * QuadLanes, 0));
    Writer.choose(
        hasLayout(__gpucc::__rows_of_pairs), /*Likely=*/false,
        [&] { return storeQuads(Values); },
        [&] {
          return storeQuads(transposeIfAsked(B.CreateTrunc(
              Values, Values->getType()->getWithNewBitWidth(32))));
        });
  }

private:
  Value *unlessInactive(Value *Lane, Value *Address) {
    if (!Writer.mask())
      return Address;
    Value *IsActive = B.CreateTrunc(
        B.CreateLShr(Writer.bitsOf(Writer.mask()),
                     B.CreateZExt(Lane, B.getIntNTy(Writer.Lanes.width()))),
        B.getInt1Ty());
    if (!Sink)
      Sink = Writer.createTemporary(ArrayType::get(B.getInt64Ty(), QuadLanes));
    return B.CreateSelect(IsActive, Address, Sink);
  }

  Value *hasLayout(unsigned Wanted) {
    return B.CreateICmpEQ(ItsLayout, B.getInt32(Wanted));
  }

  Value *transposeIfAsked(Value *Words) {
    auto Transpose = [&] {
      constexpr unsigned Count = TileRows * TileRows;
      Value *Halves =
          B.CreateBitCast(Words, FixedVectorType::get(B.getInt16Ty(), Count));
      return ValueList{
          B.CreateBitCast(B.CreateShuffleVector(
                              Halves, createInterleaveMask(TileRows, TileRows)),
                          Words->getType())};
    };
    return Writer
        .choose(hasLayout(__gpucc::__rows_transposed), /*Likely=*/false,
                Transpose, [&] { return ValueList{Words}; })
        .front();
  }

  ValueList storeQuads(Value *Values) {
    for (auto [Index, Row] : enumerate(Rows))
      B.CreateAlignedStore(
          B.CreateShuffleVector(
              Values, createSequentialMask(Index * QuadLanes, QuadLanes, 0)),
          Row, Align(1));
    return {};
  }

  GangWriter &Writer;
  IRBuilderBase &B;
  CallInst &Call;
  Value *ItsLayout = nullptr, *Sink = nullptr;
  SmallVector<Value *, TileRows> Rows;
};

} // namespace

WideValue widenMatrixOperation(GangWriter &Writer, CallInst &Call) {
  IRBuilderBase &B = Writer.B;
  const Primitive P = calledPrimitive(&Call);
  if (P == Primitive::LoadRows)
    return WideValue::ofVectors({TileAccess(Writer, Call).load()});
  if (P == Primitive::StoreRows) {
    TileAccess(Writer, Call).store();
    return {};
  }
  ValueList Operands = commonOperands(Writer, Call);
  std::string Name = "__gpucc_native_multiply";
  if (P != Primitive::MultiplyMatrices) {
    Name = runtimeNameOf(*Call.getCalledFunction()) + "_gang";
    Operands.insert(Operands.begin(),
                    describeThread(Writer, B.getInt32(0), B.getInt32(0)));
  }
  return WideValue::ofBases({callByName(B, Name, Call.getType(), Operands)});
}

} // namespace gpucc
