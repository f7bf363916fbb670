// Finds the pointers among a kernel's arguments, at any depth of structures and
// arrays, that it only ever dereferences. Their value cannot be observed, so
// the runtime may swap a pointer to host memory for one that faults, as the
// real one would on a GPU. A use that is not understood counts as observing.
//
// It runs after inlining and before instcombine, which forgets array bounds.
#include "DeviceModule.h"
#include "lowering/AsyncCopies.h"
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/Primitives.h"
#include "support/Optimizer.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <numeric>

using namespace llvm;

namespace gpucc {
namespace {

constexpr int64_t PointerBytes = sizeof(void *);
/// Beyond the size of any argument buffer or private variable.
constexpr int64_t Far = int64_t{1} << 40;

/// How far past some address a copy of the pointer may lie: from Least to Most,
/// in steps of Stride.
struct Distances {
  int64_t Least, Most, Stride = 0;

  static Distances exactly(int64_t Bytes) { return {Bytes, Bytes}; }
  bool operator==(const Distances &) const = default;

  Distances plus(int64_t Bytes) const {
    return {Least + Bytes, Most + Bytes, Stride};
  }

  /// Any distance that whole steps of that size, or of its own, can make.
  Distances unbounded(int64_t Step) const {
    int64_t Common = std::gcd(Stride, Step);
    if (Common == 0)
      return *this;
    int64_t Phase = (Least % Common + Common) % Common;
    return {Phase - Far / Common * Common, Phase + Far / Common * Common,
            Common};
  }

  /// Those at which the pointer has a byte among the first Bytes.
  std::optional<Distances> overlapping(int64_t Bytes) const {
    Distances Kept = *this;
    if (Stride != 0 && Least <= -PointerBytes)
      Kept.Least += alignTo(1 - PointerBytes - Least, Stride);
    if (Stride != 0 && Most >= Bytes)
      Kept.Most -= alignTo(Most - Bytes + 1, Stride);
    if (Kept.Least > Kept.Most || Kept.Most <= -PointerBytes ||
        Kept.Least >= Bytes)
      return std::nullopt;
    return Kept.Least == Kept.Most ? exactly(Kept.Least) : Kept;
  }
};

Distances pastIndices(Distances To, const GetElementPtrInst &Step) {
  const DataLayout &DL = Step.getDataLayout();
  Type *Outer = nullptr;
  for (auto Index = gep_type_begin(Step); Index != gep_type_end(Step);
       Outer = Index.getIndexedType(), ++Index) {
    const auto *Known = dyn_cast<ConstantInt>(Index.getOperand());
    if (StructType *Record = Index.getStructTypeOrNull()) {
      uint64_t Offset =
          DL.getStructLayout(Record)->getElementOffset(Known->getZExtValue());
      To = To.plus(-static_cast<int64_t>(Offset));
      continue;
    }
    auto Size = static_cast<int64_t>(Index.getSequentialElementStride(DL));
    int64_t Count =
        isa_and_present<ArrayType>(Outer) ? Outer->getArrayNumElements() : 0;
    if (Known)
      To = To.plus(-Known->getSExtValue() * Size);
    else if (Count > 1)
      To = {To.Least - (Count - 1) * Size, To.Most, std::gcd(To.Stride, Size)};
    else
      To = To.unbounded(Size);
  }
  return To;
}

/// The values that a use hands its operand on to as it is, or none if the use
/// does anything else.
SmallVector<Value *> receiversOf(const Use &U) {
  User *Holder = U.getUser();
  if (isa<PHINode, SelectInst, FreezeInst>(Holder))
    return {Holder};
  SmallVector<Value *> Found;
  if (auto *Return = dyn_cast<ReturnInst>(Holder)) {
    if (!Return->getFunction()->hasAddressTaken())
      append_range(Found, Return->getFunction()->users());
  } else if (auto *Call = dyn_cast<CallInst>(Holder)) {
    if (Function *Callee = Call->getCalledFunction();
        Callee && !Callee->isDeclaration() &&
        U.getOperandNo() < Callee->arg_size())
      Found.push_back(Callee->getArg(U.getOperandNo()));
  }
  return Found;
}

/// What inlining leaves of a structure that was passed as integers.
bool isUnusedPacking(const User *I) {
  return isa<PtrToIntInst, InsertValueInst, ExtractValueInst>(I) &&
         all_of(I->users(), isUnusedPacking);
}

/// Follows one word of the argument buffer: through the memory that holds
/// copies of it, and through the pointers that are derived from it.
class PointerWalk {
public:
  bool isOnlyDereferenced(Argument &Buffer, int64_t Offset) {
    addHolder(&Buffer, Distances::exactly(Offset));
    for (size_t Next = 0; !Pending.empty() || Next < Derived.size();) {
      bool IsHolder = !Pending.empty();
      Value *Followed = IsHolder ? Pending.pop_back_val() : Derived[Next++];
      for (Use &U : Followed->uses())
        if (!(IsHolder ? followHolder(U, Holders.at(Followed))
                       : followDerived(U)))
          return false;
    }
    return Dereferenced;
  }

private:
  void addHolder(Value *Address, Distances To) {
    auto [Entry, IsNew] = Holders.try_emplace(Address, To);
    Distances Before = Entry->second;
    // Giving up the bounds at once makes the walk around a loop end.
    if (Before != To)
      Entry->second =
          Before.unbounded(std::gcd(To.Stride, To.Least - Before.Least));
    if (IsNew || Entry->second != Before)
      Pending.push_back(Address);
  }

