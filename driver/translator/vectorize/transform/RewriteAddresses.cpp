#include "vectorize/transform/RewriteAddresses.h"

#include "vectorize/analysis/LinearAddress.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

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

Value *asExtension(Instruction &I, bool IsInAddress) {
  IRBuilder<> B(&I);
  Value *X = nullptr;
  uint64_t Amount = 0, Addend = 0, Mask = 0;
  auto Raised = m_Shl(m_Value(X), m_SpecificInt(32));
  auto LowWord = [&] { return B.CreateTrunc(X, B.getInt32Ty()); };
  auto Scaled = [&](Value *Index, uint64_t Shift) {
    return Shift ? B.CreateShl(Index, Shift) : Index;
  };
  if (match(&I,
            m_AShr(m_CombineOr(Raised, m_Add(Raised, m_ConstantInt(Addend))),
                   m_ConstantInt(Amount))) &&
      Amount <= 32 && Lo_32(Addend) == 0) {
    Value *Index =
        Addend ? B.CreateAdd(LowWord(), B.getInt32(Hi_32(Addend))) : LowWord();
    return Scaled(B.CreateSExt(Index, I.getType()), 32 - Amount);
  }
  unsigned Shift = 0, Bits = 0;
  if (!match(&I, m_And(m_Value(X), m_ConstantInt(Mask))) ||
      !isShiftedMask_64(Mask, Shift, Bits) ||
      (Shift && !match(X, m_Shl(m_Value(X), m_SpecificInt(Shift)))))
    return nullptr;
  if (Bits == 32)
    return Scaled(B.CreateZExt(LowWord(), I.getType()), Shift);
  // Of an index known to be positive. A remainder's stride is speculated.
  return Bits == 31 && IsInAddress
             ? Scaled(B.CreateURem(X, B.getInt64(uint64_t{1} << Bits)), Shift)
             : nullptr;
}

} // namespace

void restoreExtensions(Function &F) {
  const DenseSet<const Value *> Arithmetic = findAddressArithmetic(F);
  for (Instruction &I : instructions(F))
    if (I.getType()->isIntegerTy(64))
      if (Value *Extension = asExtension(I, Arithmetic.contains(&I)))
        I.replaceAllUsesWith(Extension);
}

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
