// Control flow, barriers and the operations across a warp.
#include "Reductions.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// The last operand, or the active lanes for the forms from before .sync.
Value *memberMask(Operation &Op) {
  return Op.has("sync") ? Op.resize(Op.In.back(), 64)
                        : Op.primitive("active_mask", Op.getInt64Ty());
}

Value *ballot(Operation &Op, Value *Mask, Value *Predicate) {
  return Op.primitive("ballot", Op.getInt64Ty(),
                      {Mask, Op.resize(Predicate, 32)});
}

Results shuffle(Operation &Op) {
  StringRef Mode = Op.has("up")     ? "up"
                   : Op.has("down") ? "down"
                   : Op.has("bfly") ? "bfly"
                                    : "idx";
  auto Ask = [&](StringRef What) {
    return Op.library(What + Mode, Op.getInt32Ty(), {Op.In[1], Op.In[2]});
  };
  Value *Moved = Op.primitive("shuffle", Op.getInt32Ty(),
                              {memberMask(Op), Op.In[0], Ask("shfl_source_")});
  return {Moved, Op.CreateIsNotNull(Ask("shfl_in_range_"))};
}

Results vote(Operation &Op) {
  Value *Mask = memberMask(Op);
  auto NoneVote = [&](Value *Predicate) {
    return Op.CreateIsNull(ballot(Op, Mask, Predicate));
  };
  if (Op.has("ballot"))
    return ballot(Op, Mask, Op.In[0]);
  if (Op.has("any"))
    return Op.CreateNot(NoneVote(Op.In[0]));
  Value *All = NoneVote(Op.CreateNot(Op.In[0]));
  return Op.has("all") ? All : Op.CreateOr(All, NoneVote(Op.In[0]));
}

Results match(Operation &Op) {
  Value *Mask = memberMask(Op);
  Value *Equal = Op.primitive("match_any", Op.getInt64Ty(),
                              {Mask, Op.resize(Op.In[0], 64)});
  if (Op.has("any"))
    return Equal;
  Value *All = Op.CreateICmpEQ(Equal, ballot(Op, Mask, Op.getTrue()));
  return {Op.CreateSelect(All, Equal, Op.getInt64(0)), All};
}

Results reduce(Operation &Op) {
  return Op.primitive(
      "warp_reduce", Op.getInt32Ty(),
      {memberMask(Op), Op.In[0], Op.getInt32(uint32_t(reductionOf(Op)))});
}

Results elect(Operation &Op) {
  Value *Present = ballot(Op, memberMask(Op), Op.getTrue());
  Value *Leader = Op.resize(
      Op.CreateBinaryIntrinsic(Intrinsic::cttz, Present, Op.getFalse()), 32);
  return {Leader,
          Op.CreateICmpEQ(Leader, Op.primitive("lane_id", Op.getInt32Ty()))};
}

Results activeMask(Operation &Op) { return memberMask(Op); }

Results syncWarp(Operation &Op) {
  return Op.primitive("sync_warp", Op.getVoidTy(), memberMask(Op));
}

/// Arguments is the barrier's number, then perhaps a thread count. Returns how
/// many threads pass the predicate, if there is one.
Value *callBarrier(Operation &Op, ArrayRef<Value *> Arguments,
                   Value *Predicate) {
  Value *Id = Arguments[0], *Zero = Op.getInt32(0);
  Value *Vote = Predicate ? Op.resize(Predicate, 32) : Zero;
  // Only the plain barrier needs no call of the runtime in vector code.
  if (Id != Zero || Arguments.size() > 1)
    return Op.primitive("named_barrier", Op.getInt32Ty(),
                        {Op.CreateAnd(Id, 15),
                         Arguments.size() > 1 ? Arguments[1] : Zero,
                         Op.getInt32(!Op.has("arrive")), Vote});
  return Predicate ? Op.primitive("barrier_count", Op.getInt32Ty(), Vote)
                   : Op.primitive("barrier", Op.getVoidTy());
}

Results barrier(Operation &Op) { return callBarrier(Op, Op.In, nullptr); }

Results reducingBarrier(Operation &Op) {
  // The optional count stands before the predicate, so both were read as words.
  Value *Predicate = Op.CreateIsNotNull(Op.In.back());
  ArrayRef<Value *> Arguments = ArrayRef(Op.In).drop_back();
  if (Op.has("and"))
    return Op.CreateIsNull(callBarrier(Op, Arguments, Op.CreateNot(Predicate)));
  Value *Count = callBarrier(Op, Arguments, Predicate);
  return Op.has("or") ? Op.CreateIsNotNull(Count) : Count;
}

Results stop(Operation &Op) {
  Op.primitive(Op.is("exit") ? "exit_thread" : "trap", Op.getVoidTy())
      ->setDoesNotReturn();
  return {};
}

Results sleep(Operation &Op) { return Op.primitive("yield", Op.getVoidTy()); }

constexpr Form Forms[] = {
    {"bra [uni]", "L", nullptr},
    {"exit|trap|brkpt", "", stop},
    {"nanosleep u32", "T", sleep, 70},
    {"pmevent [mask]", "r", nothing},
    // Dependent grids never overlap.
    {"griddepcontrol wait|launch_dependents", "", nothing, 90},
    {"bar warp sync", "r", syncWarp},
    {"bar|barrier [cta] sync [aligned]", "r r?", barrier},
    {"bar|barrier [cta] arrive [aligned]", "r r", barrier},
    {"bar|barrier [cta] red popc [aligned] u32", "=T r r r?", reducingBarrier},
    {"bar|barrier [cta] red and|or [aligned] pred", "=T r r r?",
     reducingBarrier},
    {"shfl sync up|down|bfly|idx b32", "=T|p T r r r", shuffle},
    {"shfl up|down|bfly|idx b32", "=T|p T r r", shuffle},
    {"vote sync all|any|uni pred", "=T p r", vote},
    {"vote all|any|uni pred", "=T p", vote},
    {"vote sync ballot b32", "=T p r", vote},
    {"vote ballot b32", "=T p", vote},
    {"match any sync b32|b64", "=r T r", match, 70},
    {"match all sync b32|b64", "=r|p T r", match, 70},
    {"redux sync add|min|max INT32", "=T T r", reduce, 80},
    {"redux sync BOOLEAN b32", "=T T r", reduce, 80},
    {"elect sync", "=r|p r", elect, 90},
    {"activemask b32", "=T", activeMask}};

} // namespace

const Family ThreadFamily = {"Control flow, barriers and warps", Forms};

} // namespace gpucc::ptx
