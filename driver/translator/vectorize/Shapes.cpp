#include "vectorize/Shapes.h"

using namespace llvm;

namespace gpucc {

Shape meet(const Shape &A, const Shape &B) {
  if (!A.isExact() || !B.isExact() || A.Stride != B.Stride)
    return Shape::varying();
  return {.Stride = A.Stride,
          .PerRow = A.PerRow || B.PerRow,
          .ZeroBits = std::min(A.ZeroBits, B.ZeroBits)};
}

// Optimistic: a loop's phi starts from the value that enters the loop, and is
// weakened until the back edge agrees.
Shapes::Shapes(const ScalarKernel &Scalar, const Gang &Lanes)
    : Scalar(Scalar), Lanes(Lanes) {
  for (bool Changed = Lanes.width() > 1; std::exchange(Changed, false);)
    for (BasicBlock *Block : Control.blocks()) {
      for (Instruction &I : *Block) {
        if (I.getType()->isVoidTy())
          continue;
        auto *Phi = dyn_cast<PHINode>(&I);
        Shape New = Phi ? ofPhi(*Phi) : inferShape(I, *this);
        auto [Entry, First] = Known.try_emplace(&I, New);
        if (!First && Phi)
          New = meet(Entry->second, New);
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

Shape Shapes::of(const Value *V) const {
  // The first parameter is the thread.
  if (const auto *Parameter = dyn_cast<Argument>(V))
    return Parameter->getArgNo() == 0 ? Shape::varying() : Shape();
  return Known.lookup(V);
}

bool Shapes::repeatsInEachRow(const Value *V, unsigned Depth) const {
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

Shape Shapes::ofPhi(const PHINode &Phi) const {
  if (isJoin(Phi.getParent()))
    return Shape::varying();
  std::optional<Shape> Result;
  for (const Value *Incoming : Phi.incoming_values())
    if (!isa<UndefValue>(Incoming) &&
        (!isa<Instruction>(Incoming) || Known.contains(Incoming)))
      Result = meet(Result.value_or(of(Incoming)), of(Incoming));
  return Result.value_or(Shape());
}

// Each side of the branch carries a label forward, and a node that gets two
// labels is where their lanes mix.
void Shapes::spreadDivergence(BasicBlock *Branch) {
  Loop *Level = Control.levelOf(Branch);
  BasicBlock *Meeting = Control.meetingPoint(Branch, Level);
  DenseMap<BasicBlock *, BasicBlock *> Labels;
  for (BasicBlock *Node : Control.nodesBetween(Branch, Meeting))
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

  if (Meeting) {
    Masked.insert_range(
        drop_begin(Control.blocksBetween(Branch, Meeting, Level)));
    return;
  }
  DivergentLoops.insert(Level);
  Joins.insert(Level->getUniqueExitBlock());
  Masked.insert_range(Level->blocks());
}

} // namespace gpucc
