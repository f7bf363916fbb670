// Finds the pointer parameters that a kernel only ever dereferences. Their
// value cannot be observed, so the runtime may swap a pointer to host memory
// for one that faults, as the real one would on a GPU.
#include "split/Split.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Follows a pointer through unoptimised code, where it rests in variables.
class PointerWalk {
public:
  bool isOnlyDereferenced(Argument &Parameter) {
    Derived.insert(&Parameter);
    for (size_t Next = 0; Next < Derived.size(); ++Next)
      if (!all_of(Derived[Next]->uses(), [&](Use &U) { return follow(U); }))
        return false;
    return Dereferenced;
  }

private:
  bool follow(Use &U) {
    User *Holder = U.getUser();
    if (isa<GetElementPtrInst, PHINode, SelectInst>(Holder)) {
      Derived.insert(Holder);
      return true;
    }
    if (auto *Store = dyn_cast<StoreInst>(Holder);
        Store && U.getOperandNo() == 0)
      return followVariable(Store->getPointerOperand());
    if (isa<LoadInst, StoreInst, MemIntrinsic>(Holder) ||
        (isa<AtomicRMWInst, AtomicCmpXchgInst>(Holder) &&
         U.getOperandNo() == 0)) {
      Dereferenced = true;
      return true;
    }
    if (auto *Test = dyn_cast<ICmpInst>(Holder))
      return isa<ConstantPointerNull>(Test->getOperand(1));
    auto *Call = dyn_cast<CallBase>(Holder);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || Callee->isDeclaration() ||
        U.getOperandNo() >= Callee->arg_size())
      return false;
    Derived.insert(Callee->getArg(U.getOperandNo()));
    return true;
  }

  bool followVariable(Value *Address) {
    auto *Variable = dyn_cast<AllocaInst>(Address);
    if (!Variable || !Variable->getAllocatedType()->isPointerTy() ||
        !isAllocaPromotable(Variable))
      return false;
    for (User *Holder : Variable->users())
      if (isa<LoadInst>(Holder))
        Derived.insert(Holder);
    return true;
  }

  SetVector<Value *> Derived;
  bool Dereferenced = false;
};

} // namespace

std::vector<uint32_t> dereferencedParameters(Function &Body,
                                             const KernelInfo &Kernel) {
  std::vector<uint32_t> Offsets;
  for (auto [Piece, Parameter] : zip_equal(Kernel.Pieces, Body.args()))
    if (Piece.Kind == ArgumentPiece::Value &&
        Parameter.getType()->isPointerTy() &&
        PointerWalk().isOnlyDereferenced(Parameter))
      Offsets.push_back(Piece.Offset);
  return Offsets;
}

} // namespace gpucc
