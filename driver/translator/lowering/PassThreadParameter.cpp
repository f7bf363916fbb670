// Hands the abi::Thread down the calls as a new first parameter, to kernels, to
// the functions that use a primitive, and to all that may be called indirectly.
// A thread-local variable would not do: blocks are suspended and resumed.
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/Primitives.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

FunctionType *withLeadingPointer(FunctionType *Ty) {
  SmallVector<Type *> Parameters{PointerType::getUnqual(Ty->getContext())};
  append_range(Parameters, Ty->params());
  return FunctionType::get(Ty->getReturnType(), Parameters, Ty->isVarArg());
}

AttributeList shiftParameters(LLVMContext &Context, AttributeList Old,
                              unsigned Count) {
  SmallVector<AttributeSet> Parameters(1);
  for (unsigned I = 0; I < Count; ++I)
    Parameters.push_back(
        Old.getParamAttrs(I).removeAttribute(Context, Attribute::StructRet));
  return AttributeList::get(
      Context, Old.getFnAttrs().removeAttribute(Context, Attribute::Memory),
      Old.getRetAttrs(), Parameters);
}

Function *addParameter(Function &Old) {
  Function *New = Function::Create(withLeadingPointer(Old.getFunctionType()),
                                   Old.getLinkage(), "", Old.getParent());
  New->copyAttributesFrom(&Old);
  New->setComdat(Old.getComdat());
  New->setAttributes(
      shiftParameters(Old.getContext(), Old.getAttributes(), Old.arg_size()));
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->end(), &Old);
  New->getArg(0)->setName("thread");
  for (auto [From, To] : zip(Old.args(), drop_begin(New->args()))) {
    From.replaceAllUsesWith(&To);
    To.takeName(&From);
  }
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
  return New;
}

void passThread(CallInst &Call) {
  SmallVector<Value *> Arguments{Call.getFunction()->getArg(0)};
  append_range(Arguments, Call.args());
  CallInst *New =
      IRBuilder<>(&Call).CreateCall(withLeadingPointer(Call.getFunctionType()),
                                    Call.getCalledOperand(), Arguments);
  New->setCallingConv(Call.getCallingConv());
  New->setAttributes(shiftParameters(Call.getContext(), Call.getAttributes(),
                                     Call.arg_size()));
  New->takeName(&Call);
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

} // namespace

void passThreadParameter(Module &M, const DeviceOptions &) {
  FunctionSet Needy = functionsReaching(M, [](const Instruction &I) {
    const Function &F = *I.getFunction();
    if (&I == &F.front().front() && (isKernel(F) || F.hasAddressTaken()))
      return true;
    const auto *Call = dyn_cast<CallInst>(&I);
    return Call &&
           (Call->isIndirectCall() || calledPrimitive(Call) != Primitive::None);
  });
  FunctionSet Extended;
  for (Function *F : Needy)
    Extended.insert(addParameter(*F));
  for (Function *F : Extended)
    for (Instruction &I : make_early_inc_range(instructions(*F)))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Call->isIndirectCall() ||
            Extended.contains(dyn_cast<Function>(Call->getCalledOperand())))
          passThread(*Call);
}

} // namespace gpucc
