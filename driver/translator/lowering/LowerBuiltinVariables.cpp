// Turns threadIdx and its kin, which are variables so that programs can take
// their type and address, into primitives. Each function gets a private copy,
// which the optimiser dissolves wherever the address does not escape.
#include "lowering/Lowering.h"
#include "lowering/Primitives.h"
#include "support/GlobalUses.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

Value *createCopy(Function &F, Primitive P) {
  IRBuilder<> B(&*F.getEntryBlock().begin());
  Value *Copy = B.CreateAlloca(ArrayType::get(B.getInt32Ty(), 3));
  B.SetInsertPointPastAllocas(&F);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    B.CreateStore(createPrimitive(B, P, B.getInt32Ty(), B.getInt32(Axis)),
                  B.CreateConstGEP1_32(B.getInt32Ty(), Copy, Axis));
  return Copy;
}

} // namespace

void lowerBuiltinVariables(Module &M, const DeviceOptions &Options) {
  if (GlobalVariable *WarpSize = M.getNamedGlobal("warpSize");
      WarpSize && WarpSize->isDeclaration()) {
    WarpSize->setInitializer(
        ConstantInt::get(WarpSize->getValueType(), Options.WarpSize));
    WarpSize->setConstant(true);
    WarpSize->setLinkage(GlobalValue::PrivateLinkage);
  }
  for (auto [Name, P] : PositionVariables)
    if (GlobalVariable *Variable = M.getNamedGlobal(Name);
        Variable && Variable->isDeclaration())
      replaceInEachFunction(*Variable,
                            [&](Function &F) { return createCopy(F, P); });
}

} // namespace gpucc
