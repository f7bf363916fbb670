#include "vectorize/plan/DeferredAdditions.h"

#include "lowering/MemorySpaces.h"
#include "vectorize/Marks.h"
#include "vectorize/analysis/EjectionPoints.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Programs with older modules have a runtime without logs.
constexpr unsigned FirstModuleVersion = 2;
constexpr unsigned MostPairs = 32;

/// Empty if it does not touch global memory that may change.
SmallVector<const Value *, 2> globalPointersOf(const Instruction &I) {
  SmallVector<const Value *, 2> Pointers;
  if (const auto *Copy = dyn_cast<MemTransferInst>(&I))
    Pointers.push_back(Copy->getRawSource());
  if (isa<MemIntrinsic, AtomicRMWInst, AtomicCmpXchgInst>(I))
    Pointers.push_back(I.getOperand(0));
  else if (isa<LoadInst, StoreInst>(I) &&
           !I.hasMetadata(LLVMContext::MD_invariant_load))
    Pointers.push_back(getLoadStorePointerOperand(&I));
  erase_if(Pointers, isBlockLocal);
  return Pointers;
}

/// Whether it may tell another block, or the host, how far this one has come.
bool maySignal(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I)) {
    using enum Primitive;
    Primitive P = calledPrimitive(Call);
    return P != None
               ? P == Yield || P == GridSync
               : !isa<IntrinsicInst>(Call) && !Call->doesNotAccessMemory() &&
                     !is_contained(
                         {"__gpucc_rt_assert_failed", "__gpucc_rt_trap"},
                         Call->getCalledOperand()->getName());
  }
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I);
      Update && Update->use_empty() &&
      Update->getOperation() != AtomicRMWInst::Xchg &&
      Update->getOrdering() == AtomicOrdering::Monotonic)
    return false;
  return isa<FenceInst>(I) ||
         ((I.isVolatile() || I.isAtomic()) && !globalPointersOf(I).empty());
}

/// Empty if unknown.
SmallVector<PointerOrigin, 1> originsOf(const Value *Pointer) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  SmallVector<PointerOrigin, 1> Origins;
  for (const Value *Object : Objects) {
    if (const auto *Variable = dyn_cast<GlobalVariable>(Object)) {
      Origins.emplace_back(const_cast<GlobalVariable *>(Variable), 0);
      continue;
    }
    if (!loadsArgument(*Object))
      return {};
    Origins.emplace_back(nullptr,
                         baseAndOffsetOf(*cast<LoadInst>(Object)).second);
  }
  return Origins;
}

std::optional<abi::AddendType> addendTypeOf(const Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  if (!Update || maySignal(I) || originsOf(I.getOperand(0)).empty())
    return std::nullopt;
  using enum abi::AddendType;
  Type *Ty = I.getType();
  if (Update->getOperation() == AtomicRMWInst::Add &&
      (Ty->isIntegerTy(32) || Ty->isIntegerTy(64)))
    return Ty->isIntegerTy(32) ? Int32 : Int64;
  if (Update->getOperation() != AtomicRMWInst::FAdd)
    return std::nullopt;
  if (Ty->isFloatTy())
    return Float;
  // Where the processor flushes, it would do so for the runtime too.
  return Ty->isDoubleTy() &&
                 !I.getFunction()->hasFnAttribute("denormal-fp-math-f32")
             ? std::optional(Double)
             : std::nullopt;
}

/// What may come after one of the instructions, in its own thread or, past a
/// synchronisation, in another.
SmallVector<const Instruction *>
findFollowers(Function &F, const SmallPtrSetImpl<const Instruction *> &Starts) {
  SmallVector<const Instruction *> Followers;
  SmallSetVector<const BasicBlock *, 16> Reached;
  for (const BasicBlock &Block : F) {
    auto First = find_if(Block, [&](const Instruction &I) {
      return Starts.contains(&I) || calledKind(&I) == PrimitiveKind::Barrier ||
             calledPrimitive(&I) == Primitive::SyncWarp;
    });
    if (First == Block.end())
      continue;
    append_range(Followers,
                 make_pointer_range(make_range(std::next(First), Block.end())));
    Reached.insert_range(successors(&Block));
  }
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    append_range(Followers, make_pointer_range(*Reached[Next]));
    Reached.insert_range(successors(Reached[Next]));
  }
  return Followers;
}

/// Returns whether the log can be used.
bool findPairs(Function &F, DeferredAdditions &Log) {
  SmallSetVector<PointerOrigin, 4> Targets;
  for (const Instruction &I : instructions(F))
    if (Log.Members.contains(&I))
      Targets.insert_range(originsOf(I.getOperand(0)));
  for (const Instruction *Follower : findFollowers(F, Log.Members))
    for (const Value *Pointer : globalPointersOf(*Follower)) {
      if (Log.Members.contains(Follower))
        continue;
      SmallVector<PointerOrigin, 1> Origins = originsOf(Pointer);
      if (Origins.empty())
        return false;
      for (const PointerOrigin &Origin : Origins)
        for (const PointerOrigin &Target : Targets)
          if (Origin == Target)
            return false;
          else if (!Origin.first || !Target.first)
            Log.Apart.insert({Target, Origin});
    }
  return Log.Apart.size() <= MostPairs;
}

} // namespace

SmallVector<DeferredAdditions, 0>
planDeferredAdditions(const ShapeAnalysis &Shapes) {
  Function &F = Shapes.Scalar.Code;
  SmallVector<DeferredAdditions, 0> Logs;
  for (const Instruction &I : instructions(F))
    if (std::optional<abi::AddendType> Type = addendTypeOf(I)) {
      auto *Log = find_if(Logs, [&](const DeferredAdditions &Each) {
        return Each.Type == *Type;
      });
      (Log == Logs.end() ? Logs.emplace_back(*Type) : *Log).Members.insert(&I);
    }
  // An ejected thread's additions would overtake those that it has logged.
  if (Logs.empty() ||
      F.getFnAttributeAsParsedInteger(ModuleVersionAttribute) <
          FirstModuleVersion ||
      any_of(instructions(F), maySignal) || !findEjectionPoints(Shapes).empty())
    return {};
  erase_if(Logs, [&](DeferredAdditions &Log) { return !findPairs(F, Log); });
  return Logs;
}

} // namespace gpucc