  /// Only in a private variable can all that reads the copy be seen.
  bool addCopy(Value *Address, Distances To) {
    if (auto *Step = dyn_cast<GetElementPtrInst>(Address)) {
      Distances Back = pastIndices(Distances::exactly(0), *Step);
      return addCopy(Step->getPointerOperand(),
                     {To.Least - Back.Most, To.Most - Back.Least,
                      std::gcd(To.Stride, Back.Stride)});
    }
    if (!isa<AllocaInst>(Address))
      return false;
    addHolder(Address, To);
    return true;
  }

  bool followHolder(Use &U, Distances To) {
    auto *I = cast<Instruction>(U.getUser());
    if (auto *Step = dyn_cast<GetElementPtrInst>(I)) {
      addHolder(Step, pastIndices(To, *Step));
      return true;
    }
    if (auto *Load = dyn_cast<LoadInst>(I)) {
      std::optional Read =
          To.overlapping(I->getDataLayout().getTypeStoreSize(I->getType()));
      if (!Read || Load->use_empty())
        return true;
      // Never an integer: texture objects are host addresses too.
      Derived.insert(Load);
      return Load->getType()->isPointerTy() && Read == Distances::exactly(0);
    }
    if (auto *Copy = dyn_cast<MemTransferInst>(I);
        Copy && &U == &Copy->getRawSourceUse()) {
      auto *Length = dyn_cast<ConstantInt>(Copy->getLength());
      std::optional Read =
          To.overlapping(Length ? Length->getSExtValue() : Far);
      return !Read || addCopy(Copy->getRawDest(), *Read);
    }
    if (isa<StoreInst>(I))
      return U.getOperandNo() == StoreInst::getPointerOperandIndex();
    if (isa<MemIntrinsic, LifetimeIntrinsic, ICmpInst>(I))
      return true;
    SmallVector<Value *> Receivers = receiversOf(U);
    for (Value *Each : Receivers)
      addHolder(Each, To);
    return !Receivers.empty();
  }

  bool followDerived(Use &U) {
    using namespace PatternMatch;
    auto *I = cast<Instruction>(U.getUser());
    if (isUnusedPacking(I))
      return true;
    if (isa<GetElementPtrInst>(I)) {
      Derived.insert(I);
      return true;
    }
    if (auto *Store = dyn_cast<StoreInst>(I); Store && U.getOperandNo() == 0)
      return addCopy(Store->getPointerOperand(), Distances::exactly(0));
    if (isa<LoadInst, StoreInst, MemIntrinsic>(I) || isSourceOfCopy(U) ||
        (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) && U.getOperandNo() == 0)) {
      Dereferenced = true;
      return true;
    }
    // The swap keeps null, differences and alignment.
    if (auto *Test = dyn_cast<ICmpInst>(I)) {
      Value *Other = Test->getOperand(1 - U.getOperandNo());
      return !Test->isSigned() &&
             (isa<ConstantPointerNull>(Other) || haveOneBase(U, Other));
    }
    if (isa<PtrToIntInst>(I))
      return all_of(I->users(), [](User *Bits) {
        auto Small = m_CheckedInt([](const APInt &C) { return C.isIntN(32); });
        return match(Bits, m_CombineOr(m_And(m_Value(), Small),
                                       m_URem(m_Value(), m_Power2()))) &&
               match(Bits->getOperand(1), Small);
      });
    if (is_contained(
            {Primitive::IsShared, Primitive::IsLocal, Primitive::IsConstant},
            calledPrimitive(I)))
      return true;
    SmallVector<Value *> Receivers = receiversOf(U);
    Derived.insert_range(Receivers);
    return !Receivers.empty();
  }

  /// Whether both come from the same load of one fixed word.
  static bool haveOneBase(const Value *A, const Value *B) {
    const Value *Base = getUnderlyingObjectAggressive(A);
    const auto *Load = dyn_cast<LoadInst>(Base);
    return Load && Load->getParent()->isEntryBlock() &&
           Base == getUnderlyingObjectAggressive(B);
  }

  DenseMap<Value *, Distances> Holders;
  SmallVector<Value *> Pending;
  SetVector<Value *> Derived;
  bool Dereferenced = false;
};

std::string listDereferenced(Function &Kernel) {
  auto Bytes = static_cast<int64_t>(
      Kernel.getFnAttributeAsParsedInteger(attr::ArgumentBytes));
  SmallVector<std::string> Offsets;
  for (int64_t Offset = 0; Offset + PointerBytes <= Bytes;
       Offset += PointerBytes)
    if (PointerWalk().isOnlyDereferenced(*Kernel.getArg(0), Offset))
      Offsets.push_back(itostr(Offset));
  return join(Offsets, ",");
}

} // namespace

void findDereferencedArguments(Module &M, Optimizer &Passes) {
  const DeviceOptions &Options = Passes.options();
  // The checker finds the same mistake, and knows the line.
  if (Options.Check)
    return;
  // Code for debugging is not inlined, so a copy is.
  std::unique_ptr<Module> Copy;
  if (Options.Debug) {
    Copy = CloneModule(M);
    for (Function &F : *Copy) {
      F.removeFnAttr(Attribute::OptimizeNone);
      F.removeFnAttr(Attribute::NoInline);
    }
    inlineDeviceFunctions(*Copy, Passes);
  }
  for (Function *Kernel : kernelsOf(Copy ? *Copy : M))
    M.getFunction(Kernel->getName())
        ->addFnAttr(DereferencedAttribute, listDereferenced(*Kernel));
}

} // namespace gpucc
