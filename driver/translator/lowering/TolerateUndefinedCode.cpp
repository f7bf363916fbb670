// Programs break rules of C++ in ways that a GPU does not punish. Clang tells
// the optimiser that those rules hold, and this takes that back:
//
//   a byte that is read as bool is true if it is not zero; as a number it is
//     the signed byte
//   an enumeration may hold any value, and types may alias
//   `this`, a reference and the result of `new` may be null or misaligned
//   a function may end without returning its object
//   a branch on a variable that was never set goes one way or the other
#include "lowering/Lowering.h"
#include "support/Calls.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned AssumedOfAccesses[] = {
    LLVMContext::MD_align, LLVMContext::MD_nonnull, LLVMContext::MD_range,
    LLVMContext::MD_tbaa, LLVMContext::MD_tbaa_struct};

template <class FunctionOrCall>
void forgetPointerFacts(FunctionOrCall &Subject) {
  removeFromSignature(Subject, Attribute::NonNull);
  removeFromSignature(Subject, Attribute::Dereferenceable);
  for (unsigned Index = 0; Index < Subject.arg_size(); ++Index)
    if (!Subject.getAttributes().hasParamAttr(Index, Attribute::ByVal))
      Subject.removeParamAttr(Index, Attribute::Alignment);
}

/// Clang would look only at the lowest bit.
bool readsBool(const Instruction &I) {
  return isa<TruncInst>(I) && I.getType()->isIntegerTy(1) &&
         isa<LoadInst>(I.getOperand(0)) &&
         I.getOperand(0)->getType()->isIntegerTy(8);
}

void keepWholeByte(Instruction &Bool) {
  IRBuilder<> B(&Bool);
  Value *Byte = Bool.getOperand(0);
  for (User *Conversion : Bool.users()) {
    Type *Number = Conversion->getType();
    if (isa<ZExtInst>(Conversion))
      Conversion->replaceAllUsesWith(B.CreateSExt(Byte, Number));
    else if (isa<UIToFPInst>(Conversion))
      Conversion->replaceAllUsesWith(B.CreateSIToFP(Byte, Number));
  }
  Bool.replaceAllUsesWith(B.CreateIsNotNull(Byte));
  Bool.eraseFromParent();
}

/// Clang returns something where the type is trivial, and else ends the path.
bool fallsOffEnd(const Instruction &I) {
  const auto *Before = dyn_cast_or_null<CallInst>(I.getPrevNode());
  return isa<UnreachableInst>(I) && I.getFunction()->hasStructRetAttr() &&
         I.getFunction()->getReturnType()->isVoidTy() &&
         !(Before && Before->doesNotReturn());
}

void tolerate(Instruction &I) {
  for (unsigned Kind : AssumedOfAccesses)
    I.setMetadata(Kind, nullptr);
  if (auto *Call = dyn_cast<CallInst>(&I);
      Call && Call->getIntrinsicID() == Intrinsic::not_intrinsic)
    forgetPointerFacts(*Call);
  if (readsBool(I)) {
    keepWholeByte(I);
  } else if (fallsOffEnd(I)) {
    IRBuilder<>(&I).CreateRetVoid();
    I.eraseFromParent();
  }
}

} // namespace

void tolerateUndefinedCode(Module &M, const DeviceOptions &) {
  for (Function &F : M) {
    if (!F.isIntrinsic())
      forgetPointerFacts(F);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      tolerate(I);
  }
}

void defineUnsetBranches(Module &M, const DeviceOptions &) {
  for (Function &F : M)
    for (BasicBlock &Block : F) {
      Instruction *Branch = Block.getTerminator();
      if (isa<BranchInst, SwitchInst>(Branch) &&
          isa<UndefValue>(Branch->getOperand(0)))
        Branch->setOperand(
            0, Constant::getNullValue(Branch->getOperand(0)->getType()));
    }
}

} // namespace gpucc
