// Carries out the decisions of plan/Streaming.h.
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/plan/Streaming.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

/// How many instructions back an address is rewritten.
constexpr unsigned DeepestSubstitution = 12;

/// V as it would be with the replacements, to which it adds what it rewrites.
/// What is loaded or carried stays as it is.
Value *substitute(IRBuilderBase &B, Value *V,
                  DenseMap<const Value *, Value *> &Replacements,
                  unsigned Depth = DeepestSubstitution) {
  if (Value *Replacement = Replacements.lookup(V))
    return Replacement;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == 0 ||
      !isa<BinaryOperator, CastInst, GetElementPtrInst>(I) || I->isIntDivRem())
    return V;
  SmallVector<Value *> Operands;
  for (Value *Operand : I->operands())
    Operands.push_back(substitute(B, Operand, Replacements, Depth - 1));
  if (equal(Operands, I->operand_values()))
    return V;
  Instruction *Copy = I->clone();
  copy(Operands, Copy->op_begin());
  return Replacements[V] = B.Insert(Copy);
}

Value *addressAhead(IRBuilderBase &B, const Prefetch &Planned) {
  Value *Address = getLoadStorePointerOperand(Planned.Access);
  if (Planned.isInBytes())
    return B.CreatePtrAdd(Address, B.getInt64(Planned.Distance));
  auto Replace = [&](const Value *Old, Value *New) {
    DenseMap<const Value *, Value *> Replacements{{Old, New}};
    Address = substitute(B, Address, Replacements);
  };
  if (Planned.BlockIdx)
    Replace(Planned.BlockIdx,
            B.CreateAdd(createAxisQuery(B, Primitive::BlockIdx, 0),
                        B.getInt32(Planned.Distance)));
  for (const Induction &Counter : Planned.Inductions) {
    Value *Later = Counter.Phi;
    for (unsigned Ahead = 0; Ahead < Planned.Distance; ++Ahead) {
      Later = B.CreateAdd(Later, Counter.Step);
      cast<Instruction>(Later)->copyIRFlags(Counter.Next);
    }
    Replace(Counter.Phi, Later);
  }
  return Address;
}

void insertPrefetch(const Prefetch &Planned, Instruction *Before) {
  IRBuilder<> B(Before);
  // For reading, into the second-level cache, of data.
  if (Value *Ahead = addressAhead(B, Planned);
      Ahead != getLoadStorePointerOperand(Planned.Access))
    B.CreateIntrinsic(Intrinsic::prefetch, B.getPtrTy(),
                      {Ahead, B.getInt32(0), B.getInt32(2), B.getInt32(1)});
}

StreamingPlan decide(Function &F, const Gang &Lanes, const Machine &Cpu) {
  ScalarKernel Scalar(F);
  return planStreaming(Plan(Scalar, Lanes, Cpu), Cpu);
}

} // namespace

void applyStreaming(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &Record) {
    StreamingPlan Streaming =
        decide(F, Record.Lanes, machineFor(Passes.targetInfo(F)));
    Record.MergesBlocks = Streaming.MergesBlocks;
    // Most such loops run once or not at all, and then pay nothing.
    DenseMap<BasicBlock *, Instruction *> AfterLatch;
    for (auto [Latch, Header] : Streaming.BackEdges) {
      IRBuilder<> B(
          SplitBlockPredecessors(Header, Latch, ".again")->getTerminator());
      AfterLatch[Latch] =
          createPrimitive(B, Primitive::Interleave, B.getVoidTy());
    }
    for (const Prefetch &Each : Streaming.Prefetches)
      insertPrefetch(Each,
                     Each.Latch ? AfterLatch.at(Each.Latch) : Each.Access);
  });
}

} // namespace gpucc
