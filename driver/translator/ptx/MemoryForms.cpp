// Loads, stores, atomics, fences, asynchronous copies and barrier objects.
// Cache hints change no result, and an asynchronous copy finishes at once.
#include "Operation.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

using enum AtomicOrdering;

AtomicOrdering orderingOf(const Operation &Op, AtomicOrdering Otherwise) {
  return Op.choose<AtomicOrdering>({{"relaxed", Monotonic},
                                    {"acquire", Acquire},
                                    {"release", Release},
                                    {"acq_rel", AcquireRelease}},
                                   Otherwise);
}

/// Only the checker tells the scopes apart.
SyncScope::ID scopeOf(const Operation &Op) {
  return Op.has("cta") ? Op.getContext().getOrInsertSyncScopeID("block")
                       : SyncScope::ID{SyncScope::System};
}

Align alignmentOf(const Operation &Op) { return Align(Op.type().Bits / 8); }

Value *elementAddress(Operation &Op, unsigned Index, unsigned Bytes) {
  return Op.CreatePtrAdd(Op.In[0], Op.getInt64(Index * Bytes));
}

/// Programs poll with loads that bypass the GPU's first-level cache.
bool mayPoll(const Operation &Op) {
  return Op.has("volatile") || Op.has("cv") ||
         (Op.has("cg") && Op.Volatile && !Op.has("nc"));
}

/// CUB publishes a flag and a value as one vector, so a vector that another
/// block may be watching moves in one piece.
AtomicOrdering orderingOfAccess(const Operation &Op) {
  bool Watched = Op.vectorLength() > 1 && mayPoll(Op) && !Op.usesSharedSpace();
  return orderingOf(Op, Watched ? Monotonic : NotAtomic);
}

bool checkVectorSize(Operation &Op) {
  if (Op.vectorLength() * Op.type().Bits <= 128)
    return true;
  Op.fail("a vector holds at most 128 bits");
  return false;
}

Results load(Operation &Op) {
  if (!checkVectorSize(Op))
    return {};
  unsigned Count = Op.vectorLength(), Bytes = Op.type().Bits / 8;
  if (AtomicOrdering Ordering = orderingOfAccess(Op); Ordering != NotAtomic) {
    LoadInst *Whole = Op.CreateAlignedLoad(Op.getIntNTy(8 * Count * Bytes),
                                           Op.In[0], Align(Count * Bytes));
    Whole->setAtomic(Ordering, scopeOf(Op));
    return Op.unpack(Whole, Count);
  }
  Results Elements;
  for (unsigned I = 0; I < Count; ++I)
    Elements.push_back(Op.CreateAlignedLoad(
        Op.typeOf(Op.type()), elementAddress(Op, I, Bytes),
        commonAlignment(Align(Count * Bytes), I * Bytes), mayPoll(Op)));
  return Elements;
}

Results store(Operation &Op) {
  if (!checkVectorSize(Op))
    return {};
  unsigned Count = Op.vectorLength(), Bytes = Op.type().Bits / 8;
  ArrayRef<Value *> Elements = ArrayRef(Op.In).slice(1, Count);
  if (AtomicOrdering Ordering = orderingOfAccess(Op); Ordering != NotAtomic) {
    Op.CreateAlignedStore(Op.pack(Elements), Op.In[0], Align(Count * Bytes))
        ->setAtomic(Ordering, scopeOf(Op));
    return {};
  }
  for (auto [I, Element] : enumerate(Elements))
    Op.CreateAlignedStore(Element, elementAddress(Op, I, Bytes),
                          commonAlignment(Align(Count * Bytes), I * Bytes),
                          Op.has("volatile"));
  return {};
}

Results update(Operation &Op) {
  using enum AtomicRMWInst::BinOp;
  bool Signed = Op.type().isSigned();
  auto Kind = Op.choose<AtomicRMWInst::BinOp>(
      {{"add", Op.type().isFloat() ? FAdd : Add},
       {"min", Signed ? Min : UMin},
       {"max", Signed ? Max : UMax},
       {"and", And},
       {"or", Or},
       {"xor", Xor},
       {"inc", UIncWrap},
       {"dec", UDecWrap},
       {"exch", Xchg}});
  return Op.CreateAtomicRMW(Kind, Op.In[0], Op.In[1], alignmentOf(Op),
                            orderingOf(Op, Monotonic), scopeOf(Op));
}

