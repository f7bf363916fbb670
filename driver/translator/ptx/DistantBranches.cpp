#include "DistantBranches.h"

#include "support/Diagnostics.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// A new branch may pass over a value's definition or the start of a variable's
/// lifetime.
void repairSkippedCode(Function &F) {
  const DominatorTree Dominators(F);
  SmallVector<Instruction *> Skipped;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (I.isLifetimeStartOrEnd())
      I.eraseFromParent();
    else if (any_of(I.uses(),
                    [&](const Use &U) { return !Dominators.dominates(&I, U); }))
      Skipped.push_back(&I);
  for (Instruction *I : Skipped)
    DemoteRegToStack(*I);
}

} // namespace

void DistantBranches::addLabel(unsigned Scope, StringRef Name,
                               BasicBlock *Block, bool HasInputs) {
  auto [Entry, IsNew] =
      Labels.try_emplace({Scope, Name.str()}, Label{Block, HasInputs, false});
  Entry->second.IsAmbiguous = !IsNew;
}

void DistantBranches::addBranch(Instruction *Placeholder, StringRef Label,
                                ArrayRef<unsigned> Scopes) {
  Branches.push_back({Placeholder, Label.str(), Scopes});
}

const DistantBranches::Label *
DistantBranches::findTarget(const Branch &From) const {
  for (unsigned Scope : reverse(From.Scopes))
    if (auto Found = Labels.find({Scope, From.Label}); Found != Labels.end())
      return &Found->second;
  return nullptr;
}

void DistantBranches::connect(Function &F) {
  for (const Branch &Each : Branches) {
    const Label *Target = findTarget(Each);
    if (Target && !Target->IsAmbiguous && !Target->HasInputs)
      ReplaceInstWithInst(Each.Placeholder, BranchInst::Create(Target->Block));
    else
      reportError(*Each.Placeholder,
                  "inline PTX: the target '" + Each.Label + "' of 'bra' " +
                      (!Target ? "is not a label of this function"
                       : Target->IsAmbiguous
                           ? "is defined twice"
                           : "is in another asm statement that has inputs"));
  }
  if (!Branches.empty())
    repairSkippedCode(F);
}

} // namespace gpucc::ptx
