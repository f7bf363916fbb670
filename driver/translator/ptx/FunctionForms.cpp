// Calls, returns, branches through a table, and the stack.
#include "Operation.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

Results allocate(Operation &Op) {
  auto *Alignment =
      dyn_cast<ConstantInt>(Op.In.size() > 1 ? Op.In[1] : Op.getInt32(8));
  if (!Alignment || !Alignment->getValue().isPowerOf2())
    return Op.refuse("the alignment must be a constant power of two");
  AllocaInst *Memory = Op.CreateAlloca(Op.getInt8Ty(), Op.In[0]);
  Memory->setAlignment(Alignment->getAlignValue());
  return Memory;
}

Results saveStack(Operation &Op) { return Op.CreateStackSave(); }

Results restoreStack(Operation &Op) {
  return Op.CreateStackRestore(Op.reinterpret(Op.In[0], Op.getPtrTy()));
}

constexpr Form Forms[] = {{"call [uni]", "C C? C? C?", nullptr},
                          {"ret [uni]", "", nullptr},
                          {"brx idx [uni]", "r L", nullptr},
                          {"alloca u64", "=T T r?", allocate},
                          {"stacksave u64", "=T", saveStack},
                          {"stackrestore u64", "T", restoreStack}};

} // namespace

const Family FunctionFamily = {"Functions and the stack", Forms};

} // namespace gpucc::ptx
