// The checks of the user's local variables that inlining would make impossible,
// since it turns them into values and takes their faults for licence.
//
// A constant index outside a variable is reported. And a variable that only its
// own function sees gets a twin whose bytes say which of its own have been set:
//
//   x = 1; y = x + 2;     x = 1; x.set = 1; check_is_set(x.set); y = x + 2;
//
// Only computing with an unset value counts. Copying one is harmless and
// common: `if (lane == 0) x = ...; x = __shfl_sync(mask, x, 0);`.
#include "instrument/Instrument.h"
#include "instrument/Sites.h"
#include "lowering/CallReach.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

void checkConstantIndices(Function &F, SiteTable &Sites) {
  SmallVector<MemoryAccess> Accesses;
  for (Instruction &I : instructions(F))
    append_range(Accesses, accessesOf(I));
  const DataLayout &Layout = F.getDataLayout();
  for (const MemoryAccess &Access : Accesses) {
    APInt Offset(64, 0);
    auto *Variable =
        dyn_cast<AllocaInst>(Access.Address->stripAndAccumulateConstantOffsets(
            Layout, Offset, /*AllowNonInbounds=*/true));
    auto *Bytes = dyn_cast<ConstantInt>(Access.Bytes);
    if (!Variable || !Bytes || !Variable->isStaticAlloca())
      continue;
    uint64_t Size = *Variable->getAllocationSize(Layout);
    if (Offset.ule(Size) &&
        Bytes->getZExtValue() <= Size - Offset.getZExtValue())
      continue;
    IRBuilder<> B(F.getContext());
    runOnlyIf(
        checkBounds(Access, Sites.add(*Access.At, sourceNameOf(*Variable)),
                    abi::ObjectKind::Local, B.getInt(Offset), B.getInt64(Size)),
        *Access.At);
  }
}

bool isOnlyAccessed(const Value &Address) {
  return all_of(Address.uses(), [](const Use &U) {
    const auto *I = cast<Instruction>(U.getUser());
    if (isa<GetElementPtrInst>(I))
      return isOnlyAccessed(*I);
    return isa<LoadInst, MemIntrinsic>(I) || I->isLifetimeStartOrEnd() ||
           (isa<StoreInst>(I) &&
            U.getOperandNo() == StoreInst::getPointerOperandIndex());
  });
}

bool isComputedWith(const Value &V) {
  return any_of(V.users(), [&](const User *U) {
    if (isa<CastInst>(U))
      return isComputedWith(*U);
    // Bit-fields are set by masking what was there.
    if (const auto *Operation = dyn_cast<BinaryOperator>(U))
      return Operation->getOpcode() != Instruction::And;
    return isa<CmpInst, UnaryOperator, GetElementPtrInst, BranchInst,
               SwitchInst>(U);
  });
}

/// Repeats on the twin what happens at an address in the variable.
void mirror(Value &Address, Value &Twin, StringRef Name, SiteTable &Sites) {
  for (User *U : to_vector(Address.users())) {
    auto *I = cast<Instruction>(U);
    IRBuilder<> B(I);
    if (auto *Step = dyn_cast<GetElementPtrInst>(I)) {
      SmallVector<Value *> Indices(Step->indices());
      mirror(*Step, *B.CreateGEP(Step->getSourceElementType(), &Twin, Indices),
             Name, Sites);
    }
    for (const MemoryAccess &Access : accessesOf(*I)) {
      if (Access.Address != &Address)
        continue;
      if (Access.Writes)
        B.CreateMemSet(&Twin, B.getInt8(1), Access.Bytes, Align(1));
      else if (isa<LoadInst>(I) && isComputedWith(*I))
        // Not a branch yet, which could part a multiplication from its
        // addition.
        callByName(B, IsSetMarker, B.getVoidTy(),
                   {Sites.add(*I, Name), B.CreateLoad(B.getInt8Ty(), &Twin)});
    }
  }
}

/// True of parameters, and of most other variables.
bool isSetAtOnce(AllocaInst &Variable) {
  if (Variable.getAllocatedType()->isAggregateType())
    return false;
  for (Instruction &I : instructions(*Variable.getFunction()))
    if (getLoadStorePointerOperand(&I) == &Variable)
      return isa<StoreInst>(I) && I.getParent()->isEntryBlock();
  return false;
}

void trackInitialization(Function &F, SiteTable &Sites) {
  SmallVector<AllocaInst *> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && Variable->isStaticAlloca() && isOnlyAccessed(*Variable) &&
        !isSetAtOnce(*Variable))
      Variables.push_back(Variable);
  for (AllocaInst *Variable : Variables) {
    std::string Name = sourceNameOf(*Variable);
    uint64_t Bytes = *Variable->getAllocationSize(F.getDataLayout());
    // The variable itself may come after other instructions.
    IRBuilder<> B(&F.getEntryBlock().front());
    Value *Twin = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes), nullptr,
                                 Name + ".set");
    B.SetInsertPointPastAllocas(&F);
    B.CreateMemSet(Twin, B.getInt8(0), Bytes, Align(1));
    mirror(*Variable, *Twin, Name, Sites);
  }
}

/// These read the runtime's own records, at addresses that they clamp.
void exemptTextureUnit(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration() ||
        !(F.getName().starts_with("__gpucc_lib___texture_") ||
          F.getName().starts_with("__gpucc_lib___surface_")))
      continue;
    F.removeFnAttr(Attribute::AlwaysInline);
    F.addFnAttr(Attribute::NoInline);
    for (Function *Reached : reachableFrom(F))
      Reached->addFnAttr(Attribute::DisableSanitizerInstrumentation);
  }
}

} // namespace

void checkLocalVariables(Module &M, const DeviceOptions &Options) {
  exemptTextureUnit(M);
  SiteTable Sites(M, Options);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    // This stops LLVM from making loads that the source does not.
    F.addFnAttr(Attribute::SanitizeThread);
    if (isLibraryCode(F.getSubprogram(), Options))
      continue;
    // A variable's bounds are known only in its own function.
    if (!F.hasOptNone())
      F.removeFnAttr(Attribute::NoInline);
    checkConstantIndices(F, Sites);
    trackInitialization(F, Sites);
  }
  Sites.finish();
}

} // namespace gpucc
