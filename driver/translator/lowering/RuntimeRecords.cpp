#include "lowering/RuntimeRecords.h"

#include "gpucc/abi.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "support/Calls.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {

LoadInst *loadField(IRBuilderBase &B, Type *Ty, Value *Record, size_t Offset) {
  LoadInst *Load = B.CreateLoad(
      Ty, B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Record, Offset));
  Load->setMetadata(LLVMContext::MD_invariant_load,
                    MDNode::get(B.getContext(), {}));
  return Load;
}

Value *warpScratchOf(IRBuilderBase &B, Value *Scratch, Value *Rank,
                     unsigned WarpSize) {
  Value *Warp =
      B.CreateZExt(B.CreateLShr(Rank, Log2_32(WarpSize)), B.getInt64Ty());
  return B.CreatePtrAdd(Scratch,
                        B.CreateMul(Warp, B.getInt64(abi::WarpScratchBytes)));
}

Value *isInSharedMemory(IRBuilderBase &B, Value *Pointer, Value *Block,
                        Value *Shared) {
  if (MemorySpace Space = spaceOf(Pointer); Space != MemorySpace::Unknown)
    return B.getInt32(Space == MemorySpace::Shared);
  Value *Bytes =
      B.CreateAdd(loadField(B, B.getInt32Ty(), Block,
                            offsetof(abi::Block, StaticSharedBytes)),
                  loadField(B, B.getInt32Ty(), Block,
                            offsetof(abi::Block, DynamicSharedBytes)));
  Value *Offset = B.CreateSub(B.CreatePtrToInt(Pointer, B.getInt64Ty()),
                              B.CreatePtrToInt(Shared, B.getInt64Ty()));
  return B.CreateZExt(
      B.CreateICmpULT(Offset, B.CreateZExt(Bytes, B.getInt64Ty())),
      B.getInt32Ty());
}

CallInst *callRuntime(IRBuilderBase &B, CallInst &PrimitiveCall,
                      ArrayRef<Value *> Context) {
  SmallVector<Value *> Arguments(Context);
  append_range(Arguments, PrimitiveCall.args());
  CallInst *Call = callByName(
      B, runtimeNameOf(*cast<Function>(PrimitiveCall.getCalledOperand())),
      PrimitiveCall.getType(), Arguments);
  for (unsigned I = 0; I < PrimitiveCall.arg_size(); ++I)
    for (Attribute OfParameter : PrimitiveCall.getParamAttributes(I))
      Call->addParamAttr(Context.size() + I, OfParameter);
  return Call;
}

} // namespace gpucc
