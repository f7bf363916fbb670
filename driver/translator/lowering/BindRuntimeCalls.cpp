// Binds the C and C++ library functions that have device versions in the
// runtime: printf, the heap, assert and the clock. Whatever else stays
// undefined is an error, never a call of the host's function.
#include "lowering/Lowering.h"
#include "lowering/Primitives.h"
#include "lowering/Services.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Emits the device version of a call, and returns its result if it has one.
using Binder = Value *(*)(IRBuilderBase &, CallInst &);

/// The GPU's arithmetic on floats makes a positive NaN, and x86's a negative
/// one. On doubles the two agree.
Value *withSignOfGpu(IRBuilderBase &B, Value *Argument) {
  if (!isa<FPExtInst>(Argument))
    return Argument;
  return B.CreateSelect(B.CreateFCmpUNO(Argument, Argument),
                        ConstantFP::getQNaN(Argument->getType()), Argument);
}

Value *bindPrintf(IRBuilderBase &B, CallInst &Call) {
  SmallVector<Type *> Types;
  for (Value *Argument : drop_begin(Call.args()))
    Types.push_back(Argument->getType());
  Value *Packed = ConstantPointerNull::get(B.getPtrTy());
  if (!Types.empty()) {
    auto *Layout = StructType::get(B.getContext(), Types);
    BasicBlock &Entry = Call.getFunction()->getEntryBlock();
    Packed = IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Layout);
    for (unsigned I = 0; I < Types.size(); ++I)
      B.CreateStore(withSignOfGpu(B, Call.getArgOperand(I + 1)),
                    B.CreateStructGEP(Layout, Packed, I));
  }
  return createPrimitive(B, Primitive::Printf, B.getInt32Ty(),
                         {Call.getArgOperand(0), Packed});
}

Value *bindAllocate(IRBuilderBase &B, CallInst &Call) {
  return createPrimitive(B, Primitive::Malloc, B.getPtrTy(),
                         Call.getArgOperand(0));
}

Value *bindFree(IRBuilderBase &B, CallInst &Call) {
  return createPrimitive(B, Primitive::Free, B.getVoidTy(),
                         Call.getArgOperand(0));
}

/// Where an aligned allocation keeps the heap's own pointer.
Value *slotBelow(IRBuilderBase &B, Value *Aligned) {
  return B.CreateGEP(B.getPtrTy(), Aligned, B.getInt64(-1));
}

void skipRestIfNull(IRBuilderBase &B, Value *Pointer) {
  Value *IsNotNull = B.CreateIsNotNull(Pointer);
  B.SetInsertPoint(SplitBlockAndInsertIfThen(IsNotNull, B.GetInsertPoint(),
                                             /*Unreachable=*/false));
}

Value *bindAlignedNew(IRBuilderBase &B, CallInst &Call) {
  Value *Alignment = Call.getArgOperand(1);
  Value *Bytes = B.CreateBinaryIntrinsic(Intrinsic::uadd_sat,
                                         Call.getArgOperand(0), Alignment);
  Value *Raw = createPrimitive(B, Primitive::Malloc, B.getPtrTy(), Bytes);
  Value *Excess =
      B.CreateURem(B.CreatePtrToInt(Raw, B.getInt64Ty()), Alignment);
  Value *Aligned = B.CreatePtrAdd(Raw, B.CreateSub(Alignment, Excess));
  Value *Result = B.CreateSelect(B.CreateIsNull(Raw), Raw, Aligned);
  skipRestIfNull(B, Raw);
  B.CreateStore(Raw, slotBelow(B, Aligned));
  return Result;
}

Value *bindAlignedDelete(IRBuilderBase &B, CallInst &Call) {
  Value *Aligned = Call.getArgOperand(0);
  skipRestIfNull(B, Aligned);
  return createPrimitive(B, Primitive::Free, B.getVoidTy(),
                         B.CreateLoad(B.getPtrTy(), slotBelow(B, Aligned)));
}

Value *bindAssert(IRBuilderBase &B, CallInst &Call) {
  createPrimitive(B, Primitive::AssertFailed, B.getVoidTy(),
                  SmallVector<Value *>(Call.arg_begin(), Call.arg_begin() + 4));
  return createPrimitive(B, Primitive::ExitThread, B.getVoidTy());
}

Value *bindTrap(IRBuilderBase &B, CallInst &) {
  return createPrimitive(B, Primitive::Trap, B.getVoidTy());
}

Value *bindClock(IRBuilderBase &B, CallInst &) {
  return createPrimitive(B, Primitive::Clock, B.getInt64Ty());
}

Value *bindMemcpy(IRBuilderBase &B, CallInst &Call) {
  B.CreateMemCpy(Call.getArgOperand(0), {}, Call.getArgOperand(1), {},
                 Call.getArgOperand(2));
  return Call.getArgOperand(0);
}

Value *bindMemset(IRBuilderBase &B, CallInst &Call) {
  B.CreateMemSet(Call.getArgOperand(0),
                 B.CreateTrunc(Call.getArgOperand(1), B.getInt8Ty()),
                 Call.getArgOperand(2), {});
  return Call.getArgOperand(0);
}

constexpr std::pair<StringLiteral, Binder> Bindings[] = {
#define GPUCC_BOUND(Symbol, How) {Symbol, bind##How},
#include "gpucc/device_calls.def"
};

/// The calls of the CUDA API that the runtime has a device version of.
constexpr StringLiteral DeviceApi[] = {
#define GPUCC_DEVICE_API(Name) #Name,
#include "gpucc/device_calls.def"
};

/// Gives a function whose address is taken a body that calls it directly.
void forwardAddressUses(Function &F) {
  Function *Forwarder =
      Function::Create(F.getFunctionType(), Function::InternalLinkage,
                       F.getName() + ".device", F.getParent());
  F.replaceUsesWithIf(Forwarder, [](Use &U) {
    auto *Call = dyn_cast<CallInst>(U.getUser());
    return !Call || !Call->isCallee(&U);
  });
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", Forwarder));
  Value *Result = B.CreateCall(
      &F, SmallVector<Value *>(make_pointer_range(Forwarder->args())));
  B.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
}

} // namespace

void bindRuntimeCalls(Module &M, const DeviceOptions &) {
  for (auto [Name, Bind] : Bindings) {
    Function *F = M.getFunction(Name);
    if (!F || !F->isDeclaration())
      continue;
    if (F->hasAddressTaken() && !F->isVarArg())
      forwardAddressUses(*F);
    for (User *U : make_early_inc_range(F->users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call || Call->getCalledOperand() != F)
        continue;
      IRBuilder<> B(Call);
      Value *Result = Bind(B, *Call);
      if (!Call->use_empty())
        Call->replaceAllUsesWith(Result);
      Call->eraseFromParent();
    }
  }
  for (Function &F : M) {
    // Under --default-stream per-thread, names have a suffix.
    std::string Name = F.getName().split('_').first.str();
    if (F.isDeclaration() && is_contained(DeviceApi, Name))
      F.setName(ServicePrefix + Name);
  }
}

} // namespace gpucc
