// Leaves the host's view of a file. A kernel becomes a stub of the same name
// that launches it, so C++ and other files launch it as they would their own.
#include "fortran/Steps.h"
#include "instrument/HostCode.h"
#include "split/Symbols.h"
#include "support/Calls.h"
#include "support/Constants.h"
#include "support/Diagnostics.h"

#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc::fortran {
namespace {

BasicBlock *replaceBody(Function &F) {
  F.dropAllReferences();
  F.addFnAttr(Attribute::NoInline);
  return BasicBlock::Create(F.getContext(), "", &F);
}

void defineStub(Function &Kernel, const Procedure &Described) {
  IRBuilder<> B(replaceBody(Kernel));
  SmallVector<Value *> Arguments = {&Kernel};
  append_range(
      Arguments,
      packArguments(B, Kernel, Described,
                    SmallVector<Value *>(make_pointer_range(Kernel.args()))));
  Arguments.push_back(B.getInt32(Described.Kind == ProcedureKind::GridKernel));
  callByName(B, "__gpuccf_launch", B.getVoidTy(), Arguments);
  B.CreateRetVoid();
  if (Described.Kind == ProcedureKind::LoopKernel)
    makeInternal(Kernel);
  preventInterposition(Kernel);
}

/// The table of a type's bindings names it, in whichever file uses the type.
void defineRefusal(Function &F, const Procedure &Described) {
  IRBuilder<> B(replaceBody(F));
  callByName(B, "__gpuccf_refuse_call", B.getVoidTy(),
             B.CreateGlobalString(Described.Name));
  B.CreateUnreachable();
  if (!F.hasLocalLinkage())
    F.setLinkage(GlobalValue::WeakAnyLinkage);
}

/// Flang's runtime has a buffer of its own, and kernels and C print through
/// C's.
void flushAfterPrinting(Module &M) {
  for (auto [Name, UnitAt] :
       {std::pair("_FortranAioBeginExternalListOutput", 0),
        std::pair("_FortranAioBeginExternalFormattedOutput", 3)})
    for (CallInst *Begin : callsOf(M, Name))
      if (CallInst *End = endOfStatement(*Begin);
          End && isStandardOutput(Begin->getArgOperand(UnitAt))) {
        IRBuilder<> B(End->getNextNode());
        callByName(B, "__gpuccf_flush_output", B.getVoidTy());
      }
}

void informChecker(Module &M, const Outline &Marked) {
  for (Function &F : M)
    if (!F.isDeclaration())
      F.addFnAttr(CopiesAttribute);
  auto Name = [](CallInst *Call, StringRef Subject) {
    Call->addFnAttr(
        Attribute::get(Call->getContext(), SubjectAttribute, Subject));
  };
  for (StringRef Allocator : {Allocate, AllocateLocal})
    for (CallInst *Call : callsOf(M, Allocator))
      Name(Call, nameIn(*Call));
  for (const auto &[F, Described] : Marked.Procedures)
    if (Described.isKernel())
      for (CallInst *Call : callsOf(M, F->getName()))
        Name(Call, Described.Name);
}

} // namespace

SmallVector<Value *> packArguments(IRBuilderBase &B, const Function &Kernel,
                                   const Procedure &Described,
                                   ArrayRef<Value *> Given) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  IRBuilder<> AtEntry(&Entry, Entry.begin());
  Value *Addresses =
      AtEntry.CreateAlloca(ArrayType::get(B.getPtrTy(), Given.size()));
  SmallVector<Constant *> Table;
  SmallVector<bool> IsInMemory(Given.size());
  for (const auto &[Each, ElementBytes] : Described.Copied) {
    Table.push_back(
        ConstantStruct::getAnon({B.getInt32(Each.Index), B.getInt32(Each.Bytes),
                                 B.getInt32(Each.Flags)}));
    IsInMemory[Each.Index] = true;
  }
  for (auto [Index, Argument] : enumerate(Given)) {
    Value *Address = Argument;
    if (!IsInMemory[Index] && !Kernel.getArg(Index)->hasByValAttr()) {
      Address = AtEntry.CreateAlloca(Argument->getType());
      B.CreateStore(Argument, Address);
    }
    B.CreateStore(Address,
                  B.CreateConstGEP1_64(B.getPtrTy(), Addresses, Index));
  }
  return {Addresses, placeArray(*Entry.getModule(), Table),
          B.getInt32(Table.size())};
}

void reduceToHostSide(Module &Host, const Outline &Marked) {
  informChecker(Host, Marked);
  for (const auto &[F, Described] : Marked.Procedures)
    if (Described.isKernel())
      defineStub(*F, Described);
    else if (Described.Kind == ProcedureKind::LoopBody)
      makeInternal(*F);
    else if (Described.Kind == ProcedureKind::Device)
      defineRefusal(*F, Described);
  foldOnDevice(Host, false);
  flushAfterPrinting(Host);
  for (GlobalVariable &Variable : Host.globals())
    if (!Variable.hasAppendingLinkage() && !Variable.isThreadLocal())
      placeApartIfLarge(Variable);
  if (Marked.SharesHostMemory) {
    // Before any kernels are registered.
    constexpr int Priority = 100;
    IRBuilder<> B(Host.getContext());
    appendToGlobalCtors(
        Host,
        cast<Function>(Host.getOrInsertFunction("__gpuccf_share_host_memory",
                                                B.getVoidTy())
                           .getCallee()),
        Priority);
  }
}

} // namespace gpucc::fortran
