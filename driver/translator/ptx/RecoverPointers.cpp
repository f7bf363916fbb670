#include "RecoverTypes.h"

#include "lowering/Primitives.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc::ptx {
namespace {

/// How likely a 64-bit value is to be an address. A sum is based on its more
/// likely term.
enum class Rank { Offset, Unknown, Address };

constexpr unsigned MostNarrowTerms = 32;

bool isSharedBase(const Value *V) {
  return calledPrimitive(V) == Primitive::SharedBase;
}

/// The generic address of which V is the shared one, or null.
Value *genericFormOf(Value *V) {
  Value *Generic = nullptr, *Base = nullptr;
  return match(V, m_Sub(m_Value(Generic), m_PtrToInt(m_Value(Base)))) &&
                 isSharedBase(Base)
             ? Generic
             : nullptr;
}

class Ranks {
public:
  explicit Ranks(Function &F) {
    propagate(F);
    // Only now is it known which subtractions take one address from another.
    for (Instruction &I : instructions(F))
      if (I.getOpcode() == Instruction::Sub && !genericFormOf(&I) &&
          of(I.getOperand(1)) == Rank::Address)
        Differences.insert(&I);
    if (Differences.empty())
      return;
    Known.clear();
    propagate(F);
  }

  Rank of(const Value *V) const {
    if (isa<PtrToIntOperator>(V))
      return Rank::Address;
    return isa<Argument>(V) ? Rank::Unknown : Known.lookup(V);
  }

private:
  Rank infer(const Instruction &I) const {
    if (isa<LoadInst, AtomicRMWInst, ExtractValueInst, CallInst>(I))
      return isa<IntrinsicInst>(I) ? Rank::Offset : Rank::Unknown;
    if (I.getOpcode() == Instruction::Sub)
      return Differences.contains(&I) ? Rank::Offset : of(I.getOperand(0));
    Rank Highest = Rank::Offset;
    for (const Value *Operand : I.operands())
      if (Operand->getType() == I.getType())
        Highest = std::max(Highest, of(Operand));
    if (I.isBitwiseLogicOp())
      return std::min(Highest, Rank::Unknown);
    return isa<PHINode, SelectInst>(I) || I.getOpcode() == Instruction::Add
               ? Highest
               : Rank::Offset;
  }

  void propagate(Function &F) {
    SmallVector<const Instruction *> Pending(
        make_pointer_range(instructions(F)));
    while (!Pending.empty()) {
      const Instruction *I = Pending.pop_back_val();
      if (!I->getType()->isIntegerTy(64) || infer(*I) <= of(I))
        continue;
      const Rank Raised = infer(*I);
      Known[I] = Raised;
      for (const User *U : I->users())
        Pending.push_back(cast<Instruction>(U));
    }
  }

  DenseMap<const Value *, Rank> Known;
  SmallPtrSet<const Instruction *, 8> Differences;
};

/// Repeats the arithmetic on an address in pointers.
class PointerBuilder {
public:
  explicit PointerBuilder(Function &F) : F(F), Ranked(F) {}

  void run() {
    for (Instruction *I :
         SmallVector<Instruction *>(make_pointer_range(instructions(F))))
      if (Value *Better = rebuild(*I); Better && Better != I)
        I->replaceAllUsesWith(Better);
    // Nothing is to be carried round a loop, or loaded, twice.
    for (auto &[Bits, Pointer] : Generic)
      if (isa<PHINode, LoadInst>(Bits) && isa<PHINode, LoadInst>(Pointer))
        Bits->replaceAllUsesWith(IRBuilder<>(placeAfter(Pointer, F))
                                     .CreatePtrToInt(Pointer, Bits->getType()));
  }

private:
  Value *rebuild(Instruction &I) {
    Value *Base = nullptr, *Bits = nullptr;
    if (match(&I, m_IntToPtr(m_Value(Bits))) && isWide(Bits))
      return pointerFor(Bits, /*IsShared=*/false);
    if (match(&I, m_PtrAdd(m_Value(Base), m_SExt(m_Value(Bits)))) &&
        isSharedBase(Base) && Bits->getType()->isIntegerTy(32))
      return sharedPointerFor(Bits, I);
    // The end of a private array must not keep its address as an integer.
    if (auto *Test = dyn_cast<ICmpInst>(&I);
        Test && all_of(I.operands(), [&](Value *V) { return isAddress(V); }))
      return IRBuilder<>(&I).CreateICmp(Test->getPredicate(),
                                        pointerFor(I.getOperand(0), false),
                                        pointerFor(I.getOperand(1), false));
    return nullptr;
  }

  static bool isWide(Value *V) { return V->getType()->isIntegerTy(64); }
  bool isAddress(Value *V) const {
    return isWide(V) && Ranked.of(V) == Rank::Address;
  }

