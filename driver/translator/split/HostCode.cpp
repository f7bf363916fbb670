// Leaves the host's view of a parsed file: a kernel is a stub that launches it,
// a device variable is a shadow whose address names it, and a device function
// does not exist. The runtime knows stubs and shadows by address, so each
// library must keep its own, whatever names the others have.
#include "split/Launches.h"
#include "split/Split.h"
#include "split/Symbols.h"
#include "support/Diagnostics.h"
#include "support/Optimizer.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include <unistd.h>

using namespace llvm;

namespace gpucc {
namespace {

void checkHostFunction(Function &F, const Unit &Host) {
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (Function *Callee = Call ? Call->getCalledFunction() : nullptr;
        Callee && Host.sideOf(*Callee) == Side::Device)
      reportError(I, "host code calls the __device__ function " +
                         quotedName(*Callee));
    Value *Address = getLoadStorePointerOperand(&I);
    auto *Variable =
        Address ? dyn_cast<GlobalVariable>(getUnderlyingObject(Address))
                : nullptr;
    if (!Variable || Variable->isConstant() ||
        !is_contained(
            {Residence::Global, Residence::Constant, Residence::Shared},
            Host.infoOf(*Variable).Where))
      continue;
    std::string Message = "host code cannot access the device variable " +
                          quotedName(*Variable) + " directly";
    if (Host.Fatal.HostAccesses)
      reportError(I, Message + " [-Werror all-warnings]");
    else
      reportWarning(I, Message);
  }
}

void declareOnly(Function &F) {
  F.deleteBody();
  F.setComdat(nullptr);
}

BasicBlock *replaceBody(Function &F) {
  F.dropAllReferences();
  F.removeFnAttr(Attribute::AlwaysInline);
  F.removeFnAttr(Attribute::Memory);
  F.addFnAttr(Attribute::NoInline);
  return BasicBlock::Create(F.getContext(), "", &F);
}

void launchFrom(BasicBlock *Body, Function &Stub, const KernelInfo &Kernel) {
  IRBuilder<> B(Body);
  Value *Arguments = packArguments(
      B, Kernel,
      SmallVector<Value *>(make_pointer_range(Body->getParent()->args())));
  B.CreateCall(Stub.getParent()->getFunction("__gpucc_launch"),
               {&Stub, Arguments});
  B.CreateRetVoid();
}

/// The stub has the kernel's name, so a debugger's breakpoint on the kernel is
/// set in it too. Launches go round it.
void bypassStub(Function &Stub, const KernelInfo &Kernel) {
  Function *Twin =
      Function::Create(Stub.getFunctionType(), Function::InternalLinkage,
                       "launch." + Stub.getName(), Stub.getParent());
  Twin->setAttributes(Stub.getAttributes());
  Stub.replaceUsesWithIf(Twin, [](Use &Each) {
    auto *Call = dyn_cast<CallBase>(Each.getUser());
    return Call && Call->isCallee(&Each);
  });
  if (Twin->use_empty())
    Twin->eraseFromParent();
  else
    launchFrom(replaceBody(*Twin), Stub, Kernel);
}

void defineStub(Function &F, const KernelInfo &Kernel) {
  if (F.isDeclarationForLinker())
    return declareOnly(F);
  // Each file's instance of a template uses that file's device variables.
  if (F.isDiscardableIfUnused())
    makeInternal(F);
  F.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
  launchFrom(replaceBody(F), F, Kernel);
}

/// Host code may take a device function's address, and __host__ __device__
/// code may hold a call of one.
void defineRefusal(Function &F) {
  Module &M = *F.getParent();
  IRBuilder<> B(replaceBody(F));
  makeInternal(F);
  F.removeFnAttr(Attribute::WillReturn);
  std::string Message =
      "gpucc: error: host code called the __device__ function " +
      quotedName(F) + "\n";
  B.CreateCall(M.getOrInsertFunction("write", B.getInt64Ty(), B.getInt32Ty(),
                                     B.getPtrTy(), B.getInt64Ty()),
               {B.getInt32(STDERR_FILENO), B.CreateGlobalString(Message),
                B.getInt64(Message.size())});
  B.CreateCall(M.getOrInsertFunction("exit", B.getVoidTy(), B.getInt32Ty()),
               B.getInt32(EXIT_FAILURE));
  B.CreateUnreachable();
}

void defineShadow(GlobalVariable &Variable, const VariableInfo &Info,
                  const TranslationOptions &Options) {
  bool IsPrivate = isShared(Info.Where) || !Options.Relocatable;
  if (Variable.isDeclarationForLinker() && !IsPrivate)
    return;
  if (!Variable.hasInitializer() || !Variable.isConstant())
    Variable.setInitializer(Constant::getNullValue(Variable.getValueType()));
  Variable.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
  if (IsPrivate)
    makeInternal(Variable);
}

} // namespace

HostSymbols reduceToHostCode(Unit &Host, const TranslationOptions &Options) {
  Module &M = *Host.IR;
  foldOnDevice(M, false);
  for (Function &F : M) {
    FunctionInfo Info = Host.infoOf(F);
    if (const KernelInfo *Kernel = Host.kernelOf(&F)) {
      if (Options.SharedStubs && F.hasLinkOnceLinkage())
        F.setLinkage(GlobalValue::WeakODRLinkage);
      defineStub(F, *Kernel);
      preventInterposition(F);
    } else if (Info.RunsOn == Side::Device) {
      declareOnly(F);
    } else if (Info.RunsOn == Side::Host && !Info.InSystemHeader) {
      checkHostFunction(F, Host);
    }
  }
  for (GlobalVariable &Variable : M.globals())
    if (VariableInfo Info = Host.infoOf(Variable);
        isShared(Info.Where) || isDeviceMemory(Info.Where)) {
      defineShadow(Variable, Info, Options);
      preventInterposition(Variable);
      placeApartIfLarge(Variable);
    }
  // The checker names a launch after its callee.
  const bool BypassesStubs = Options.Device.Debug && !Options.Device.Check;
  if (BypassesStubs)
    appendToCompilerUsed(M, M.getFunction("__gpucc_launch"));
  Optimizer Passes(M.getContext(), Options.Device);
  Passes.run(M, "globaldce");
  checkLaunches(M, Host);

  HostSymbols Used;
  Used.BlockShapes = findBlockShapes(Host, Passes);
  for (Function &F : M) {
    if (const KernelInfo *Kernel = Host.kernelOf(&F); Kernel && !F.empty())
      Used.Stubs[Kernel->Key] = &F;
    else if (Host.sideOf(F) == Side::Device)
      defineRefusal(F);
  }
  if (BypassesStubs)
    for (Function &F : M)
      if (const KernelInfo *Kernel = Host.kernelOf(&F))
        bypassStub(F, *Kernel);
  for (GlobalVariable &Variable : M.globals())
    if (VariableInfo Info = Host.infoOf(Variable); isDeviceMemory(Info.Where))
      Used.Shadows[Info.Key] = &Variable;
  return Used;
}

} // namespace gpucc
