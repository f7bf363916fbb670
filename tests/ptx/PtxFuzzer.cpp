// Lowers any text as an asm statement, which must leave valid IR whether it is
// accepted or refused.
#include "ptx/CarryFlag.h"
#include "ptx/StatementEmitter.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace gpucc::ptx;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  LLVMContext Context;
  Module Device("fuzz", Context);
  IRBuilder<> B(Context);
  Type *Parameters[] = {B.getInt32Ty(), B.getInt16Ty(), B.getDoubleTy(),
                        B.getPtrTy(), B.getInt32Ty()};
  auto *Signature = FunctionType::get(
      StructType::get(B.getInt32Ty(), B.getInt64Ty(), B.getFloatTy()),
      Parameters, false);
  auto *F = Function::Create(Signature, Function::ExternalLinkage, "f", Device);
  B.SetInsertPoint(BasicBlock::Create(Context, "", F));
  CallInst *Call = B.CreateCall(
      InlineAsm::get(Signature, {reinterpret_cast<const char *>(Data), Size},
                     "=r,=r,=r,r,r,r,r,n", true),
      {F->getArg(0), F->getArg(1), F->getArg(2), F->getArg(3), B.getInt32(16)});
  B.CreateRet(Call);

  Registers Known(*F);
  DistantBranches Branches;
  consumeError(lowerAsm(*Call, Known, Branches, 89));
  localizeCarryFlag(Device);
  if (verifyModule(Device, &errs()))
    abort();
  return 0;
}
