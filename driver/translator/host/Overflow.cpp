#include "host/Overflow.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {

static bool isSmallConstant(const Value *Factor) {
  constexpr unsigned MostBits = 16;
  const auto *Number = dyn_cast<ConstantInt>(Factor);
  return Number && Number->getValue().isSignedIntN(MostBits);
}

void wrapHostProducts(Module &Host) {
  for (Function &F : Host)
    for (Instruction &I : instructions(F))
      if (I.getOpcode() == Instruction::Mul &&
          none_of(I.operand_values(), isSmallConstant))
        I.setHasNoSignedWrap(false);
}

} // namespace gpucc