/// PTX makes each half of a pair atomic on its own.
Results addHalves(Operation &Op) {
  Results Old = Op.unpack(Op.In[1], Op.type().Elements);
  for (auto [I, Half] : enumerate(Old))
    Half = Op.CreateAtomicRMW(AtomicRMWInst::FAdd, elementAddress(Op, I, 2),
                              Op.reinterpret(Half, Op.getHalfTy()), Align(2),
                              orderingOf(Op, Monotonic));
  return Op.pack(Old);
}

Results compareAndSwap(Operation &Op) {
  AtomicOrdering Ordering = orderingOf(Op, Monotonic);
  return Op.CreateExtractValue(
      Op.CreateAtomicCmpXchg(
          Op.In[0], Op.In[1], Op.In[2], alignmentOf(Op), Ordering,
          AtomicCmpXchgInst::getStrongestFailureOrdering(Ordering),
          scopeOf(Op)),
      0);
}

/// A block lives on one host thread, where only the compiler could reorder.
Results fence(Operation &Op) {
  bool Sequential = Op.is("membar") || Op.has("sc");
  Op.CreateFence(Sequential ? SequentiallyConsistent : AcquireRelease,
                 Op.has("cta") ? SyncScope::SingleThread : SyncScope::System);
  return {};
}

Results nothing(Operation &) { return {}; }
Results cachePolicy(Operation &Op) { return Op.getInt64(0); }

Results copy(Operation &Op) {
  auto *Size = dyn_cast<ConstantInt>(Op.In[2]);
  if (!Size || !is_contained({4, 8, 16}, Size->getSExtValue())) {
    Op.fail("the size must be the constant 4, 8 or 16");
    return {};
  }
  Value *Available = Size;
  if (Op.In.size() > 3U + Op.has("L2::cache_hint")) {
    // This operand is either a size or a predicate that asks for zeros.
    Available = Op.In[3];
    auto *Widened = dyn_cast<ZExtInst>(Available);
    if (Widened && Widened->getSrcTy()->isIntegerTy(1))
      Available = Op.CreateSelect(Widened->getOperand(0), Op.getInt32(0), Size);
  }
  Op.library("__copy_and_fill", Op.getVoidTy(),
             {Op.In[0], Op.In[1], Size, Available});
  return {};
}

/// Drops is taken off every later phase's count. Bytes is added to the bytes
/// that the phase waits for.
Value *updateBarrier(Operation &Op, Value *Barrier, Value *Arrivals,
                     Value *Drops, Value *Bytes) {
  Value *Zero = Op.getInt32(0);
  return Op.library("__mbarrier_update", Op.getInt64Ty(),
                    {Barrier, Arrivals ? Arrivals : Zero, Drops ? Drops : Zero,
                     Bytes ? Bytes : Zero});
}

Results copyInBulk(Operation &Op) {
  Op.CreateMemCpy(Op.In[0], Align(16), Op.In[1], Align(16), Op.In[2]);
  if (!Op.has("bulk_group"))
    updateBarrier(Op, Op.In[3], nullptr, nullptr, Op.CreateNeg(Op.In[2]));
  return {};
}

Results countBytes(Operation &Op) {
  return updateBarrier(Op, Op.In[0], nullptr, nullptr,
                       Op.has("expect_tx") ? Op.In[1] : Op.CreateNeg(Op.In[1]));
}

/// Without .noinc, the arrival only undoes the increment that comes with it.
Results arriveAfterCopies(Operation &Op) {
  if (Op.has("noinc"))
    updateBarrier(Op, Op.In[0], Op.getInt32(1), nullptr, nullptr);
  return {};
}

Results initializeBarrier(Operation &Op) {
  Op.library("__mbarrier_init", Op.getVoidTy(), Op.In);
  return {};
}

Results arrive(Operation &Op) {
  Value *Bytes = Op.has("expect_tx") ? Op.In[1] : nullptr;
  Value *Count = Op.In.size() > 1 && !Bytes ? Op.In[1] : Op.getInt32(1);
  return updateBarrier(Op, Op.In[0], Count,
                       Op.has("arrive_drop") ? Count : nullptr, Bytes);
}

Results testPhase(Operation &Op) {
  Value *Parity = Op.has("parity") ? Op.In[1]
                                   : Op.library("__mbarrier_token_parity",
                                                Op.getInt32Ty(), Op.In[1]);
  return Op.CreateIsNotNull(Op.library("__mbarrier_phase_ended",
                                       Op.getInt32Ty(), {Op.In[0], Parity}));
}

Results pendingCount(Operation &Op) {
  return Op.library("__mbarrier_token_pending_count", Op.getInt32Ty(), Op.In);
}

#define HINTS " [EVICTION] [L2::cache_hint] "
#define ATOM                                                                   \
  "atom [relaxed|acquire|release|acq_rel] [SCOPE] [global|SHARED] "            \
  "[L2::cache_hint] "
