// Where each lane chooses among addresses that have strides, the chosen one has
// none. LLVM even makes that of two loads. This gives each choice its own
// access again, which needs a mask but no gather:
//
//   x = a[c ? i : j]   ->   if (c) x = a[i]; else x = a[j];
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/analysis/ShapeAnalysis.h"
#include "vectorize/transform/Normalize.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned LongestChain = 6, MostChoices = 3, MostAccesses = 64;

/// From an access to the phi or selection that makes its address vary. Each
/// instruction is an operand of the one before.
using Chain = SmallVector<Instruction *, LongestChain>;

/// Whether a load, and what leads to it, can move up into the predecessors.
bool canHoist(const Chain &Steps) {
  Instruction *Load = Steps.front(), *Phi = Steps.back();
  BasicBlock *Block = Phi->getParent();
  auto IsAvailable = [&](Value *Operand) {
    auto *I = dyn_cast<Instruction>(Operand);
    return !I || I->getParent() != Block || is_contained(Steps, I);
  };
  return isa<LoadInst>(Load) && Phi->getNumOperands() <= MostChoices &&
         all_of(drop_end(Steps),
                [&](Instruction *Step) {
                  return Step->getParent() == Block &&
                         all_of(Step->operand_values(), IsAvailable);
                }) &&
         none_of(make_range(Block->begin(), Load->getIterator()),
                 [](Instruction &I) { return I.mayHaveSideEffects(); }) &&
         all_of(predecessors(Block),
                [](BasicBlock *From) { return From->getSingleSuccessor(); });
}

Chain findChain(Instruction &Access, const ShapeAnalysis &Shapes) {
  auto Varies = [&](Value *V) { return Shapes.of(V).Varying; };
  Value *Part = getLoadStorePointerOperand(&Access);
  if (!Part || !Varies(Part) || Access.isVolatile() || Access.isAtomic() ||
      Shapes.Arrays.arrayOf(Part))
    return {};
  for (Chain Steps{&Access}; Steps.size() < LongestChain;) {
    auto *I = dyn_cast<Instruction>(Part);
    if (!I)
      return {};
    Steps.push_back(I);
    if (isa<SelectInst>(I))
      return none_of(drop_begin(I->operand_values()), Varies) ? Steps : Chain();
    if (isa<PHINode>(I))
      return Shapes.isJoin(I->getParent()) && I->getNumOperands() > 1 &&
                     none_of(I->operand_values(), Varies) && canHoist(Steps)
                 ? Steps
                 : Chain();
    bool KeepsStrides =
        isa<GetElementPtrInst, SExtInst, ZExtInst>(I) ||
        is_contained({Instruction::Add, Instruction::Sub}, I->getOpcode());
    if (!KeepsStrides || count_if(I->operand_values(), Varies) != 1)
      return {};
    Part = *find_if(I->operand_values(), Varies);
  }
  return {};
}

/// Returns the copy of the access.
Instruction *copyWith(const Chain &Steps, Value *Choice, Instruction *Before) {
  Instruction *Original = Steps.back(), *Copy = nullptr;
  for (Instruction *Step : reverse(drop_end(Steps))) {
    Copy = Step->clone();
    Copy->replaceUsesOfWith(std::exchange(Original, Step),
                            std::exchange(Choice, Copy));
    Copy->insertBefore(Before->getIterator());
  }
  return Copy;
}

void split(const Chain &Steps) {
  Instruction *Access = Steps.front();
  SmallVector<Instruction *, MostChoices> Copies;
  if (auto *Phi = dyn_cast<PHINode>(Steps.back())) {
    for (auto [Choice, From] : zip(Phi->incoming_values(), Phi->blocks()))
      Copies.push_back(copyWith(Steps, Choice, From->getTerminator()));
  } else {
    auto *Select = cast<SelectInst>(Steps.back());
    Instruction *Then = nullptr, *Else = nullptr;
    SplitBlockAndInsertIfThenElse(Select->getCondition(), Access, &Then, &Else);
    Copies = {copyWith(Steps, Select->getTrueValue(), Then),
              copyWith(Steps, Select->getFalseValue(), Else)};
  }
  if (!Access->use_empty()) {
    PHINode *Loaded = PHINode::Create(Access->getType(), Copies.size(), "",
                                      Access->getParent()->begin());
    for (Instruction *Copy : Copies)
      Loaded->addIncoming(Copy, Copy->getParent());
    Access->replaceAllUsesWith(Loaded);
  }
  Access->eraseFromParent();
}

SmallVector<Chain> findChains(Function &F) {
  ScalarKernel Scalar(F);
  ShapeAnalysis Shapes(Scalar, Scalar.typicalGang());
  SmallVector<Chain> Chains;
  for (Instruction &I : instructions(F))
    if (Chain Steps = findChain(I, Shapes);
        !Steps.empty() && Chains.size() < MostAccesses)
      Chains.push_back(Steps);
  // Those of phis go first, since the others split blocks.
  partition(Chains,
            [](const Chain &Steps) { return isa<PHINode>(Steps.back()); });
  return Chains;
}

} // namespace

void splitChosenAccesses(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &) {
    SmallVector<Chain> Chains = findChains(F);
    if (Chains.empty())
      return;
    for_each(Chains, split);
    Passes.run(F, "dce");
    normalizeControlFlow(F, Passes);
  });
}

} // namespace gpucc
