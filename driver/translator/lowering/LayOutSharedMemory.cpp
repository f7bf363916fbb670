// Replaces each shared variable by an offset from the block's shared memory.
// A function that several kernels call is compiled once, so a variable has one
// offset in all the kernels that reach it.
#include "DeviceModule.h"
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "support/Diagnostics.h"
#include "support/GlobalUses.h"

#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr uint64_t LeastDynamicAlignment = 16;

struct KernelLayout {
  Function *Kernel;
  uint64_t End = 0;
};

using KernelsByFunction = DenseMap<Function *, SmallVector<KernelLayout *>>;

struct SharedVariable {
  GlobalVariable *Variable;
  SetVector<KernelLayout *> Kernels;
  uint64_t Size;
  Align Alignment;

  /// Dynamic memory last; before it, the most widely used and most aligned.
  auto order() const {
    return std::tuple(!isDynamicSharedVariable(*Variable), Kernels.size(),
                      Alignment, Variable->getName());
  }
};

SharedVariable describe(GlobalVariable &Variable, KernelsByFunction &Reaching) {
  const DataLayout &DL = Variable.getDataLayout();
  SharedVariable Result{&Variable,
                        {},
                        DL.getTypeAllocSize(Variable.getValueType()),
                        DL.getValueOrABITypeAlignment(Variable.getAlign(),
                                                      Variable.getValueType())};
  for (User *U : Variable.users())
    if (auto *I = dyn_cast<Instruction>(U))
      Result.Kernels.insert_range(Reaching[I->getFunction()]);
  return Result;
}

uint64_t place(const SharedVariable &Shared) {
  uint64_t Offset = 0;
  for (KernelLayout *Layout : Shared.Kernels)
    Offset = std::max(Offset, Layout->End);
  Offset = alignTo(Offset, Shared.Alignment);
  for (KernelLayout *Layout : Shared.Kernels)
    Layout->End = Offset + Shared.Size;
  return Offset;
}

void replaceByAddress(GlobalVariable &Variable,
                      function_ref<Value *(IRBuilderBase &)> Offset) {
  replaceInEachFunction(Variable, [&](Function &F) {
    IRBuilder<> B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value *Base = createPrimitive(B, Primitive::SharedBase, B.getPtrTy());
    return B.CreatePtrAdd(Base, Offset(B), Variable.getName());
  });
  Variable.removeDeadConstantUsers();
  if (Variable.use_empty())
    Variable.eraseFromParent();
}

} // namespace

void layOutSharedMemory(Module &M, const DeviceOptions &Options) {
  SmallVector<KernelLayout, 0> Layouts;
  for (Function *Kernel : kernelsOf(M))
    Layouts.push_back({Kernel});
  const CallReach Reach(M);
  KernelsByFunction Reaching;
  for (KernelLayout &Layout : Layouts)
    for (Function *F : Reach.from(*Layout.Kernel))
      Reaching[F].push_back(&Layout);

  SmallVector<SharedVariable, 0> Variables;
  for (GlobalVariable &Variable : M.globals())
    if (isSharedVariable(Variable)) {
      convertUsersOfConstantsToInstructions({&Variable});
      Variables.push_back(describe(Variable, Reaching));
    }
  sort(Variables, [](const SharedVariable &A, const SharedVariable &B) {
    return A.order() > B.order();
  });

  for (SharedVariable &Shared : Variables) {
    if (!isDynamicSharedVariable(*Shared.Variable)) {
      uint64_t Offset = place(Shared);
      replaceByAddress(*Shared.Variable,
                       [&](IRBuilderBase &B) { return B.getInt64(Offset); });
      continue;
    }
    // The dynamic part starts where each kernel's own static part ends.
    for (KernelLayout *Layout : Shared.Kernels) {
      Layout->End =
          alignTo(Layout->End,
                  std::max(Shared.Alignment, Align(LeastDynamicAlignment)));
      Layout->Kernel->addFnAttr(DynamicSharedAttribute);
    }
    replaceByAddress(*Shared.Variable, [](IRBuilderBase &B) {
      return B.CreateZExt(
          createPrimitive(B, Primitive::StaticSharedBytes, B.getInt32Ty()),
          B.getInt64Ty());
    });
  }

  uint64_t Limit = Options.target().SharedPerBlock;
  for (KernelLayout &Layout : Layouts) {
    Function &Kernel = *Layout.Kernel;
    if (Layout.End > Limit)
      reportError(
          Kernel,
          "kernel '" +
              Kernel.getFnAttribute(attr::DisplayName).getValueAsString() +
              "' uses " + Twine(Layout.End) +
              " bytes of static shared memory, and the limit is " +
              Twine(Limit));
    Kernel.addFnAttr(StaticSharedBytesAttribute, std::to_string(Layout.End));
    expandPrimitives(
        Kernel, [&](IRBuilderBase &B, Primitive P, CallInst &) -> Value * {
          return P == Primitive::StaticSharedBytes ? B.getInt32(Layout.End)
                                                   : nullptr;
        });
  }
}

} // namespace gpucc
