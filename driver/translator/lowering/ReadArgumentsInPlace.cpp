// Each thread has its own copy of a structure that is passed by value. LLVM
// splits that into registers unless it is indexed at run time. Then this reads
// the argument itself, and copies only the part that the thread changes:
//
//   memcpy(own, arguments, 400)        memcpy(own, arguments, 16)
//   own.data += offset           ->    own.data += offset
//   own.extent[axis]                   in that part ? own.extent[axis]
//                                                   : arguments.extent[axis]
//
// Copies of constant memory are treated alike.
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

struct Place {
  Value *Object;
  int64_t Offset = 0;

  explicit Place(Value *Pointer, const DataLayout &DL) {
    Object = GetPointerBaseWithConstantOffset(Pointer, Offset, DL);
  }
};

bool neverChanges(const Value *Object) {
  if (const auto *Variable = dyn_cast<GlobalVariable>(Object))
    return Variable->isConstant() || isConstantVariable(*Variable);
  return isArgumentBuffer(Object);
}

class CopyRemover {
public:
  CopyRemover(MemCpyInst &Copy, AllocaInst &Variable)
      : Copy(Copy), Variable(Variable), DL(Copy.getDataLayout()),
        Source(Copy.getRawSource(), DL) {}

  bool run() {
    if (!neverChanges(Source.Object) || !findUses())
      return false;
    if (Begin >= End) {
      readSourceAlone();
      return true;
    }
    if (!HasOnlyLoads || End > size() ||
        2 * (End - Begin + 2 * WidestLoad) > size())
      return false;
    copyChangedPart();
    return true;
  }

private:
  int64_t size() const {
    return cast<ConstantInt>(Copy.getLength())->getSExtValue();
  }

  /// Returns whether all are reads, or writes to known places.
  bool findUses() {
    SmallSetVector<Value *, 16> Pointers;
    Pointers.insert(&Variable);
    for (size_t Next = 0; Next < Pointers.size(); ++Next)
      for (Use &U : Pointers[Next]->uses()) {
        auto *I = cast<Instruction>(U.getUser());
        if (isa<GetElementPtrInst, PHINode, SelectInst>(I)) {
          Pointers.insert(I);
          HasOnlyLoads &= isa<GetElementPtrInst>(I);
        } else if (I->isLifetimeStartOrEnd()) {
          Markers.push_back(I);
        } else if (I != &Copy && !addAccess(*I, U)) {
          return false;
        }
      }
    return true;
  }

  bool addAccess(Instruction &I, const Use &U) {
    if (I.isVolatile() || I.isAtomic())
      return false;
    if (auto *Load = dyn_cast<LoadInst>(&I)) {
      Loads.push_back(Load);
      WidestLoad = std::max(WidestLoad, bytesOf(I));
      return true;
    }
    if (auto *Onward = dyn_cast<MemTransferInst>(&I);
        Onward && &U == &Onward->getRawSourceUse()) {
      Onward->setSourceAlignment(
          std::min(Onward->getSourceAlign().valueOrOne(), sourceAlignment()));
      HasOnlyLoads = false;
      return true;
    }
    Place Written(U, DL);
    if (!isa<StoreInst>(I) || Written.Object != &Variable ||
        U.getOperandNo() != StoreInst::getPointerOperandIndex())
      return false;
    Begin = std::min(Begin, Written.Offset);
    End = std::max(End, Written.Offset + bytesOf(I));
    return true;
  }

  int64_t bytesOf(const Instruction &Access) const {
    return static_cast<int64_t>(DL.getTypeStoreSize(getLoadStoreType(&Access)));
  }

  Align sourceAlignment() const { return Copy.getSourceAlign().valueOrOne(); }

  Value *inSource(IRBuilderBase &B, Value *Offset) const {
    return B.CreatePtrAdd(
        B.CreateInBoundsPtrAdd(Source.Object, B.getInt64(Source.Offset)),
        Offset);
  }

  void readSourceAlone() {
    for (Instruction *Marker : Markers)
      Marker->eraseFromParent();
    for (LoadInst *Load : Loads)
      Load->setAlignment(std::min(Load->getAlign(), sourceAlignment()));
    Copy.eraseFromParent();
    IRBuilder<> B(&Variable);
    Variable.replaceAllUsesWith(
        B.CreateInBoundsPtrAdd(Source.Object, B.getInt64(Source.Offset)));
    Variable.eraseFromParent();
  }

