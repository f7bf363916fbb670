#include "vectorize/analysis/ShapeAnalysis.h"

#include "vectorize/Marks.h"
#include "vectorize/VersionState.h"
#include "vectorize/analysis/KernelProperties.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace gpucc {
namespace {

/// A chain of loop-carried values weakens by one link in each sweep over the
/// function. After this many, all such values are taken to vary.
constexpr unsigned MostSweeps = 32;

/// Whether the phi is carried round a loop, and is no plain counter.
bool mayWeakenAgain(const PHINode &Phi, const ControlStructure &Control) {
  using namespace PatternMatch;
  const Loop *L = Control.levelOf(Phi.getParent());
  return L && L->getHeader() == Phi.getParent() &&
         !match(Phi.getIncomingValueForBlock(L->getLoopLatch()),
                m_Add(m_Specific(&Phi), m_Constant()));
}

} // namespace

ScalarKernel::ScalarKernel(Function &F)
    : Code(F),
      BlockDims(VersionState::read(F).value_or(VersionState()).BlockDims),
      Control(F), Arrays(F), LoadGroups(F, Arrays),
      AccessRuns(findAccessRuns(F, Arrays)),
      AddressArithmetic(findAddressArithmetic(F)), NeedsWarps(needsWarps(F)),
      AwaitsWarps(callsPrimitive(F, Primitive::AwaitWarps)) {
  for (Instruction &I : instructions(F)) {
    ReadsBlockIdxY |= isQuery(&I, Primitive::BlockIdx, 1);
    if (calledPrimitive(&I) == Primitive::ThreadIdx)
      ReadsThreadIdx[axisOf(cast<CallInst>(I))] = true;
  }
}

// Optimistic: a loop's phi starts from the value that enters the loop, and is
// weakened until the back edge agrees.
ShapeAnalysis::ShapeAnalysis(const ScalarKernel &Scalar, const Gang &Lanes)
    : Scalar(Scalar), Lanes(Lanes) {
  unsigned Sweeps = 0;
  for (bool Changed = Lanes.width() > 1; std::exchange(Changed, false);
       ++Sweeps)
    for (BasicBlock *Block : Control.blocks()) {
      for (Instruction &I : *Block) {
        if (I.getType()->isVoidTy())
          continue;
        auto *Phi = dyn_cast<PHINode>(&I);
        Shape New = Phi ? ofPhi(*Phi) : inferShape(I, *this);
        auto [Entry, First] = Inferred.try_emplace(&I, New);
        if (Phi && Sweeps >= MostSweeps && mayWeakenAgain(*Phi, Control))
          New = Shape::varying();
        else if (!First && Phi)
          New = commonShape(Entry->second, New);
        New.verify(Lanes);
        Changed |= First || New != Entry->second;
        Entry->second = New;
      }
      auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
      if (Branch && Branch->isConditional() &&
          !of(Branch->getCondition()).isUniform() &&
          Branches.insert(Block).second) {
        spreadDivergence(Block);
        Changed = true;
      }
    }
}

Shape ShapeAnalysis::of(const Value *V) const {
  if (isa<Argument>(V))
    return isThreadParameter(V) ? Shape::varying() : Shape();
  return Inferred.lookup(V);
}

bool ShapeAnalysis::repeatsInEachRow(const Value *V, unsigned Depth) const {
  if (Shape S = of(V); S.isExact())
    return !S.PerRow;
  const auto *Load = dyn_cast<LoadInst>(V);
  bool FollowsFromOperands =
      Load ? Load->isSimple() && !Arrays.arrayOf(Load->getPointerOperand())
           : isa<BinaryOperator, CastInst, GetElementPtrInst, SelectInst,
                 CmpInst>(V);
  return FollowsFromOperands && Depth > 0 &&
         all_of(cast<User>(V)->operands(), [&](const Value *Operand) {
           return repeatsInEachRow(Operand, Depth - 1);
         });
}

Shape ShapeAnalysis::ofPhi(const PHINode &Phi) const {
  if (isJoin(Phi.getParent()))
    return Shape::varying();
  std::optional<Shape> Result;
  for (const Value *Incoming : Phi.incoming_values())
    if (!isa<UndefValue>(Incoming) &&
        (!isa<Instruction>(Incoming) || Inferred.contains(Incoming)))
      Result = commonShape(Result.value_or(of(Incoming)), of(Incoming));
  return Result.value_or(Shape());
}

// Each side of the branch carries a label forward, and a node that gets two
// labels is a join, as in the analysis of Rosemann, Moll and Hack.
void ShapeAnalysis::spreadDivergence(BasicBlock *Branch) {
  Loop *Level = Control.levelOf(Branch);
  BasicBlock *Reconvergence = Control.reconvergencePoint(Branch, Level);
  DenseMap<BasicBlock *, BasicBlock *> Labels;
  for (BasicBlock *Node : Control.nodesBetween(Branch, Reconvergence))
    for (BasicBlock *Next : Control.successorsAt(Node, Level)) {
      if (!Next)
        continue;
      BasicBlock *Label = Node == Branch ? Next : Labels.lookup(Node);
      if (auto [Entry, First] = Labels.try_emplace(Next, Label);
          !First && Entry->second != Label) {
        Entry->second = Next;
        Joins.insert(Next);
      }
    }

  if (Reconvergence) {
    Masked.insert_range(
        drop_begin(Control.blocksBetween(Branch, Reconvergence, Level)));
    return;
  }
  DivergentLoops.insert(Level);
  Joins.insert(Level->getUniqueExitBlock());
  Masked.insert_range(Level->blocks());
}

} // namespace gpucc
