#include "vectorize/transform/StopAtFailures.h"

#include "lowering/Primitives.h"
#include "support/Calls.h"
#include "vectorize/Marks.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Each test that leads to such a block gets its own copy.
constexpr unsigned LongestFailure = 32;

bool fails(const BasicBlock &Block) {
  const Instruction *Last = Block.getTerminator()->getPrevNode();
  if (!isa<UnreachableInst>(Block.getTerminator()) || !Last ||
      Block.size() > LongestFailure)
    return false;
  return calledPrimitive(Last) == Primitive::Trap ||
         (calledPrimitive(Last) == Primitive::ExitThread &&
          any_of(Block, [](const Instruction &I) {
            return calledPrimitive(&I) == Primitive::AssertFailed;
          }));
}

void rejoin(BasicBlock &Failure, BranchInst &Test) {
  Function &F = *Failure.getParent();
  BasicBlock *From = Test.getParent(),
             *Onward = Test.getSuccessor(Test.getSuccessor(0) == &Failure);
  ValueToValueMapTy Copies;
  BasicBlock *Own = CloneBasicBlock(&Failure, Copies, "", &F);
  for (PHINode &Phi : Failure.phis()) {
    cast<Instruction>(Copies[&Phi])->eraseFromParent();
    Copies[&Phi] = Phi.getIncomingValueForBlock(From);
  }
  remapInstructionsInBlocks(Own, Copies);
  Own->getTerminator()->eraseFromParent();
  bool Traps = calledPrimitive(&Own->back()) == Primitive::Trap;
  Own->back().eraseFromParent();
  IRBuilder<> B(Own);
  if (Traps)
    callByName(B, "__gpucc_rt_trap", B.getVoidTy(), F.getArg(ThreadParameter));
  createPrimitive(B, Primitive::StopGang, B.getVoidTy());
  B.CreateBr(Onward);
  for (PHINode &Phi : Onward->phis())
    Phi.addIncoming(Phi.getIncomingValueForBlock(From), Own);
  Failure.removePredecessor(From, /*KeepOneInputPHIs=*/true);
  Test.replaceSuccessorWith(&Failure, Own);
}

} // namespace

void stopAtFailures(Function &F) {
  SmallVector<std::pair<BasicBlock *, BranchInst *>> Tests;
  for (BasicBlock &Block : F) {
    auto *Test = dyn_cast<BranchInst>(Block.getTerminator());
    if (Test && Test->isConditional() &&
        fails(*Test->getSuccessor(0)) != fails(*Test->getSuccessor(1)))
      Tests.emplace_back(Test->getSuccessor(fails(*Test->getSuccessor(1))),
                         Test);
  }
  for (auto [Failure, Test] : Tests)
    rejoin(*Failure, *Test);
  if (!Tests.empty())
    EliminateUnreachableBlocks(F);
}

} // namespace gpucc
