// Carries out plan/Window.h.
#include "lowering/MemorySpaces.h"
#include "vectorize/transform/Bases.h"
#include "vectorize/transform/Widen.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

class WindowWriter {
public:
  WindowWriter(GangWriter &Writer, const Window &Planned)
      : Writer(Writer), B(Writer.B), Planned(Planned),
        Leader(*Planned.Members.front()),
        Pointer(getLoadStorePointerOperand(&Leader)),
        Element(B.getIntNTy(accessedBytes(Leader) * 8)),
        ChunkType(FixedVectorType::get(Element, Planned.ChunkLength)),
        Runs(Writer.Lanes.width() / Planned.Run), Firsts(Runs) {}

  void write() {
    bool Loads = isa<LoadInst>(Leader);
    // The padding of shared memory covers what inactive lanes would read.
    bool ServesAnyMask = Loads && spaceOf(Pointer) == MemorySpace::Shared &&
                         Runs == 1 &&
                         Planned.bytes() <= int64_t{abi::SharedAlignment};
    Value *Holds = ServesAnyMask ? B.getTrue() : Writer.allActive();
    for (Value *Part : Planned.ByShape)
      Holds = B.CreateAnd(writeGuard(Writer, Part), Holds);
    for (const Window::Test &Each : Planned.Tests)
      Holds = B.CreateAnd(test(Each), Holds);

    ValueList Results = Writer.choose(
        Holds, /*Likely=*/ServesAnyMask || !Writer.mask(),
        [&] { return Loads ? load() : store(); },
        [&] {
          ValueList Gathered;
          for (Instruction *Member : Planned.Members)
            append_range(Gathered, widenScattered(Writer, *Member, Leader));
          return Gathered;
        });
    for (auto [Member, Result] : zip(Planned.Members, Results))
      if (!Member->use_empty())
        Writer.define(*Member, WideValue::ofVectors({Result}));
  }

private:
  Value *test(const Window::Test &Predicted) {
    Value *Indices = B.CreateFreeze(Writer.vector(Predicted.Index));
    Type *Ty = Predicted.Index->getType();
    auto [Least, Most] = std::ranges::minmax(Predicted.Offsets);
    SmallVector<Constant *> Offsets;
    SmallVector<int> Leaders;
    for (unsigned Lane = 0; Lane < Writer.Lanes.width(); ++Lane) {
      Offsets.push_back(
          ConstantInt::getSigned(Ty, Predicted.Offsets[Lane % Planned.Run]));
      Leaders.push_back(static_cast<int>(Lane / Planned.Run * Planned.Run));
    }
    Value *Expected = B.CreateAdd(B.CreateShuffleVector(Indices, Leaders),
                                  ConstantVector::get(Offsets));
    Value *Holds = B.CreateIsNull(Writer.bitsOf(
        B.CreateAnd(B.CreateICmpNE(Indices, Expected), Writer.activeLanes())));
    for (unsigned Run = 0; Run < Runs; ++Run) {
      Value *First = Firsts[Run][Predicted.Index] =
          B.CreateExtractElement(Indices, uint64_t{Run} * Planned.Run);
      // Far from where an extension of either sign would wrap.
      if (Ty->isIntegerTy(32))
        Holds = B.CreateAnd(
            B.CreateICmpULT(
                B.CreateAdd(First, ConstantInt::getSigned(Ty, Least)),
                B.getInt32(INT32_MAX - (Most - Least))),
            Holds);
    }
    return Holds;
  }

  /// A part of the address, in the first lane of a run.
  Value *inFirstLane(Value *Part, unsigned Run) {
    if (Value *First = Firsts[Run].lookup(Part))
      return First;
    if (isa<Constant>(Part) || is_contained(Planned.ByShape, Part))
      return Writer.base(Part, Run);
    return cloneWith(B, *cast<Instruction>(Part),
                     [&](Value *Operand) { return inFirstLane(Operand, Run); });
  }

