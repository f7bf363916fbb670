// Fuses a * b + c for half and bfloat16, as NVIDIA's assembler does. The
// operations are library calls on bits, which bindDeviceLibrary leaves unbound
// until inlining has brought them together.
//
//   %p = call @__gpucc_lib___mul_f16(%a, %b)
//   call @__gpucc_lib___add_f16(%p, %c)  ->  call @..._fma_f16(%a, %b, %c)
#include "lowering/BindDeviceLibrary.h"
#include "lowering/Lowering.h"
#include "support/Optimizer.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral Formats[] = {"f16", "f16x2", "bf16", "bf16x2"};

std::string symbolFor(StringRef Operation, StringRef Format) {
  return (DeviceLibraryPrefix + "__" + Operation + "_" + Format).str();
}

Value *negate(IRBuilderBase &B, Value *Bits) {
  const unsigned Width = Bits->getType()->getIntegerBitWidth();
  return B.CreateXor(Bits, APInt::getSplat(Width, APInt::getSignMask(16)));
}

void contract(CallInst &Sum, bool Subtracts, const Function &Multiply,
              FunctionCallee Fused) {
  for (unsigned Side : {0, 1}) {
    auto *Product = dyn_cast<CallInst>(Sum.getArgOperand(Side));
    if (!Product || Product->getCalledFunction() != &Multiply)
      continue;
    IRBuilder<> B(&Sum);
    Value *Factor = Product->getArgOperand(0);
    Value *Addend = Sum.getArgOperand(1 - Side);
    if (Subtracts) {
      Value *&Subtrahend = Side == 0 ? Addend : Factor;
      Subtrahend = negate(B, Subtrahend);
    }
    Sum.replaceAllUsesWith(
        B.CreateCall(Fused, {Factor, Product->getArgOperand(1), Addend}));
    Sum.eraseFromParent();
    return;
  }
}

void contractFormat(Module &M, StringRef Format) {
  Function *Multiply = M.getFunction(symbolFor("mul", Format));
  if (!Multiply || !Multiply->isDeclaration())
    return;
  Type *Bits = Multiply->getReturnType();
  FunctionCallee Fused =
      M.getOrInsertFunction(symbolFor("fma", Format), Bits, Bits, Bits, Bits);
  for (StringRef Operation : {"add", "sub"})
    if (Function *Sum = M.getFunction(symbolFor(Operation, Format)))
      for (User *Call : make_early_inc_range(Sum->users()))
        contract(*cast<CallInst>(Call), Operation == "sub", *Multiply, Fused);
}

} // namespace

void contractSmallFloats(Module &M, Optimizer &Passes) {
  const DeviceOptions &Options = Passes.options();
  if (none_of(M, [&](Function &F) { return awaitsContraction(F, Options); }))
    return;
  for (StringRef Format : Formats)
    contractFormat(M, Format);

  DeviceOptions Contracted = Options;
  Contracted.NoFusion = true;
  bindDeviceLibrary(M, Contracted);
  inlineDeviceFunctions(M, Passes);
}

} // namespace gpucc
