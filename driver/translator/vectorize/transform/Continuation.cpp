#include "vectorize/transform/Continuation.h"

#include "lowering/Lowering.h"
#include "support/Processor.h"
#include "vectorize/Marks.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc {
namespace {

/// They follow those of the kernel.
enum ContinuationParameter {
  StateParameter = ArgumentsParameter + 1,
  LaneParameter
};

class ContinuationWriter {
public:
  ContinuationWriter(Function &F, const ShapeAnalysis &Shapes,
                     const EjectedState &State)
      : F(F), Shapes(Shapes), State(State), Width(Shapes.Lanes.width()),
        B(F.getContext()) {}

  void write(Optimizer &Passes) {
    copyKernel();
    reachIntoInterleavedArrays();
    // While loops have one entry, which gives the order of warp operations.
    // Where there are any, the gang is a warp; elsewhere no size is asked for.
    lowerFunctionToFibers(F, Width);
    writeDispatch();
    Passes.run(F, "unreachableblockelim,mem2reg,instsimplify,adce");
  }

private:
  template <class Kind> Kind *copyOf(Kind *Original) {
    return cast<Kind>(Copies[Original]);
  }

  void copyKernel() {
    Function &Kernel = Shapes.Scalar.Code;
    AttributeList Own = F.getAttributes();
    for (unsigned Index : {ThreadParameter, ArgumentsParameter})
      Copies[Kernel.getArg(Index)] = F.getArg(Index);
    SmallVector<ReturnInst *> Returns;
    CloneFunctionInto(&F, &Kernel, Copies,
                      CloneFunctionChangeType::LocalChangesOnly, Returns);
    F.setAttributes(Own);
    F.setDSOLocal(true);
    stripDebugInfo(F);
    expandPrimitives(
        F, [](IRBuilderBase &At, Primitive P, CallInst &Call) -> Value * {
          if (P == Primitive::AwaitWarps)
            return createPrimitive(At, Primitive::Yield, At.getVoidTy(),
                                   ConstantPointerNull::get(At.getPtrTy()));
          if (P == Primitive::StopGang)
            return createPrimitive(At, Primitive::ExitThread, At.getVoidTy());
          // This only removes the call.
          return P == Primitive::Interleave ? &Call : nullptr;
        });
  }

  /// Private memory stays in the gang's frame, since pointers to it may be
  /// live.
  void reachIntoInterleavedArrays() {
    for (Instruction &I : instructions(Shapes.Scalar.Code)) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      AllocaInst *Array = Pointer ? Shapes.Arrays.arrayOf(Pointer) : nullptr;
      if (!Array)
        continue;
      Instruction *Access = copyOf(&I);
      Value *Logical = getLoadStorePointerOperand(Access);
      B.SetInsertPoint(Access);
      Value *Offset =
          B.CreateMul(B.CreatePtrDiff(B.getInt8Ty(), Logical, copyOf(Array)),
                      B.getInt64(Width));
      Access->replaceUsesOfWith(
          Logical,
          B.CreatePtrAdd(copyOf(Array),
                         B.CreateAdd(Offset, laneOffset(accessedBytes(I)))));
      if (auto *Load = dyn_cast<LoadInst>(Access))
        Load->setAlignment(Align(1));
      else
        cast<StoreInst>(Access)->setAlignment(Align(1));
    }
  }

  Value *laneOffset(uint64_t ElementBytes) {
    return B.CreateMul(F.getArg(LaneParameter), B.getInt64(ElementBytes));
  }

  Value *restore(Type *Ty, uint64_t Offset) {
    ValueList Leaves;
    for (Type *Leaf : leafTypes(Ty)) {
      uint64_t Bytes = savedBytes(Leaf, F.getDataLayout());
      Value *Address =
          B.CreatePtrAdd(F.getArg(StateParameter),
                         B.CreateAdd(laneOffset(Bytes), B.getInt64(Offset)));
      Leaves.push_back(resizeElements(
          B, B.CreateAlignedLoad(storageFor(Leaf), Address, Align(1)), Leaf));
      Offset += Bytes * Width;
    }
    ArrayRef<Value *> Remaining = Leaves;
    return unflatten(B, Ty, Remaining);
  }

  void writeDispatch() {
    auto *Start = BasicBlock::Create(F.getContext(), "restore", &F, &F.front()),
         *Nowhere = BasicBlock::Create(F.getContext(), "", &F);
    new UnreachableInst(F.getContext(), Nowhere);
    B.SetInsertPoint(Start);
    B.SetCurrentDebugLocation({});
    SwitchInst *Dispatch = B.CreateSwitch(
        restore(B.getInt32Ty(), sizeof(uint32_t) * Width), Nowhere);
    B.SetInsertPoint(Dispatch);
    for (auto [Number, Entry] : enumerate(State.Entries)) {
      Dispatch->addCase(B.getInt32(Number), copyOf(Entry));
      for (PHINode &Phi : Entry->phis())
        copyOf(&Phi)->addIncoming(
            restore(Phi.getType(), State.Incoming.at(&Phi)), Start);
    }
    for (auto [Original, Offset] : State.Live) {
      // Lowering may have replaced the copy.
      auto *Copy = dyn_cast<Instruction>(Copies[Original]);
      if (!Copy || Copy->use_empty())
        continue;
      Value *Restored = restore(Original->getType(), Offset);
      if (isa<AllocaInst>(Copy))
        Copy->replaceAllUsesWith(Restored);
      else
        B.CreateStore(Restored, DemoteRegToStack(*Copy));
    }
  }

  Function &F;
  const ShapeAnalysis &Shapes;
  const EjectedState &State;
  unsigned Width;
  IRBuilder<> B;
  ValueToValueMapTy Copies;
};

} // namespace

Function *createContinuation(Function &Kernel) {
  IRBuilder<> B(Kernel.getContext());
  auto *Ty = FunctionType::get(
      B.getVoidTy(), {B.getPtrTy(), B.getPtrTy(), B.getPtrTy(), B.getInt64Ty()},
      false);
  Function *F = Function::Create(Ty, Function::InternalLinkage,
                                 Kernel.getName() + ContinuationSuffix,
                                 Kernel.getParent());
  compileLike(*F, Kernel);
  return F;
}

void defineContinuation(Function &Continuation, const ShapeAnalysis &Shapes,
                        const EjectedState &State, Optimizer &Passes) {
  ContinuationWriter(Continuation, Shapes, State).write(Passes);
}

} // namespace gpucc
