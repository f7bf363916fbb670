#include "lowering/NanFlow.h"

#include "lowering/CallReach.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

constexpr Intrinsic::ID ArithmeticIntrinsics[] = {
    Intrinsic::ceil,      Intrinsic::floor,      Intrinsic::fma,
    Intrinsic::maximum,   Intrinsic::maximumnum, Intrinsic::maxnum,
    Intrinsic::minimum,   Intrinsic::minimumnum, Intrinsic::minnum,
    Intrinsic::nearbyint, Intrinsic::rint,       Intrinsic::round,
    Intrinsic::roundeven, Intrinsic::sqrt,       Intrinsic::trunc};

Intrinsic::ID intrinsicOf(const Value &V) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

bool isNeverNan(Value *V) {
  return isa<UndefValue, SIToFPInst, UIToFPInst>(V) || match(V, m_NonNaN());
}

bool isPrivateToBlock(const Value *Variable) {
  const auto *Global = dyn_cast<GlobalVariable>(Variable);
  return isa<AllocaInst>(Variable) || (Global && isSharedVariable(*Global));
}

bool leavesNoNan(Instruction &OnArray) {
  auto *Fill = dyn_cast<MemSetInst>(&OnArray);
  return OnArray.isLifetimeStartOrEnd() ||
         (Fill && match(Fill->getValue(), m_Zero()));
}

} // namespace

bool isCanonicalization(const Value *V) {
  return intrinsicOf(*V) == Intrinsic::canonicalize &&
         V->getType()->getScalarType()->isFloatTy();
}

bool isArithmetic(const Value &V) {
  return (isa<BinaryOperator>(V) && V.getType()->isFPOrFPVectorTy()) ||
         is_contained(ArithmeticIntrinsics, intrinsicOf(V));
}

bool changesOnlySign(const Value &V) {
  return isa<UnaryOperator>(V) || intrinsicOf(V) == Intrinsic::fabs;
}

NanFlow::NanFlow(Function &F, Arithmetic Kind) : Kind(Kind) {
  for (Instruction &I : instructions(F))
    if (isCanonicalization(&I))
      Sources.push_back(&I);
  if (Sources.empty())
    return;
  SmallPtrSet<Value *, 8> Written;
  for (Instruction &I : instructions(F))
    if (isa<StoreInst>(I) && getLoadStoreType(&I)->isFloatTy())
      if (Value *Variable = getUnderlyingObject(I.getOperand(1));
          isPrivateToBlock(Variable) && Written.insert(Variable).second)
        addArray(*Variable, F);
  followCarriers();
  findObserved();
  if (Kind == ResultsAreMarked) {
    findMerges();
    findObserved();
  }
}

void NanFlow::addArray(Value &Variable, const Function &F) {
  SmallVector<Instruction *> Accesses;
  SmallVector<Value *> Addresses = {&Variable};
  while (!Addresses.empty()) {
    for (User *Next : Addresses.pop_back_val()->users()) {
      auto *I = dyn_cast<Instruction>(Next);
      if (I && I->getFunction() != &F) {
        // Each kernel has shared variables of its own.
        if (isKernel(F) && isKernel(*I->getFunction()))
          continue;
        return;
      }
      if (isa<GEPOperator>(Next))
        Addresses.push_back(Next);
      else if (isa<LoadInst, StoreInst>(Next) &&
               getLoadStoreType(I)->isFloatTy())
        Accesses.push_back(I);
      else if (!I || !leavesNoNan(*I))
        return;
    }
  }
  Array &Found = Arrays[&Variable];
  for (Instruction *Access : Accesses) {
    ArrayOfAccess[Access] = &Variable;
    if (isa<LoadInst>(Access))
      Found.Loads.push_back(Access);
    else
      Found.Stored.push_back(Access->getOperand(0));
  }
}

Value *NanFlow::carrierOf(const Use &U) const {
  auto *I = cast<Instruction>(U.getUser());
  if (isa<StoreInst>(I))
    return ArrayOfAccess.lookup(I);
  bool Carries =
      isa<PHINode, FreezeInst, BitCastInst, ShuffleVectorInst>(I) ||
      (isa<SelectInst>(I) && U.getOperandNo() != 0) ||
      (isa<InsertElementInst>(I) && U.getOperandNo() != 2) ||
      (isa<ExtractElementInst>(I) && U.getOperandNo() == 0) ||
      changesOnlySign(*I) ||
      (intrinsicOf(*I) == Intrinsic::copysign && U.getOperandNo() == 0) ||
      (calledPrimitive(I) == Primitive::Shuffle && U.getOperandNo() == 1) ||
      (Kind == ResultsMayBeUnmarked && isArithmetic(*I));
  return Carries ? I : nullptr;
}

