// Asynchronous copies and barrier objects.
#include "Operation.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

Results copy(Operation &Op) {
  auto *Size = dyn_cast<ConstantInt>(Op.In[2]);
  if (!Size || !is_contained({4, 8, 16}, Size->getSExtValue()))
    return Op.refuse("the size must be the constant 4, 8 or 16");
  if (Op.has("cg") && Size->getZExtValue() != 16)
    return Op.refuse("with .cg the size must be 16");
  Value *Available = Size;
  if (Op.In.size() > 3U + Op.has("L2::cache_hint")) {
    // This operand is either a size or a predicate that asks for zeros.
    Available = Op.In[3];
    auto *Widened = dyn_cast<ZExtInst>(Available);
    if (Widened && Widened->getSrcTy()->isIntegerTy(1))
      Available = Op.CreateSelect(Widened->getOperand(0), Op.getInt32(0), Size);
  }
  return Op.service("async_copy", {Op.In[0], Op.In[1], Size, Available, Size});
}

Results commit(Operation &Op) { return Op.service("async_commit"); }

Results waitForGroups(Operation &Op) { return Op.service("async_wait", Op.In); }

Results waitForAll(Operation &Op) {
  commit(Op);
  return Op.service("async_wait", Op.getInt32(0));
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

/// Orders the thread's copies before the end of the phase, which --check would
/// not learn from the runtime's update.
Results release(Operation &Op, Value *Barrier) {
  updateBarrier(Op, Barrier, nullptr, nullptr, nullptr);
  return {};
}

Results countBytes(Operation &Op) {
  return updateBarrier(Op, Op.In[0], nullptr, nullptr,
                       Op.has("expect_tx") ? Op.In[1] : Op.CreateNeg(Op.In[1]));
}

/// Without .noinc, an ordinary arrival has to follow.
Results arriveAfterCopies(Operation &Op) {
  Op.service("async_arrive", {Op.In[0], Op.getInt32(!Op.has("noinc"))});
  return Op.has("noinc") ? release(Op, Op.In[0]) : Results();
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

#define BARRIER(Modifiers) "mbarrier " Modifiers " [SHARED] b64"
constexpr Form Forms[] = {
    {"cp async ca|cg SHARED global [L2::cache_hint] [PREFETCH]", "s g r r? l?",
     copy, 80},
    {"cp async commit_group", "", commit, 80},
    {"cp async wait_all", "", waitForAll, 80},
    {"cp async wait_group", "r", waitForGroups, 80},
    {"cp async mbarrier arrive [noinc] [SHARED] b64", "a", arriveAfterCopies,
     80},
    {BARRIER("init"), "a r", initializeBarrier, 80},
    {BARRIER("inval"), "a", nothing, 80},
    {BARRIER("arrive|arrive_drop [noComplete] [release|relaxed] [SCOPE]"),
     "=T a r?", arrive, 80},
    {BARRIER("test_wait [acquire|relaxed] [SCOPE]"), "=p a T", testPhase, 80},
    {BARRIER("test_wait parity [acquire|relaxed] [SCOPE]"), "=p a r", testPhase,
     80},
    {"mbarrier pending_count b64", "=r T", pendingCount, 80},
    {BARRIER("arrive|arrive_drop expect_tx [release|relaxed] [SCOPE]"),
     "=T a r", arrive, 90},
    {BARRIER("expect_tx|complete_tx [relaxed] [SCOPE]"), "a r", countBytes, 90},
    {BARRIER("try_wait [acquire|relaxed] [SCOPE]"), "=p a T r?", testPhase, 90},
    {BARRIER("try_wait parity [acquire|relaxed] [SCOPE]"), "=p a r r?",
     testPhase, 90}};

} // namespace

const Family AsyncFamily = {"Asynchronous copies and barrier objects", Forms};

} // namespace gpucc::ptx
