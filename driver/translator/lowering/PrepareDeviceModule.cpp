// Corrects what the optimiser believes about device code. It was parsed as
// single-threaded C++, but other threads write shared memory at every barrier,
// and the lanes of a warp must reach a warp operation together.
#include "DeviceModule.h"
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "support/Calls.h"
#include "support/GlobalUses.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

void foldSizes(Function &F, const DeviceOptions &Options) {
  expandPrimitives(
      F, [&](IRBuilderBase &B, Primitive P, CallInst &Call) -> Value * {
        if (P == Primitive::ClusterDim && Options.Architecture < 90)
          return B.getInt32(axisOf(Call) < 3);
        return P == Primitive::WarpSize ? B.getInt32(Options.WarpSize)
                                        : nullptr;
      });
}

bool holdsSharedAddress(const Value *Part) {
  if (const auto *Variable = dyn_cast<GlobalVariable>(Part))
    return isSharedVariable(*Variable);
  return isa<ConstantAggregate, ConstantExpr>(Part) &&
         any_of(cast<Constant>(Part)->operand_values(), holdsSharedAddress);
}

/// Clang takes `float *buffers[] = {even, odd};` for a constant table, but a
/// shared variable has another address in each block.
void makeSharedAddressTablesLocal(Module &M) {
  for (GlobalVariable &Table : make_early_inc_range(M.globals())) {
    if (!Table.isConstant() || !Table.hasInitializer() ||
        !holdsSharedAddress(Table.getInitializer()))
      continue;
    replaceInEachFunction(Table, [&](Function &F) {
      IRBuilder<> B(F.getContext());
      B.SetInsertPointPastAllocas(&F);
      AllocaInst *Copy = B.CreateAlloca(Table.getValueType());
      Copy->setAlignment(Table.getPointerAlignment(M.getDataLayout()));
      B.CreateAlignedStore(Table.getInitializer(), Copy, Copy->getAlign());
      return Copy;
    });
    if (Table.use_empty())
      Table.eraseFromParent();
  }
}

/// As declarations, shared variables have no value that could be assumed. All
/// dynamic ones become one, since they alias.
void hideSharedContents(Module &M) {
  GlobalVariable *Dynamic = nullptr;
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    if (!isSharedVariable(Variable))
      continue;
    Variable.setInitializer(nullptr);
    Variable.setComdat(nullptr);
    Variable.setConstant(false);
    Variable.setLinkage(GlobalValue::ExternalLinkage);
    if (!isDynamicSharedVariable(Variable))
      continue;
    if (!Dynamic) {
      Dynamic = &Variable;
      continue;
    }
    Dynamic->setAlignment(std::max(Dynamic->getAlign().valueOrOne(),
                                   Variable.getAlign().valueOrOne()));
    Dynamic->copyMetadata(&Variable, 0);
    Variable.replaceAllUsesWith(Dynamic);
    Variable.eraseFromParent();
  }
}

/// Programs rely on a warp making each volatile access and printf in lockstep.
void markWarpSteps(Function &F) {
  for (Instruction &I : instructions(F)) {
    const Value *Address = getLoadStorePointerOperand(&I);
    if (calledPrimitive(&I) == Primitive::Printf ||
        (Address && I.isVolatile() &&
         spaceOf(Address) != MemorySpace::Private)) {
      IRBuilder<> B(&I);
      createPrimitive(B, Primitive::StepWarp, B.getVoidTy());
    }
  }
}

/// __restrict__ speaks of one thread, so it cannot hold across a
/// synchronisation.
void markConvergentFunctions(Module &M) {
  const CallTargets Convergent(functionsReaching(M, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    return Call && calledPrimitive(Call) != Primitive::None &&
           Call->isConvergent();
  }));
  for (Function *F : Convergent.functions()) {
    F->setConvergent();
    for (Argument &Parameter : F->args())
      Parameter.removeAttr(Attribute::NoAlias);
    for (Instruction &I : instructions(*F))
      if (Convergent.mayBeCalledBy(I))
        cast<CallInst>(I).setConvergent();
  }
}

/// A lane may pass a variable that only another lane has set, as to a shuffle
/// that broadcasts it. LLVM would take that path for impossible.
void allowUnsetValues(Function &F) {
  removeFromSignature(F, Attribute::NoUndef);
  for (Instruction &I : instructions(F)) {
    I.setMetadata(LLVMContext::MD_noundef, nullptr);
    if (auto *Call = dyn_cast<CallInst>(&I))
      removeFromSignature(*Call, Attribute::NoUndef);
  }
}

void describeArgumentBuffer(Function &Kernel) {
  AttrBuilder Facts(Kernel.getContext());
  Facts.addAttribute(Attribute::NoAlias)
      .addAttribute(Attribute::ReadOnly)
      .addAlignmentAttr(64);
  Facts.addDereferenceableAttr(
      Kernel.getFnAttributeAsParsedInteger(attr::ArgumentBytes));
  Kernel.addParamAttrs(0, Facts);
}

} // namespace

void prepareDeviceModule(Module &M, const DeviceOptions &Options) {
  makeSharedAddressTablesLocal(M);
  hideSharedContents(M);
  for (Function &F : M) {
    if (!F.isIntrinsic())
      allowUnsetValues(F);
    if (primitiveOf(F) != Primitive::None)
      describePrimitive(F);
    if (F.isDeclaration())
      continue;
    foldSizes(F, Options);
    markWarpSteps(F);
    // Unrolling pays on a GPU, where it keeps arrays in registers. Here each
    // value already fills several, and the copies would only slow the build.
    for (BasicBlock &Block : F)
      Block.getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    F.setDoesNotThrow();
    // No C library exists on the device for idioms to turn into.
    F.addFnAttr("no-builtins");
    if (!Options.Debug && F.hasOptNone()) {
      F.removeFnAttr(Attribute::OptimizeNone);
      F.removeFnAttr(Attribute::NoInline);
    }
  }
  markConvergentFunctions(M);
  for (Function *Kernel : kernelsOf(M))
    describeArgumentBuffer(*Kernel);
}

} // namespace gpucc
