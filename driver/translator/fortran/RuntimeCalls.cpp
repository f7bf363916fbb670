// Device code calls flang's runtime for array intrinsics, for character
// operations and for output. Kernels run in the host's process, so most of
// those calls go to the host's copy. PRINT writes into a buffer of the thread's
// own, and hands that to printf:
//
//   io = BeginExternalListOutput(6)     page = begin_print(); io = cookie(page)
//   OutputReal32(io, x)                 OutputReal32(io, x)
//   EndIoStatement(io)                  printf("%s", end_print(page))
#include "DeviceModule.h"
#include "fortran/Steps.h"
#include "support/Calls.h"
#include "support/Diagnostics.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc::fortran {
namespace {

constexpr StringLiteral RuntimePrefix = "_FortranA", IoPrefix = "_FortranAio";

constexpr StringLiteral Math[] = {
#define GPUCC_MATH(...) __VA_ARGS__
#include "gpucc/device_calls.def"
};

bool isRealMath(StringRef Name) {
  return is_contained(Math, Name) ||
         (Name.consume_back("f") && is_contained(Math, Name));
}

bool isHostFunction(StringRef Name) {
  const bool IsComplexMath =
      Name.starts_with("c") && !isRealMath(Name) &&
      (Name.starts_with("cabs") || isRealMath(Name.drop_front()));
  return IsComplexMath || Name == "__divsc3" || Name == "__divdc3" ||
         Name.starts_with(RuntimePrefix) || Name.starts_with("__gpuccf_");
}

void replace(Instruction &Old, Value *New) {
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

void lowerPrint(CallInst &Begin, bool HasFormat) {
  CallInst *End = endOfStatement(Begin);
  if (!End || !isStandardOutput(Begin.getArgOperand(HasFormat ? 3 : 0)))
    return reportError(Begin, "device code can write only to the unit *");
  IRBuilder<> B(&Begin);
  Value *Null = ConstantPointerNull::get(B.getPtrTy());
  SmallVector<Value *> Arguments(Begin.args());
  if (HasFormat)
    Arguments.erase(Arguments.begin() + 3);
  else
    Arguments = {Null, B.getInt64(0), Null, Arguments[1], Arguments[2]};
  Value *Page = callByName(B, "__gpuccf_begin_print", B.getPtrTy(), Arguments);
  replace(Begin, callByName(B, "__gpuccf_cookie", B.getPtrTy(), Page));

  BasicBlock &Entry = End->getFunction()->getEntryBlock();
  Value *Text = IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(B.getPtrTy());
  B.SetInsertPoint(End->getNextNode());
  B.CreateStore(callByName(B, "__gpuccf_text", B.getPtrTy(), Page), Text);
  callByName(B, "__gpucc_printf", B.getInt32Ty(),
             {B.CreateGlobalString("%s"), Text});
  callByName(B, "__gpuccf_free", B.getVoidTy(), Page);
}

/// Fails the kernel as an assertion does, which names the line.
void lowerStop(CallInst &Stop) {
  IRBuilder<> B(&Stop);
  const DILocation *Place = Stop.getDebugLoc();
  auto Text = [&](StringRef Each) { return B.CreateGlobalString(Each); };
  callByName(
      B, "__assert_fail", B.getVoidTy(),
      {Text("STOP"), Text(Place ? Place->getFilename() : ""),
       B.getInt32(Place ? Place->getLine() : 0),
       Text(Place ? Place->getScope()->getSubprogram()->getName() : "")});
  Stop.eraseFromParent();
}

/// By repeated squaring, as the host does. For a constant exponent the products
/// are written out, so that they may fuse.
void lowerPower(CallInst &Power) {
  IRBuilder<> B(&Power);
  Value *Base = Power.getArgOperand(0), *Exponent = Power.getArgOperand(1);
  Type *Real = Power.getType();
  auto *Known = dyn_cast<ConstantInt>(Exponent);
  if (!Known)
    return replace(Power,
                   callByName(B, Real->isFloatTy() ? "__nv_powif" : "__nv_powi",
                              Real,
                              {Base, B.CreateSExt(Exponent, B.getInt32Ty())}));
  Value *One = ConstantFP::get(Real, 1), *Product = One;
  for (uint64_t Rest = Known->getValue().abs().getZExtValue(); Rest;
       Rest >>= 1) {
    if (Rest & 1)
      Product = Product == One ? Base : B.CreateFMul(Product, Base);
    Base = B.CreateFMul(Base, Base);
  }
  replace(Power, Known->isNegative() ? B.CreateFDiv(One, Product) : Product);
}

void lowerCall(CallInst &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  if (Call.getIntrinsicID() == Intrinsic::powi)
    return lowerPower(Call);
  if (Name.starts_with("_FortranAStopStatement"))
    return lowerStop(Call);
  if (!Name.consume_front(IoPrefix) || !Name.consume_front("Begin") ||
      Name.starts_with("Internal"))
    return;
  if (Name == "ExternalListOutput" || Name == "ExternalFormattedOutput")
    return lowerPrint(Call, Name.contains("Formatted"));
  reportError(Call, "this I/O statement is not supported in device code");
}

} // namespace

CallInst *endOfStatement(CallInst &Begin) {
  for (User *U : Begin.users())
    if (auto *Call = dyn_cast<CallInst>(U);
        Call &&
        Call->getCalledOperand()->getName() == "_FortranAioEndIoStatement")
      return Call;
  return nullptr;
}

bool isStandardOutput(const Value *Unit) {
  const auto *Number = dyn_cast<ConstantInt>(Unit);
  return Number && Number->equalsInt(6);
}

void lowerRuntimeCalls(Module &Device) {
  for (Function *F : SmallVector<Function *>(make_pointer_range(Device)))
    if (F->isDeclaration())
      for (CallInst *Call : callsOf(Device, F->getName()))
        lowerCall(*Call);
  // Device code frees the results that the runtime allocates.
  if (any_of(Device, [](const Function &F) {
        return !F.use_empty() && F.getName().starts_with(RuntimePrefix) &&
               !F.getName().starts_with(IoPrefix);
      }))
    for (StringRef Name : {"malloc", "free"})
      if (Function *F = Device.getFunction(Name))
        F->replaceAllUsesWith(
            Device
                .getOrInsertFunction(("__gpuccf_" + Name).str(),
                                     F->getFunctionType())
                .getCallee());
}

void bindHostFunctions(Module &Device) {
  for (Function &F : Device) {
    if (!F.isDeclaration())
      continue;
    if (isHostFunction(F.getName()))
      F.addFnAttr(attr::OfHost);
    if (isHostFunction(F.getName()) || isRealMath(F.getName()))
      F.removeFnAttr(ImportedAttribute);
  }
}

} // namespace gpucc::fortran
