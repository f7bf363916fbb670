// The runtime completes an asynchronous copy at its wait. A copy that provably
// reaches its wait before anything could tell the difference becomes loads and
// stores instead, and a kernel with only such copies never calls the runtime.
#include "lowering/AsyncCopies.h"

#include "lowering/CallReach.h"
#include "lowering/FaultOnMisalignment.h"
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "lowering/Services.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

enum class Role { None, Copy, Commit, Wait, Test, BulkCopy, ClusterArrival };

/// The proof counts no more commits than this.
constexpr unsigned MostCommits = 8;

Role roleOf(const Instruction &I) {
  return StringSwitch<Role>(calledService(I))
      .Case("async_copy", Role::Copy)
      .Case("async_commit", Role::Commit)
      .Case("async_wait", Role::Wait)
      .Case("async_test", Role::Test)
      .Case("cluster_arrive", Role::ClusterArrival)
      .StartsWith("bulk_copy", Role::BulkCopy)
      .Default(Role::None);
}

bool startsCopy(const Instruction &I) {
  return roleOf(I) == Role::Copy || roleOf(I) == Role::BulkCopy;
}

/// The host cannot pass a pointer to shared memory.
bool isInKernelArguments(const Value *Object) {
  const auto *Load = dyn_cast<LoadInst>(Object);
  return isArgumentBuffer(Load ? getUnderlyingObject(Load->getPointerOperand())
                               : Object);
}

bool mayOverlap(const Value *Pointer, const Value *Target) {
  const Value *Filled = getUnderlyingObject(Target, 0);
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  return any_of(Objects, [&](const Value *Object) {
    if (const auto *Variable = dyn_cast<GlobalVariable>(Object))
      return isSharedVariable(*Variable) &&
             (Object == Filled || !isa<GlobalVariable>(Filled));
    return !isa<AllocaInst>(Object) && !isInKernelArguments(Object);
  });
}

/// Barriers count, since other threads may then look.
bool mayObserve(const Instruction &I, const Value *Target) {
  if (const auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple())
    return mayOverlap(Load->getPointerOperand(), Target);
  if (const auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple())
    return spaceOf(Store->getPointerOperand()) != MemorySpace::Private;
  if (const auto *Hint = dyn_cast<IntrinsicInst>(&I);
      Hint && Hint->isAssumeLikeIntrinsic())
    return false;
  return I.mayReadOrWriteMemory() || isa<ReturnInst>(I);
}

bool isAwaitedFirst(CallInst &Copy) {
  // A place, and how many commits lie between the copy and it.
  SmallSetVector<std::pair<Instruction *, unsigned>, 16> Reached;
  Reached.insert({Copy.getNextNode(), 0});
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    auto [I, Commits] = Reached[Next];
    Role Does = roleOf(*I);
    if (Does == Role::None
            ? mayObserve(*I, Copy.getArgOperand(0))
            : !is_contained({Role::Copy, Role::Commit, Role::Wait}, Does))
      return false;
    if (Does == Role::Commit)
      Commits = std::min(Commits + 1, MostCommits);
    if (Does == Role::Wait)
      if (auto *Left = dyn_cast<ConstantInt>(I->getOperand(0));
          Left && Left->getZExtValue() < Commits)
        continue;
    if (!I->isTerminator())
      Reached.insert({I->getNextNode(), Commits});
    else
      for (BasicBlock *Successor : successors(I))
        Reached.insert({&Successor->front(), Commits});
  }
  return true;
}

void copyWhole(IRBuilderBase &B, Value *To, Value *From, Value *Bytes) {
  auto *Size = dyn_cast<ConstantInt>(Bytes);
  if (!Size || !is_contained({4, 8, 16}, Size->getSExtValue())) {
    B.CreateMemCpy(To, Align(4), From, Align(4), Bytes);
    return;
  }
  Type *Words = FixedVectorType::get(B.getInt32Ty(), Size->getZExtValue() / 4);
  B.CreateAlignedStore(B.CreateAlignedLoad(Words, From, Align(4)), To,
                       Align(4));
}

void copyAtOnce(CallInst &Copy) {
  IRBuilder<> B(&Copy);
  Value *Bytes = Copy.getArgOperand(2), *SourceBytes = Copy.getArgOperand(3),
        *Alignment = Copy.getArgOperand(4);
  Value *To = faultIfMisaligned(B, Copy.getArgOperand(0), Alignment),
        *From = faultIfMisaligned(B, Copy.getArgOperand(1), Alignment);
  Instruction *Whole = &Copy, *Padded = nullptr;
  if (SourceBytes != Bytes) {
    SplitBlockAndInsertIfThenElse(B.CreateICmpUGE(SourceBytes, Bytes), &Copy,
                                  &Whole, &Padded);
    B.SetInsertPoint(Padded);
    B.CreateMemSet(To, B.getInt8(0), Bytes, Align(4));
    B.SetInsertPoint(SplitBlockAndInsertIfThen(B.CreateIsNotNull(SourceBytes),
                                               Padded, /*Unreachable=*/false));
    B.CreateMemCpy(To, Align(4), From, Align(4), SourceBytes);
  }
  B.SetInsertPoint(Whole);
  copyWhole(B, To, From, Bytes);
  Copy.eraseFromParent();
}

void announceExits(Function &F, StringRef Service) {
  for (Instruction &I : instructions(F))
    if ((isa<ReturnInst>(I) && isKernel(F)) ||
        calledPrimitive(&I) == Primitive::ExitThread) {
      IRBuilder<> B(&I);
      callService(B, Service, B.getVoidTy());
    }
}

} // namespace

bool completesCopies(const Instruction &I) { return roleOf(I) == Role::Wait; }

bool isSourceOfCopy(const Use &U) {
  return startsCopy(*cast<Instruction>(U.getUser())) && U.getOperandNo() == 1;
}

void lowerAsyncCopies(Module &M, const DeviceOptions &Options) {
  SmallVector<CallInst *> Immediate, Waits;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      Role Does = roleOf(I);
      if (Does == Role::Commit || Does == Role::Wait || Does == Role::Test)
        Waits.push_back(cast<CallInst>(&I));
      if (Does == Role::Copy && !Options.Check &&
          (!Options.target().copiesAsynchronously() ||
           isAwaitedFirst(cast<CallInst>(I))))
        Immediate.push_back(cast<CallInst>(&I));
    }
  for (CallInst *Copy : Immediate)
    copyAtOnce(*Copy);

  const CallReach Reach(M);
  auto InKernelsWith = [&](function_ref<bool(const Instruction &)> Matches) {
    FunctionSet Functions;
    for (Function *F : functionsReaching(M, Matches))
      if (isKernel(*F))
        Functions.insert_range(Reach.from(*F));
    return Functions;
  };
  const FunctionSet WithLateCopies = InKernelsWith(startsCopy);
  for (CallInst *Call : Waits)
    if (!WithLateCopies.contains(Call->getFunction()))
      Call->eraseFromParent();
  for (Function *F : WithLateCopies)
    announceExits(*F, "async_exit");
  for (Function *F : InKernelsWith([](const Instruction &I) {
         return roleOf(I) == Role::ClusterArrival;
       }))
    announceExits(*F, "cluster_exit");
}

} // namespace gpucc
