// Under -G, shows a debugger the variables that have no fixed address: each
// function gets threadIdx, blockIdx, blockDim and gridDim as local variables,
// and a local reference to each shared variable that it uses.
#include "DeviceModule.h"
#include "instrument/Instrument.h"
#include "instrument/Sites.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace gpucc {
namespace {

DIType *createPositionType(DIBuilder &Info) {
  DIType *Unsigned =
      Info.createBasicType("unsigned int", 32, dwarf::DW_ATE_unsigned);
  SmallVector<Metadata *> Members;
  for (StringRef Axis : {"x", "y", "z"})
    Members.push_back(Info.createMemberType(nullptr, Axis, nullptr, 0, 32, 32,
                                            32 * Members.size(),
                                            DINode::FlagZero, Unsigned));
  return Info.createStructType(nullptr, "", nullptr, 0, 96, 32,
                               DINode::FlagZero, nullptr,
                               Info.getOrCreateArray(Members));
}

/// An extern array has no debug information, so this goes by its IR type.
DIType *guessPointerType(DIBuilder &Info, Type *Ty) {
  while (Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  DIType *Element = nullptr;
  if (Ty->isFloatTy() || Ty->isDoubleTy())
    Element =
        Info.createBasicType(Ty->isFloatTy() ? "float" : "double",
                             Ty->getScalarSizeInBits(), dwarf::DW_ATE_float);
  else if (Ty->isIntegerTy())
    Element = Info.createBasicType(
        ("int" + Twine(Ty->getIntegerBitWidth()) + "_t").str(),
        Ty->getIntegerBitWidth(), dwarf::DW_ATE_signed);
  return Info.createPointerType(Element, 64);
}

DIGlobalVariable *debugInfoOf(const GlobalVariable &Variable) {
  SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
  Variable.getDebugInfo(Descriptions);
  return Descriptions.empty() ? nullptr : Descriptions.front()->getVariable();
}

void describeIn(Function &F, ArrayRef<GlobalVariable *> Shared, DIBuilder &Info,
                DIType *PositionType) {
  DISubprogram *Scope = F.getSubprogram();
  // Without one, gdb steps to a point where the variables are not yet set.
  F.addFnAttr("frame-pointer", "all");
  // Code without a line is the prologue, which a breakpoint on F comes after.
  IRBuilder<> B(F.getContext());
  B.SetInsertPoint(&F.getEntryBlock(), F.getEntryBlock().begin());
  B.SetCurrentDebugLocation({});
  auto Declare = [&](StringRef Name, Type *Ty, DIType *Described,
                     ArrayRef<uint64_t> Location = {}) {
    AllocaInst *Slot = B.CreateAlloca(Ty);
    Info.insertDeclare(
        Slot,
        Info.createAutoVariable(Scope, Name, Scope->getFile(), Scope->getLine(),
                                Described),
        Info.createExpression(Location),
        DILocation::get(F.getContext(), Scope->getLine(), 0, Scope),
        B.GetInsertPoint());
    return Slot;
  };
  SmallVector<Value *> PositionSlots;
  SmallVector<std::pair<Value *, Value *>> SharedSlots;
  for (auto [Name, Query] : PositionVariables)
    PositionSlots.push_back(
        Declare(Name, ArrayType::get(B.getInt32Ty(), 3), PositionType));
  for (GlobalVariable *Variable : Shared) {
    if (none_of(Variable->users(), [&](User *U) {
          return isa<Instruction>(U) &&
                 cast<Instruction>(U)->getFunction() == &F;
        }))
      continue;
    DIGlobalVariable *Known = debugInfoOf(*Variable);
    SharedSlots.emplace_back(
        Variable,
        Known && !isDynamicSharedVariable(*Variable)
            ? Declare(Known->getName(), B.getPtrTy(), Known->getType(),
                      dwarf::DW_OP_deref)
            : Declare(sourceNameOf(*Variable), B.getPtrTy(),
                      guessPointerType(Info, Variable->getValueType())));
  }

  B.SetInsertPointPastAllocas(&F);
  B.SetCurrentDebugLocation({});
  for (auto [Slot, Position] : zip(PositionSlots, PositionVariables))
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      B.CreateStore(
          B.CreateAdd(createPrimitive(B, Position.second, B.getInt32Ty(),
                                      B.getInt32(Axis)),
                      B.getInt32(F.hasFnAttribute(attr::CountsFromOne) &&
                                 Position.first.ends_with("Idx"))),
          B.CreateConstGEP1_32(B.getInt32Ty(), Slot, Axis));
  for (auto [Variable, Slot] : SharedSlots)
    B.CreateStore(Variable, Slot);
}

} // namespace

void describeGpuVariables(Module &M, const DeviceOptions &Options) {
  SmallVector<GlobalVariable *> Shared;
  SmallPtrSet<DIGlobalVariable *, 8> Replaced;
  for (GlobalVariable &Variable : M.globals())
    if (isSharedVariable(Variable) && !Variable.hasAttribute(attr::Described)) {
      convertUsersOfConstantsToInstructions({&Variable});
      Shared.push_back(&Variable);
      Replaced.insert(debugInfoOf(Variable));
    }
  DIBuilder Info(M);
  DIType *PositionType = createPositionType(Info);
  for (Function &F : M)
    if (!F.isDeclaration() && !isLibraryCode(F.getSubprogram(), Options) &&
        !F.hasFnAttribute(Attribute::AlwaysInline))
      describeIn(F, Shared, Info, PositionType);

  // The debugger would otherwise also find each one as a global with no
  // address.
  for (DICompileUnit *Unit : M.debug_compile_units()) {
    SmallVector<Metadata *> Kept;
    for (DIGlobalVariableExpression *Global : Unit->getGlobalVariables())
      if (!Replaced.contains(Global->getVariable()))
        Kept.push_back(Global);
    Unit->replaceGlobalVariables(MDTuple::get(M.getContext(), Kept));
  }
}

} // namespace gpucc
