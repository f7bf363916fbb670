// Calls of the runtime that serve all lanes at once; see async_abi.h.
#include "support/Calls.h"
#include "vectorize/LaneLoop.h"
#include "vectorize/Widen.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The positions of __gpucc_rt_async_copy's arguments, after the thread.
enum CopyArgument : unsigned { To = 1, From, Bytes, SourceBytes, Alignment };

/// Each vector holds an argument's values, of which Entries says which count.
Parts callWithEntries(GangValues &G, CallInst &Call, Value *Entries,
                      ArrayRef<Value *> Vectors) {
  IRBuilderBase &B = G.B;
  Parts Arguments{describeThread(G, B.getInt32(0), B.getInt32(0)),
                  B.CreateZExt(G.bitsOf(G.activeLanes()), B.getInt64Ty())};
  if (!Vectors.empty())
    Arguments.push_back(Entries ? Entries : Arguments.back());
  for (Value *Vector : Vectors) {
    AllocaInst *Array = G.createTemporary(Vector->getType());
    B.CreateAlignedStore(Vector, Array, Array->getAlign());
    Arguments.push_back(Array);
  }
  callByName(B, Call.getCalledOperand()->getName() + "_gang", B.getVoidTy(),
             Arguments);
  return {};
}

Parts callWithLanes(GangValues &G, CallInst &Call) {
  bool Agree = all_of(drop_begin(Call.args()), [&](Value *Argument) {
    return G.Known.of(Argument).isUniform();
  });
  Parts Vectors;
  for (Value *Argument : drop_begin(Call.args()))
    Vectors.push_back(Agree ? G.B.CreateVectorSplat(1, G.base(Argument))
                            : G.vector(Argument));
  return callWithEntries(G, Call, Agree ? G.B.getInt64(1) : nullptr, Vectors);
}

/// Whether the lanes of a row are likely to copy one range between them.
bool copiesRows(GangValues &G, CallInst &Call) {
  auto IsDense = [&](CopyArgument Which, int64_t Size) {
    Shape Address = G.Known.of(Call.getArgOperand(Which));
    return !Address.Varying && Address.Stride == Size;
  };
  if (!Call.getCalledOperand()->getName().ends_with("_copy"))
    return false;
  auto *Size = dyn_cast<ConstantInt>(Call.getArgOperand(Bytes));
  return Size && isa<ConstantInt>(Call.getArgOperand(Alignment)) &&
         IsDense(To, Size->getSExtValue()) &&
         IsDense(From, Size->getSExtValue());
}

Parts copyRows(GangValues &G, CallInst &Call) {
  IRBuilderBase &B = G.B;
  unsigned Rows = G.Lanes.Rows;
  auto Bases = [&](Value *Pointer) {
    Value *Vector = PoisonValue::get(FixedVectorType::get(B.getPtrTy(), Rows));
    for (unsigned Row = 0; Row < Rows; ++Row)
      Vector = B.CreateInsertElement(Vector, G.base(Pointer, Row), Row);
    return Vector;
  };
  Value *Length =
      B.CreateVectorSplat(Rows, B.CreateMul(Call.getArgOperand(Bytes),
                                            B.getInt32(G.Lanes.Columns)));
  return callWithEntries(
      G, Call, B.getInt64(maskTrailingOnes<uint64_t>(Rows)),
      {Bases(Call.getArgOperand(To)), Bases(Call.getArgOperand(From)), Length,
       Length, B.CreateVectorSplat(Rows, Call.getArgOperand(Alignment))});
}

} // namespace

bool hasGangForm(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call &&
         Call->getCalledOperand()->getName().starts_with("__gpucc_rt_async_");
}

void widenGangCall(GangValues &G, CallInst &Call) {
  if (!copiesRows(G, Call)) {
    callWithLanes(G, Call);
    return;
  }
  IRBuilderBase &B = G.B;
  Value *Whole = B.CreateLogicalAnd(
      G.activeLanes(),
      B.CreateICmpUGE(G.vector(Call.getArgOperand(SourceBytes)),
                      G.vector(Call.getArgOperand(Bytes))));
  Value *Dense = B.CreateAnd({B.CreateIsNull(B.CreateNot(G.bitsOf(Whole))),
                              followsStride(G, Call.getArgOperand(To)),
                              followsStride(G, Call.getArgOperand(From))});
  G.choose(
      Dense, /*Likely=*/true, [&] { return copyRows(G, Call); },
      [&] { return callWithLanes(G, Call); });
}

} // namespace gpucc