  ValueList shuffle(ValueList Vectors) {
    for (const ShuffleNetwork::Step &Each : Planned.Network.Steps)
      Vectors.push_back(B.CreateShuffleVector(
          Vectors[Each.First], Vectors[Each.Second], Each.Picks));
    ValueList Outputs;
    for (unsigned Number : Planned.Network.Outputs)
      Outputs.push_back(Vectors[Number]);
    return Outputs;
  }

  /// Count elements of the vector from First on, padded to Length.
  Value *slice(Value *Vector, unsigned First, unsigned Count, unsigned Length) {
    return B.CreateShuffleVector(
        Vector, createSequentialMask(First, Count, Length - Count));
  }

  ValueList load() {
    size_t Count = Planned.Members.size();
    SmallVector<ValueList> Pieces(Count);
    for (unsigned Run = 0; Run < Runs; ++Run) {
      Value *Base = inFirstLane(Pointer, Run);
      ValueList Chunks;
      for (const Window::Chunk &Each : Planned.Chunks)
        Chunks.push_back(slice(
            B.CreateAlignedLoad(ChunkType,
                                B.CreatePtrAdd(Base, B.getInt64(Each.Offset)),
                                Align(1)),
            0, Planned.ChunkLength, Planned.PieceLength));
      for (auto [Number, Piece] : enumerate(shuffle(Chunks)))
        Pieces[Number % Count].push_back(Piece);
    }
    ValueList Results;
    for (auto [Member, Own] : zip_equal(Planned.Members, Pieces))
      Results.push_back(B.CreateBitOrPointerCast(
          concatenate(B, Own), Writer.vectorOf(Member->getType())));
    return Results;
  }

  ValueList store() {
    ValueList Data;
    for (Instruction *Member : Planned.Members)
      Data.push_back(B.CreateBitOrPointerCast(
          Writer.vector(Member->getOperand(0)), Writer.vectorOf(Element)));
    for (unsigned Run = 0; Run < Runs; ++Run) {
      Value *Base = inFirstLane(Pointer, Run);
      ValueList Pieces;
      for (unsigned First = 0; First < Planned.Run;
           First += Planned.PieceLength)
        for (Value *Vector : Data)
          Pieces.push_back(slice(Vector, Run * Planned.Run + First,
                                 Planned.PieceLength, Planned.PieceLength));
      for (auto [Each, Vector] : zip_equal(Planned.Chunks, shuffle(Pieces)))
        storeChunk(slice(Vector, 0, Planned.ChunkLength, Planned.ChunkLength),
                   B.CreatePtrAdd(Base, B.getInt64(Each.Offset)), Each.Written);
    }
    return {};
  }

  void storeChunk(Value *Vector, Value *At, uint64_t Written) {
    SmallVector<Constant *> Flags;
    for (unsigned Slot = 0; Slot < Planned.ChunkLength; ++Slot)
      Flags.push_back(B.getInt1(Written >> Slot & 1));
    Constant *Mask = ConstantVector::get(Flags);
    if (Mask->isAllOnesValue())
      B.CreateAlignedStore(Vector, At, Align(1));
    else
      B.CreateMaskedStore(Vector, At, Align(1), Mask);
  }

  GangWriter &Writer;
  IRBuilderBase &B;
  const Window &Planned;
  Instruction &Leader;
  Value *Pointer;
  Type *Element, *ChunkType;
  unsigned Runs;
  /// For each run, the tested indices of its first lane.
  SmallVector<DenseMap<Value *, Value *>, 1> Firsts;
};

} // namespace

void widenWindow(GangWriter &Writer, Instruction &Access,
                 const Window &Planned) {
  if (&Access == (isa<LoadInst>(Access) ? Planned.Members.front()
                                        : Planned.Members.back()))
    WindowWriter(Writer, Planned).write();
}

} // namespace gpucc
