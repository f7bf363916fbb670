// Calls of the runtime that serve all lanes at once; see entry_points.def.
#include "support/Calls.h"
#include "vectorize/transform/Bases.h"
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Widen.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The positions of __gpucc_rt_async_copy's arguments, after the thread.
enum CopyArgument : unsigned { To = 1, From, Bytes, SourceBytes, Alignment };

/// Each vector holds an argument's values, of which Entries says which count.
ValueList callWithEntries(GangWriter &Writer, CallInst &Call, Value *Entries,
                          ArrayRef<Value *> Vectors) {
  IRBuilderBase &B = Writer.B;
  ValueList Arguments{
      describeThread(Writer, B.getInt32(0), B.getInt32(0)),
      B.CreateZExt(Writer.bitsOf(Writer.activeLanes()), B.getInt64Ty())};
  if (!Vectors.empty())
    Arguments.push_back(Entries ? Entries : Arguments.back());
  for (Value *Vector : Vectors) {
    AllocaInst *Array = Writer.createTemporary(Vector->getType());
    B.CreateAlignedStore(Vector, Array, Array->getAlign());
    Arguments.push_back(Array);
  }
  callByName(B, Call.getCalledOperand()->getName() + "_gang", B.getVoidTy(),
             Arguments);
  return {};
}

ValueList callWithLanes(GangWriter &Writer, CallInst &Call) {
  bool Agree = all_of(drop_begin(Call.args()), [&](Value *Argument) {
    return Writer.Shapes.of(Argument).isUniform();
  });
  ValueList Vectors;
  for (Value *Argument : drop_begin(Call.args()))
    Vectors.push_back(Agree
                          ? Writer.B.CreateVectorSplat(1, Writer.base(Argument))
                          : Writer.vector(Argument));
  return callWithEntries(Writer, Call, Agree ? Writer.B.getInt64(1) : nullptr,
                         Vectors);
}

/// Whether the lanes of a row are likely to copy one range between them.
bool copiesRows(GangWriter &Writer, CallInst &Call) {
  auto IsDense = [&](CopyArgument Which, int64_t Size) {
    Shape Address = Writer.Shapes.of(Call.getArgOperand(Which));
    return !Address.Varying && Address.Stride == Size;
  };
  if (!Call.getCalledOperand()->getName().ends_with("_copy"))
    return false;
  auto *Size = dyn_cast<ConstantInt>(Call.getArgOperand(Bytes));
  return Size && isa<ConstantInt>(Call.getArgOperand(Alignment)) &&
         IsDense(To, Size->getSExtValue()) &&
         IsDense(From, Size->getSExtValue());
}

ValueList copyRows(GangWriter &Writer, CallInst &Call) {
  IRBuilderBase &B = Writer.B;
  unsigned Rows = Writer.Lanes.Rows;
  Value *Length =
      B.CreateVectorSplat(Rows, B.CreateMul(Call.getArgOperand(Bytes),
                                            B.getInt32(Writer.Lanes.Columns)));
  return callWithEntries(
      Writer, Call, B.getInt64(maskTrailingOnes<uint64_t>(Rows)),
      {Writer.basesByRow(Call.getArgOperand(To)),
       Writer.basesByRow(Call.getArgOperand(From)), Length, Length,
       B.CreateVectorSplat(Rows, Call.getArgOperand(Alignment))});
}

} // namespace

bool hasGangForm(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call &&
         Call->getCalledOperand()->getName().starts_with("__gpucc_rt_async_");
}

void widenGangCall(GangWriter &Writer, CallInst &Call) {
  if (!copiesRows(Writer, Call)) {
    callWithLanes(Writer, Call);
    return;
  }
  IRBuilderBase &B = Writer.B;
  Value *Whole = B.CreateLogicalAnd(
      Writer.activeLanes(),
      B.CreateICmpUGE(Writer.vector(Call.getArgOperand(SourceBytes)),
                      Writer.vector(Call.getArgOperand(Bytes))));
  Value *Dense = B.CreateAnd({B.CreateIsNull(B.CreateNot(Writer.bitsOf(Whole))),
                              writeGuard(Writer, Call.getArgOperand(To)),
                              writeGuard(Writer, Call.getArgOperand(From))});
  Writer.choose(
      Dense, /*Likely=*/true, [&] { return copyRows(Writer, Call); },
      [&] { return callWithLanes(Writer, Call); });
}

} // namespace gpucc