  /// A 32-bit sum may wrap, so its terms are added before they are extended.
  Value *sharedPointerFor(Value *Narrow, Instruction &At) {
    SmallVector<Value *> Pending = {Narrow}, Offsets, Addresses;
    while (!Pending.empty() && Offsets.size() < MostNarrowTerms &&
           Addresses.size() < 2 && Pending.size() < MostNarrowTerms) {
      Value *Term = Pending.pop_back_val(), *Left = nullptr, *Right = nullptr;
      if (match(Term, m_Add(m_Value(Left), m_Value(Right))))
        append_values(Pending, Left, Right);
      else if (match(Term, m_Trunc(m_Value(Left))) && isAddress(Left))
        Addresses.push_back(Left);
      else
        Offsets.push_back(Term);
    }
    if (!Pending.empty() || Addresses.size() != 1)
      return nullptr;
    Value *Pointer = pointerFor(Addresses[0], /*IsShared=*/true);
    if (Offsets.empty())
      return Pointer;
    IRBuilder<> B(&At);
    Value *Sum = Offsets.pop_back_val();
    for (Value *Offset : reverse(Offsets))
      Sum = B.CreateAdd(Sum, Offset);
    return B.CreatePtrAdd(Pointer, B.CreateSExt(Sum, B.getInt64Ty()));
  }

  Value *pointerFor(Value *Bits, bool IsShared) {
    Value *Inner = IsShared ? genericFormOf(Bits) : nullptr;
    if (Inner)
      return pointerFor(Inner, false);
    if (!IsShared && match(Bits, m_PtrToInt(m_Value(Inner))))
      return match(Inner, m_IntToPtr(m_Value(Bits))) && isWide(Bits)
                 ? pointerFor(Bits, false)
                 : Inner;
    auto &Made = IsShared ? Shared : Generic;
    if (Value *Known = Made.lookup(Bits))
      return Known;
    Value *Pointer =
        Ranked.of(Bits) >= (IsShared ? Rank::Address : Rank::Unknown)
            ? follow(Bits, IsShared)
            : nullptr;
    if (!Pointer)
      Pointer = castToPointer(Bits, IsShared);
    // Round a loop, the recursion may have come here first.
    return Made.insert({Bits, Pointer}).first->second;
  }

  Value *castToPointer(Value *Bits, bool IsShared) {
    IRBuilder<> B(placeAfter(Bits, F));
    if (!IsShared)
      return B.CreateIntToPtr(Bits, B.getPtrTy());
    return B.CreatePtrAdd(
        createPrimitive(B, Primitive::SharedBase, B.getPtrTy()),
        B.CreateSExt(B.CreateTrunc(Bits, B.getInt32Ty()), B.getInt64Ty()));
  }

  /// Null where the value's origin gives no pointer.
  Value *follow(Value *Bits, bool IsShared) {
    auto *I = dyn_cast<Instruction>(Bits);
    if (!I)
      return nullptr;
    IRBuilder<> B(I);
    auto Operand = [&](unsigned Index) {
      return pointerFor(I->getOperand(Index), IsShared);
    };
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      PHINode *Merged = B.CreatePHI(B.getPtrTy(), Phi->getNumOperands());
      (IsShared ? Shared : Generic)[Phi] = Merged;
      for (auto [Index, From] : enumerate(Phi->blocks()))
        Merged->addIncoming(Operand(Index), From);
      return Merged;
    }
    if (isa<SelectInst>(I))
      return B.CreateSelect(I->getOperand(0), Operand(1), Operand(2));
    if (auto *Load = dyn_cast<LoadInst>(I))
      return Load->isSimple()
                 ? B.CreateAlignedLoad(B.getPtrTy(), Load->getPointerOperand(),
                                       Load->getAlign())
                 : nullptr;
    const bool Subtracts = I->getOpcode() == Instruction::Sub;
    if (I->getOpcode() != Instruction::Add && !Subtracts)
      return nullptr;
    const Rank Left = Ranked.of(I->getOperand(0)),
               Right = Ranked.of(I->getOperand(1));
    if (Left == Right || (Subtracts && Left < Right))
      return nullptr;
    Value *Base = Operand(Left < Right), *Offset = I->getOperand(Left > Right);
    return B.CreatePtrAdd(Base, Subtracts ? B.CreateNeg(Offset) : Offset);
  }

  Function &F;
  const Ranks Ranked;
  MapVector<Value *, WeakTrackingVH> Generic, Shared;
};

/// LLVM adds to an aligned address with `or`.
void restoreAdditions(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Value *Left = nullptr, *Right = nullptr;
        I.getType()->isIntegerTy(64) &&
        match(&I, m_Or(m_Value(Left), m_Value(Right))) &&
        isa<ConstantInt>(Right) &&
        MaskedValueIsZero(Left, cast<ConstantInt>(Right)->getValue(),
                          F.getDataLayout()))
      ReplaceInstWithInst(&I, BinaryOperator::CreateAdd(Left, Right));
}

} // namespace

Instruction *placeAfter(Value *V, Function &F) {
  auto *I = dyn_cast<Instruction>(V);
  return I ? &**I->getInsertionPointAfterDef()
           : &*F.getEntryBlock().getFirstInsertionPt();
}

void recoverPointers(Function &F) {
  // In dead code a value may be its own operand.
  EliminateUnreachableBlocks(F);
  restoreAdditions(F);
  PointerBuilder(F).run();
}

} // namespace gpucc::ptx
