// Branches from one asm statement to a label in another of the same function.
// They work on a GPU because nvcc pastes the statements together, and here they
// act like a goto at the end of the statement.
#ifndef GPUCC_TRANSLATOR_PTX_DISTANTBRANCHES_H
#define GPUCC_TRANSLATOR_PTX_DISTANTBRANCHES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <vector>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
} // namespace llvm

namespace gpucc::ptx {

class DistantBranches {
public:
  /// A branch from elsewhere would skip the evaluation of the statement's
  /// inputs, if it has any.
  void addLabel(unsigned Scope, llvm::StringRef Name, llvm::BasicBlock *Block,
                bool HasInputs);
  /// Placeholder is a terminator. Scopes are those open at the branch.
  void addBranch(llvm::Instruction *Placeholder, llvm::StringRef Label,
                 llvm::ArrayRef<unsigned> Scopes);
  /// Call after the last statement. Reports the branches that have no target.
  void connect(llvm::Function &F);

private:
  struct Label {
    llvm::BasicBlock *Block;
    bool HasInputs, IsAmbiguous;
  };
  struct Branch {
    llvm::Instruction *Placeholder;
    std::string Label;
    std::vector<unsigned> Scopes;
  };

  const Label *findTarget(const Branch &From) const;

  std::map<std::pair<unsigned, std::string>, Label> Labels;
  std::vector<Branch> Branches;
};

} // namespace gpucc::ptx

#endif