  /// The pointer as it would be into another object.
  Value *rebase(IRBuilderBase &B, Value *Pointer, Value *Object) const {
    if (Pointer == &Variable)
      return Object;
    auto *Step = cast<GetElementPtrInst>(Pointer);
    return B.CreateGEP(Step->getSourceElementType(),
                       rebase(B, Step->getPointerOperand(), Object),
                       SmallVector<Value *>(Step->indices()));
  }

  void copyChangedPart() {
    for (LoadInst *Load : Loads)
      redirect(*Load);
    // A load may straddle either end of the part.
    int64_t First = std::max<int64_t>(Begin - WidestLoad, 0) / WidestLoad *
                    WidestLoad,
            Last = std::min(End + WidestLoad, size());
    IRBuilder<> B(&Copy);
    B.CreateMemCpy(B.CreateInBoundsPtrAdd(&Variable, B.getInt64(First)),
                   commonAlignment(Variable.getAlign(), First),
                   inSource(B, B.getInt64(First)),
                   commonAlignment(sourceAlignment(), First),
                   std::min<int64_t>(alignTo(Last, WidestLoad), size()) -
                       First);
    Copy.eraseFromParent();
  }

  void redirect(LoadInst &Load) {
    IRBuilder<> B(&Load);
    Value *Own = Load.getPointerOperand();
    Place Known(Own, DL);
    int64_t Lowest = Begin - bytesOf(Load) + 1;
    if (Known.Object == &Variable && Known.Offset >= Lowest &&
        Known.Offset < End)
      return;
    Value *Start = inSource(B, B.getInt64(0)), *Shared = rebase(B, Own, Start);
    auto *OfSource = cast<LoadInst>(B.Insert(Load.clone()));
    OfSource->setOperand(0, Shared);
    OfSource->setAlignment(std::min(Load.getAlign(), sourceAlignment()));
    if (Known.Object == &Variable) {
      Load.replaceAllUsesWith(OfSource);
      Load.eraseFromParent();
      return;
    }
    Value *Offset = B.CreatePtrDiff(B.getInt8Ty(), Shared, Start);
    Instruction *Then = SplitBlockAndInsertIfThen(
        B.CreateICmpULT(B.CreateSub(Offset, B.getInt64(Lowest)),
                        B.getInt64(End - Lowest)),
        &Load, /*Unreachable=*/false);
    B.SetInsertPoint(&Load);
    PHINode *Either = B.CreatePHI(Load.getType(), 2);
    Load.replaceAllUsesWith(Either);
    Load.moveBefore(Then->getIterator());
    Either->addIncoming(OfSource, OfSource->getParent());
    Either->addIncoming(&Load, Load.getParent());
  }

  MemCpyInst &Copy;
  AllocaInst &Variable;
  const DataLayout &DL;
  Place Source;
  SmallVector<LoadInst *> Loads;
  SmallVector<Instruction *> Markers;
  bool HasOnlyLoads = true;
  /// The bytes that are written.
  int64_t Begin = INT64_MAX, End = 0;
  int64_t WidestLoad = 1;
};

bool removeCopy(MemCpyInst &Copy) {
  auto *Variable = dyn_cast<AllocaInst>(Copy.getRawDest());
  auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
  return Variable && Variable->isStaticAlloca() && Length &&
         !Copy.isVolatile() && CopyRemover(Copy, *Variable).run();
}

} // namespace

void readArgumentsInPlace(Module &M, const DeviceOptions &) {
  for (Function &F : M) {
    SmallVector<MemCpyInst *> Copies;
    for (Instruction &I : instructions(F))
      if (auto *Copy = dyn_cast<MemCpyInst>(&I))
        Copies.push_back(Copy);
    // Once a copy is gone, copies of it are those of the argument.
    for (size_t Before = 0; Copies.size() != Before;) {
      Before = Copies.size();
      erase_if(Copies, [](MemCpyInst *Copy) { return removeCopy(*Copy); });
    }
  }
}

} // namespace gpucc
