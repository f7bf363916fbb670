#include "split/Symbols.h"

#include "support/CodeGenerator.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc {

std::unique_ptr<Module> createHostModule(StringRef Name, LLVMContext &Context) {
  auto M = std::make_unique<Module>(Name, Context);
  M->setTargetTriple(hostTriple());
  M->setDataLayout(hostTriple().computeDataLayout());
  return M;
}

SymbolSet reachableSymbols(const Module &M, SymbolTest IsRoot,
                           SymbolTest MayEnter) {
  SymbolSet Reached;
  SetVector<const Constant *> Seen;
  for (const GlobalValue &Symbol : M.global_values())
    if (IsRoot(Symbol))
      Seen.insert(&Symbol);
  auto VisitOperands = [&](const User &Holder) {
    for (const Value *Operand : Holder.operands())
      if (isa_and_present<Constant>(Operand) && !isa<ConstantData>(Operand))
        Seen.insert(cast<Constant>(Operand));
  };
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    const Constant *Current = Seen[Next];
    if (const auto *Symbol = dyn_cast<GlobalValue>(Current)) {
      if (!MayEnter(*Symbol))
        continue;
      Reached.insert(Symbol);
    }
    VisitOperands(*Current);
    if (const auto *F = dyn_cast<Function>(Current))
      for (const Instruction &I : instructions(*F))
        VisitOperands(I);
  }
  return Reached;
}

void keepOnlyReachable(Module &M, SymbolTest IsRoot) {
  SymbolSet Kept =
      reachableSymbols(M, IsRoot, [](const GlobalValue &) { return true; });
  SmallVector<GlobalValue *> Dropped;
  for (GlobalValue &Symbol : M.global_values())
    if (!Kept.contains(&Symbol))
      Dropped.push_back(&Symbol);
  for (GlobalValue *Symbol : Dropped) {
    if (auto *F = dyn_cast<Function>(Symbol))
      F->dropAllReferences();
    else if (auto *Variable = dyn_cast<GlobalVariable>(Symbol))
      Variable->setInitializer(nullptr);
    else
      Symbol->dropAllReferences();
  }
  for (GlobalValue *Symbol : Dropped)
    Symbol->eraseFromParent();
  for (GlobalValue &Symbol : M.global_values())
    Symbol.removeDeadConstantUsers();
}

SmallVector<Instruction *> instructionsUsing(Constant &Symbol) {
  SmallSetVector<Instruction *, 8> Found;
  for (User *Holder : Symbol.users()) {
    if (auto *I = dyn_cast<Instruction>(Holder))
      Found.insert(I);
    else if (!isa<GlobalValue>(Holder))
      Found.insert_range(instructionsUsing(*cast<Constant>(Holder)));
  }
  SmallVector<Instruction *> InSourceOrder(reverse(Found));
  return InSourceOrder;
}

void foldOnDevice(Module &M, bool OnDevice) {
  Function *Question = M.getFunction("__gpucc_on_device");
  if (!Question)
    return;
  SetVector<Function *> Changed;
  for (Instruction *Call : instructionsUsing(*Question)) {
    Changed.insert(Call->getFunction());
    if (auto *Invoke = dyn_cast<InvokeInst>(Call))
      Call = changeToCall(Invoke);
    Call->replaceAllUsesWith(ConstantInt::get(Call->getType(), OnDevice));
    Call->eraseFromParent();
  }
  for (Function *F : Changed) {
    do {
      for (Instruction &I : instructions(*F))
        if (Value *Simpler = I.getType()->isIntegerTy(1)
                                 ? simplifyInstruction(&I, M.getDataLayout())
                                 : nullptr)
          I.replaceAllUsesWith(Simpler);
      for (BasicBlock &Block : *F)
        ConstantFoldTerminator(&Block);
    } while (EliminateUnreachableBlocks(*F));
  }
}

void makeInternal(GlobalObject &Symbol) {
  Symbol.setComdat(nullptr);
  Symbol.setLinkage(GlobalValue::InternalLinkage);
}

void makeHidden(GlobalValue &Symbol, GlobalValue::LinkageTypes Linkage) {
  Symbol.setLinkage(Linkage);
  Symbol.setVisibility(GlobalValue::HiddenVisibility);
  Symbol.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
}

void preventInterposition(GlobalValue &Symbol) {
  if (Symbol.hasLocalLinkage() || !Symbol.hasDefaultVisibility())
    return;
  // An executable must not take a stub or a copy of its own for the address.
  if (Symbol.isDeclarationForLinker())
    Symbol.setDSOLocal(false);
  else
    Symbol.setVisibility(GlobalValue::ProtectedVisibility);
}

void placeApartIfLarge(GlobalVariable &Variable) {
  constexpr uint64_t LargestNear = 64 << 10;
  Type *Ty = Variable.getValueType();
  uint64_t Size =
      Ty->isSized() ? Variable.getDataLayout().getTypeAllocSize(Ty) : 0;
  if (Size > LargestNear || (Size == 0 && Variable.isDeclaration()))
    Variable.setCodeModel(CodeModel::Large);
}

std::string quotedName(const GlobalValue &Symbol) {
  return "'" + demangle(Symbol.getName()) + "'";
}

std::string serialize(const Module &M) {
  std::string Bitcode;
  raw_string_ostream Stream(Bitcode);
  WriteBitcodeToFile(M, Stream);
  return Bitcode;
}

std::unique_ptr<Module> deserialize(MemoryBufferRef Bitcode,
                                    LLVMContext &Context) {
  Expected<std::unique_ptr<Module>> Read = parseBitcodeFile(Bitcode, Context);
  if (Read)
    return std::move(*Read);
  reportError(Context, "cannot read the device code of '" +
                           Bitcode.getBufferIdentifier() +
                           "': " + toString(Read.takeError()));
  return nullptr;
}

} // namespace gpucc