#define RED "red [relaxed|release] [SCOPE] [global|SHARED] [L2::cache_hint] "
#define BARRIER(Modifiers) "mbarrier " Modifiers " [SHARED] b64"
constexpr Form Forms[] = {
    {"ld|ldu [weak|volatile] [SPACE] [ca|cg|cs|lu|cv] [nc]" HINTS
     "[PREFETCH] [v2|v4] DATA|b128",
     "=T# a l?", load},
    {"ld [mmio] relaxed|acquire SCOPE [SPACE]" HINTS
     "[PREFETCH] [v2|v4] DATA|b128",
     "=T# a l?", load, 70},
    {"st [weak|volatile] [global|SHARED|local] [wb|cg|cs|wt]" HINTS
     "[v2|v4] DATA|b128",
     "a T# l?", store},
    {"st [mmio] relaxed|release SCOPE [global|SHARED]" HINTS
     "[v2|v4] DATA|b128",
     "a T# l?", store, 70},
    {ATOM "BOOLEAN|exch b32|b64", "=T a T l?", update},
    {ATOM "add|min|max LONG", "=T a T l?", update},
    {ATOM "inc|dec u32", "=T a T l?", update},
    {ATOM "add f32|f64", "=T a T l?", update},
    {ATOM "add noftz HALF", "=T a T l?", addHalves},
    {ATOM "cas BITS", "=T a T T", compareAndSwap},
    {RED "BOOLEAN b32|b64", "a T l?", update},
    {RED "add|min|max LONG", "a T l?", update},
    {RED "inc|dec u32", "a T l?", update},
    {RED "add f32|f64", "a T l?", update},
    {RED "add noftz HALF", "a T l?", addHalves},
    {"membar cta|gl|sys", "", fence},
    {"fence [sc|acq_rel|acquire|release] SCOPE", "", fence, 70},
    {"fence|membar proxy alias", "", fence},
    {"prefetch|prefetchu [global|local] L1|L2|PRIORITY", "a", nothing},
    {"applypriority|discard [global] L2|PRIORITY", "a r", nothing, 80},
    {"createpolicy fractional PRIORITY [PRIORITY] b64", "=T r?", cachePolicy,
     80},
    {"createpolicy range [global] PRIORITY [PRIORITY] b64", "=T a r r",
     cachePolicy, 80},
    {"createpolicy cvt L2 b64", "=T T", cachePolicy, 80},
    {"cp async ca|cg SHARED global [L2::cache_hint] [PREFETCH]", "s g r r? l?",
     copy, 80},
    {"cp async commit_group|wait_all", "", nothing, 80},
    {"cp async wait_group", "r", nothing, 80},
    {"cp async mbarrier arrive [noinc] [SHARED] b64", "a", arriveAfterCopies,
     80},
    {BARRIER("init"), "a r", initializeBarrier, 80},
    {BARRIER("inval"), "a", nothing, 80},
    {BARRIER("arrive|arrive_drop [noComplete] [release|relaxed] [SCOPE]"),
     "=T a r?", arrive, 80},
    {BARRIER("test_wait [acquire] [cta]"), "=p a T", testPhase, 80},
    {BARRIER("test_wait parity [acquire] [cta]"), "=p a r", testPhase, 80},
    {"mbarrier pending_count b64", "=r T", pendingCount, 80},
    {BARRIER("arrive|arrive_drop expect_tx [release|relaxed] [SCOPE]"),
     "=T a r", arrive, 90},
    {BARRIER("expect_tx|complete_tx [relaxed] [SCOPE]"), "a r", countBytes, 90},
    {BARRIER("try_wait [acquire|relaxed] [SCOPE]"), "=p a T r?", testPhase, 90},
    {BARRIER("try_wait parity [acquire|relaxed] [SCOPE]"), "=p a r r?",
     testPhase, 90},
    {"cp async bulk SHARED global mbarrier::complete_tx::bytes "
     "[L2::cache_hint]",
     "s g r s l?", copyInBulk, 90},
    {"cp async bulk global SHARED bulk_group [L2::cache_hint]", "g s r l?",
     copyInBulk, 90},
    {"cp async bulk commit_group|wait_group [read]", "r?", nothing, 90},
    {"fence proxy async [global|SHARED]", "", nothing, 90},
    {"fence mbarrier_init release cluster", "", nothing, 90}};
#undef BARRIER
#undef RED
#undef ATOM
#undef HINTS

} // namespace

const Family MemoryFamily = {"Memory", Forms};

} // namespace gpucc::ptx