bool NanFlow::ignoresBits(const Use &U) const {
  const User *I = U.getUser();
  return isa<FCmpInst, FPToSIInst, FPToUIInst>(I) || isCanonicalization(I) ||
         is_contained({Intrinsic::is_fpclass, Intrinsic::fptosi_sat,
                       Intrinsic::fptoui_sat},
                      intrinsicOf(*I)) ||
         (Kind == ResultsAreMarked && isArithmetic(*I));
}

void NanFlow::followCarriers() {
  Reached.insert_range(Sources);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    Value *From = Reached[Next];
    auto FlowInto = [&](Value *To) {
      Reached.insert(To);
      Inflows[To].push_back(From);
    };
    if (auto Found = Arrays.find(From); Found != Arrays.end()) {
      for_each(Found->second.Loads, FlowInto);
      continue;
    }
    for (const Use &U : From->uses()) {
      if (Value *Carrier = carrierOf(U))
        FlowInto(Carrier);
      else if (!ignoresBits(U))
        DirectlyObserved.push_back(From);
    }
  }
}

void NanFlow::findObserved() {
  Observed.clear();
  Observed.insert_range(DirectlyObserved);
  for (size_t Next = 0; Next < Observed.size(); ++Next)
    if (!Merges.contains(Observed[Next]))
      Observed.insert_range(Inflows[Observed[Next]]);
}

/// A reduction in shared memory starts from loaded values, and would pay at
/// each level of its tree for the chance that one reaches the root untouched.
/// So the root counts as computed, unless there is any sign that the array also
/// carries bits: none is cast into it, and only its first element is seen, by
/// being stored.
bool NanFlow::holdsReduction(Value *V) const {
  auto Found = Arrays.find(V);
  if (Found == Arrays.end() || isa<AllocaInst>(V))
    return false;
  auto IsUpdate = [&](Value *Stored) {
    auto *Step = isCanonicalization(Stored)
                     ? dyn_cast<User>(cast<User>(Stored)->getOperand(0))
                     : nullptr;
    return Step && any_of(Step->operands(), [&](Value *Operand) {
             return ArrayOfAccess.lookup(Operand) == V;
           });
  };
  auto IsRootOrUnseen = [&](Instruction *Load) {
    return !Observed.contains(Load) ||
           (Load->getOperand(0) == V && all_of(Load->uses(), [&](Use &U) {
              return isa<StoreInst>(U.getUser()) || ignoresBits(U);
            }));
  };
  return any_of(Found->second.Stored, IsUpdate) &&
         none_of(Found->second.Stored, IsaPred<BitCastInst>) &&
         all_of(Found->second.Loads, IsRootOrUnseen);
}

SmallVector<Value *> NanFlow::inputsOf(Value *Merge) const {
  if (Arrays.contains(Merge))
    return Arrays.at(Merge).Stored;
  if (isa<LoadInst>(Merge))
    return {ArrayOfAccess.at(Merge)};
  return SmallVector<Value *>(
      drop_begin(cast<User>(Merge)->operand_values(), isa<SelectInst>(Merge)));
}

void NanFlow::findMerges() {
  SmallVector<Value *> Doubtful;
  for (Value *V : Reached)
    if (Arrays.contains(V) || isa<LoadInst>(V) ||
        (isa<PHINode, SelectInst>(V) && V->getType()->isFloatTy())) {
      Merges.insert(V);
      if (!holdsReduction(V))
        Doubtful.push_back(V);
    }
  auto IsComputed = [&](Value *V) {
    return isCanonicalization(V) || Merges.contains(V) || isNeverNan(V);
  };
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (Value *V : Doubtful)
      if (Merges.contains(V) && !all_of(inputsOf(V), IsComputed))
        Changed |= Merges.erase(V);
  }
}

SmallVector<Value *> NanFlow::mergesOfComputedValues() const {
  return filter_to_vector(Reached, [&](Value *V) {
    return Merges.contains(V) && !Arrays.contains(V);
  });
}

bool NanFlow::needsCanonical(const Use &U) const {
  Value *Carrier = carrierOf(U);
  return Carrier ? Observed.contains(Carrier) && !Merges.contains(Carrier)
                 : !ignoresBits(U);
}

} // namespace gpucc
