#include "vectorize/analysis/PrivateArrays.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <numeric>

using namespace llvm;

namespace gpucc {
namespace {

constexpr uint64_t LargestUnit = 8;

/// What divides the size and offset of an access; 0 if the use is none.
uint64_t unitOf(const Use &U) {
  const auto *I = cast<Instruction>(U.getUser());
  if (const auto *Bulk = dyn_cast<MemIntrinsic>(I)) {
    const auto *Length = dyn_cast<ConstantInt>(Bulk->getLength());
    if (!Length || isa<MemMoveInst>(Bulk))
      return 0;
    return std::gcd(Length->getZExtValue(),
                    Bulk->getParamAlign(U.getOperandNo()).valueOrOne().value());
  }
  bool IsAddress = isa<LoadInst>(I) ||
                   (isa<StoreInst>(I) &&
                    U.getOperandNo() == StoreInst::getPointerOperandIndex());
  if (!IsAddress || !isVectorElement(getLoadStoreType(I)))
    return 0;
  return std::gcd(accessedBytes(*I), getLoadStoreAlignment(I).value());
}

} // namespace

std::optional<PrivateUses> findPrivateUses(AllocaInst &Variable) {
  SetVector<Value *, SmallVector<Value *>> Pointers;
  SetVector<Instruction *, SmallVector<Instruction *>> Accesses;
  uint64_t Unit = LargestUnit;
  Pointers.insert(&Variable);
  for (size_t Next = 0; Next < Pointers.size(); ++Next)
    for (Use &U : Pointers[Next]->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      if (isa<GetElementPtrInst, PHINode, SelectInst>(User)) {
        Pointers.insert(User);
      } else if (uint64_t Own = unitOf(U)) {
        Unit = std::gcd(Unit, Own);
        Accesses.insert(User);
      } else if (!isa<ICmpInst>(User)) {
        return std::nullopt;
      }
    }
  for (Value *Pointer : drop_begin(Pointers))
    for (Value *Operand : cast<User>(Pointer)->operands())
      if (Operand->getType()->isPointerTy() && !isa<UndefValue>(Operand) &&
          !Pointers.contains(Operand))
        return std::nullopt;
  return PrivateUses{Pointers.takeVector(), Accesses.takeVector(), Unit};
}

PrivateArrays::PrivateArrays(Function &F) {
  for (Instruction &I : F.getEntryBlock()) {
    auto *Variable = dyn_cast<AllocaInst>(&I);
    if (!Variable)
      continue;
    Bytes += *Variable->getAllocationSize(F.getDataLayout());
    std::optional<PrivateUses> Uses = findPrivateUses(*Variable);
    if (Uses && all_of(Uses->Accesses, [&](Instruction *Access) {
          return !isa<CallInst>(Access) && accessedBytes(*Access) == Uses->Unit;
        }))
      for (Value *Pointer : Uses->Pointers)
        Arrays[Pointer] = Variable;
  }
}

} // namespace gpucc
