// Turns threadIdx and its kin, which are variables so that programs can take
// their type and address, into primitives. Each function gets a private copy,
// which the optimiser dissolves wherever the address does not escape.
#include "lowering/Lowering.h"
#include "lowering/Primitives.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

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
  for (auto [Name, P] : PositionVariables) {
    GlobalVariable *Variable = M.getNamedGlobal(Name);
    if (!Variable || !Variable->isDeclaration())
      continue;
    convertUsersOfConstantsToInstructions({Variable});
    DenseMap<Function *, Value *> Copies;
    for (Use &U : make_early_inc_range(Variable->uses()))
      if (auto *I = dyn_cast<Instruction>(U.getUser())) {
        Value *&Copy = Copies[I->getFunction()];
        if (!Copy)
          Copy = createCopy(*I->getFunction(), P);
        U.set(Copy);
      }
  }
}

} // namespace gpucc
