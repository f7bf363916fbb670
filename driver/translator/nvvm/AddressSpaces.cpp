// A pointer has the same bits in every address space here, so casts between
// spaces vanish. Only a shared address that becomes an integer differs: as on a
// GPU it is a small offset, which inline PTX expects.
#include "nvvm/Steps.h"

#include "ptx/CompilerBuiltins.h"
#include "support/Diagnostics.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace gpucc::nvvm {
namespace {

bool isSharedPointer(const Value *V) {
  return V->getType()->isPointerTy() &&
         V->getType()->getPointerAddressSpace() == SharedMemory;
}

Value *offsetOf(IRBuilderBase &B, Value *Pointer, Type *To) {
  return ptx::callPtx(B, "cvta.to.shared.u64", To, Pointer);
}

Value *passOffsets(IRBuilderBase &B, CallInst &Call) {
  SmallVector<Value *> Arguments;
  SmallVector<Type *> Types;
  for (Value *Argument : Call.args()) {
    Arguments.push_back(isSharedPointer(Argument)
                            ? offsetOf(B, Argument, B.getInt64Ty())
                            : Argument);
    Types.push_back(Arguments.back()->getType());
  }
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  return B.CreateCall(
      InlineAsm::get(FunctionType::get(Call.getType(), Types, false),
                     Asm.getAsmString(), Asm.getConstraintString(),
                     Asm.hasSideEffects()),
      Arguments);
}

Value *convert(Instruction &I) {
  IRBuilder<> B(&I);
  if (isa<PtrToIntInst>(I) && isSharedPointer(I.getOperand(0)))
    return offsetOf(B, I.getOperand(0), I.getType());
  if (isa<IntToPtrInst>(I) && isSharedPointer(&I))
    return ptx::callPtx(B, "cvta.shared.u64", I.getType(), I.getOperand(0));
  if (auto *Call = dyn_cast<CallInst>(&I);
      Call && Call->isInlineAsm() && any_of(Call->args(), isSharedPointer))
    return passOffsets(B, *Call);
  if (Type *Moved =
          isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I) : nullptr;
      Moved && Moved->isPointerTy() &&
      I.getDataLayout().getTypeSizeInBits(Moved) != 64)
    reportError(I, "a 32-bit pointer in memory is not supported");
  return nullptr;
}

class Flattener final : ValueMapTypeRemapper, ValueMaterializer {
public:
  explicit Flattener(Module &M) : M(M) {}

  void run() {
    for (GlobalVariable &Old : make_early_inc_range(M.globals()))
      if (Old.getAddressSpace() != 0)
        redeclare(Old);
    for (Function &Old : make_early_inc_range(M))
      if (remapType(Old.getFunctionType()) != Old.getFunctionType())
        redeclare(Old);
    for (GlobalVariable &Variable : M.globals())
      if (Variable.hasInitializer())
        Variable.replaceInitializer(map(Variable.getInitializer()));
    for (Function &F : M)
      RemapFunction(F, Map, Flags, this, this);
    Map.clear();
    for (GlobalObject *Old : Replaced) {
      Old->replaceAllUsesWith(PoisonValue::get(Old->getType()));
      Old->eraseFromParent();
    }
    for (Function &F : make_early_inc_range(M))
      tidy(F);
  }

private:
  Constant *map(Constant *Old) { return MapValue(Old, Map, Flags, this, this); }

  Value *materialize(Value *V) override {
    auto *Cast = dyn_cast<ConstantExpr>(V);
    return Cast && Cast->getOpcode() == Instruction::AddrSpaceCast
               ? map(Cast->getOperand(0))
               : nullptr;
  }

  Type *remapType(Type *Ty) override {
    if (Ty->isPointerTy())
      return PointerType::getUnqual(Ty->getContext());
    if (Type *Known = Types.lookup(Ty))
      return Known;
    SmallVector<Type *> Parts;
    for (Type *Part : Ty->subtypes())
      Parts.push_back(remapType(Part));
    return Types[Ty] =
               ArrayRef(Parts) == Ty->subtypes() ? Ty : rebuild(Ty, Parts);
  }

  static Type *rebuild(Type *Like, ArrayRef<Type *> Parts) {
    if (auto *Signature = dyn_cast<FunctionType>(Like))
      return FunctionType::get(Parts[0], Parts.drop_front(),
                               Signature->isVarArg());
    if (auto *Record = dyn_cast<StructType>(Like))
      return StructType::get(Like->getContext(), Parts, Record->isPacked());
    return Like->isArrayTy()
               ? ArrayType::get(Parts[0], Like->getArrayNumElements())
               : Like->getWithNewType(Parts[0]);
  }

  void replace(GlobalObject &Old, GlobalObject &New) {
    // Unlike takeName, this tells a function that it is an intrinsic.
    const std::string Name = Old.getName().str();
    Old.setName("");
    New.setName(Name);
    New.copyMetadata(&Old, 0);
    Map[&Old] = &New;
    Replaced.push_back(&Old);
  }

  void redeclare(GlobalVariable &Old) {
    auto *New = new GlobalVariable(
        M, Old.getValueType(), Old.isConstant(), Old.getLinkage(),
        Old.hasInitializer() ? Old.getInitializer() : nullptr, "", nullptr,
        GlobalValue::NotThreadLocal, 0);
    New->copyAttributesFrom(&Old);
    Old.setInitializer(nullptr);
    replace(Old, *New);
  }

  void redeclare(Function &Old) {
    Function *New =
        Function::Create(cast<FunctionType>(remapType(Old.getFunctionType())),
                         Old.getLinkage(), "", M);
    New->copyAttributesFrom(&Old);
    New->splice(New->begin(), &Old);
    for (auto [From, To] : zip(Old.args(), New->args()))
      Map[&From] = &To;
    replace(Old, *New);
  }

  static void tidy(Function &F) {
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isa<AddrSpaceCastInst>(I)) {
        I.replaceAllUsesWith(I.getOperand(0));
        I.eraseFromParent();
      }
    if (std::optional<Function *> Renamed =
            Intrinsic::remangleIntrinsicFunction(&F)) {
      F.replaceAllUsesWith(*Renamed);
      F.eraseFromParent();
    }
  }

  Module &M;
  const RemapFlags Flags = RF_IgnoreMissingLocals | RF_NoModuleLevelChanges;
  ValueToValueMapTy Map;
  DenseMap<Type *, Type *> Types;
  SmallVector<GlobalObject *> Replaced;
};

} // namespace

void convertSharedAddresses(Module &M) {
  for (GlobalVariable &Variable : M.globals())
    if (isSharedPointer(&Variable))
      convertUsersOfConstantsToInstructions({&Variable});
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (Value *Converted = convert(I)) {
        I.replaceAllUsesWith(Converted);
        I.eraseFromParent();
      }
}

void flattenAddressSpaces(Module &M) { Flattener(M).run(); }

} // namespace gpucc::nvvm
