#include "vectorize/transform/RewriteAddresses.h"

#include "vectorize/analysis/LinearAddress.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Accesses farther apart share nothing.
constexpr uint64_t FarthestNeighbour = 1 << 20;

Value *asSelection(Instruction &I) {
  IRBuilder<> B(&I);
  Value *X = I.getOperand(0);
  if (isa<SExtInst, ZExtInst>(I) && isa<ICmpInst>(X))
    return B.CreateSelect(
        X, ConstantInt::getSigned(I.getType(), isa<SExtInst>(I) ? -1 : 1),
        Constant::getNullValue(I.getType()));
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return nullptr;
  Value *Y = I.getOperand(1);
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(Call))
    return B.CreateSelect(
        B.CreateICmp(CmpInst::getNonStrictPredicate(Extreme->getPredicate()), X,
                     Y),
        X, Y);
  if (Call->getIntrinsicID() != Intrinsic::usub_sat)
    return nullptr;
  Value *Enough = B.CreateICmpUGE(X, Y);
  return B.CreateSelect(Enough, B.CreateSub(X, Y),
                        Constant::getNullValue(I.getType()));
}

} // namespace

void relateAddresses(Function &F) {
  for (BasicBlock &Block : F) {
    std::map<decltype(LinearAddress::Factors), std::pair<Value *, uint64_t>>
        First;
    for (Instruction &I : Block) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      if (!Pointer)
        continue;
      LinearAddress Address(Pointer, F.getDataLayout());
      auto [Entry, New] =
          First.try_emplace(Address.Factors, Pointer, Address.Offset);
      auto [Earlier, Offset] = Entry->second;
      // With one term, the address is a base and a constant already.
      if (New || Pointer == Earlier || Address.Factors.size() == 1 ||
          Address.Offset - Offset + FarthestNeighbour > 2 * FarthestNeighbour)
        continue;
      IRBuilder<> B(&I);
      I.setOperand(
          isa<LoadInst>(I) ? LoadInst::getPointerOperandIndex()
                           : StoreInst::getPointerOperandIndex(),
          Address.Offset == Offset
              ? Earlier
              : B.CreatePtrAdd(Earlier, B.getInt64(Address.Offset - Offset)));
    }
  }
}

void spellOutClamps(Function &F) {
  DenseSet<const Value *> Arithmetic = findAddressArithmetic(F);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Value *Selection = Arithmetic.erase(&I) ? asSelection(I) : nullptr) {
      I.replaceAllUsesWith(Selection);
      I.eraseFromParent();
    }
}

} // namespace gpucc
