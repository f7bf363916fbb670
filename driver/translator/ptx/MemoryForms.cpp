// Loads, stores, atomics and fences. Cache hints change no result.
#include "Operation.h"

#include "lowering/FaultOnMisalignment.h"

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

Results load(Operation &Op) {
  if (!Op.checkVectorSize())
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
  if (!Op.checkVectorSize())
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
  Op.In[0] = faultIfMisaligned(Op, Op.In[0], Op.getInt64(Op.type().Bits / 8));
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

/// PTX makes each number of a vector atomic on its own.
Results updateEach(Operation &Op) {
  const ValueType &Type = Op.type();
  const unsigned Count = Op.vectorLength(),
                 Bytes = Type.Bits / 8 / Type.Elements;
  if (!Op.checkVectorSize())
    return {};
  Value *Address =
      faultIfMisaligned(Op, Op.In[0], Op.getInt64(Count * Type.Bits / 8));
  if (Op.has("release") || Op.has("acq_rel"))
    Op.CreateFence(AtomicOrdering::Release);
  auto Update = [&](Value *Number) -> Value * {
    Value *Own =
        std::exchange(Address, Op.CreatePtrAdd(Address, Op.getInt64(Bytes)));
    if (Bytes == 4)
      return Op.CreateAtomicRMW(AtomicRMWInst::FAdd, Own, Number, Align(4),
                                AtomicOrdering::Monotonic);
    return Op.library(
        "__atomic_" +
            Op.choose<StringRef>({{"min", "min"}, {"max", "max"}}, "add") +
            (Type.Name.starts_with("bf") ? "_bf16" : "_f16"),
        Op.getInt16Ty(), {Own, Number});
  };
  Results Old;
  for (Value *Operand : ArrayRef(Op.In).slice(1, Count)) {
    Results Numbers = Op.unpack(Operand, Type.Elements);
    for (Value *&Number : Numbers)
      Number = Update(Number);
    Old.push_back(Op.pack(Numbers));
  }
  if (Op.has("acquire") || Op.has("acq_rel"))
    Op.CreateFence(AtomicOrdering::Acquire);
  return Old;
}

Results swapWide(Operation &Op) {
  constexpr AtomicOrdering Order = AtomicOrdering::SequentiallyConsistent;
  if (Op.has("exch"))
    return Op.CreateAtomicRMW(AtomicRMWInst::Xchg, Op.In[0], Op.In[1],
                              Align(16), Order);
  return Op.CreateExtractValue(Op.CreateAtomicCmpXchg(Op.In[0], Op.In[1],
                                                      Op.In[2], Align(16),
                                                      Order, Order),
                               0);
}

/// A block lives on one host thread, where only the compiler could reorder.
Results fence(Operation &Op) {
  bool Sequential = Op.is("membar") || Op.has("sc");
  Op.CreateFence(Sequential ? SequentiallyConsistent : AcquireRelease,
                 Op.has("cta") ? SyncScope::SingleThread : SyncScope::System);
  return {};
}

/// No device has multicast objects. On any other address, a GPU's multimem
/// instructions store and reduce as usual, but this one faults.
Results loadFromAll(Operation &Op) {
  constexpr uint64_t UnmappedAddress = 64;
  return Results(
      Op.vectorLength(),
      Op.CreateLoad(Op.typeOf(Op.type()),
                    Op.reinterpret(Op.getInt64(UnmappedAddress), Op.getPtrTy()),
                    /*isVolatile=*/true));
}

Results cachePolicy(Operation &Op) { return Op.getInt64(0); }

#define HINTS " [EVICTION] [L2::cache_hint] "
#define ATOM                                                                   \
  "atom [relaxed|acquire|release|acq_rel] [SCOPE] [global|SHARED] "            \
  "[L2::cache_hint] "
#define RED "red [relaxed|release] [SCOPE] [global|SHARED] [L2::cache_hint] "
#define MULTIMEM " [v2|v4|v8] b32|b64|LONG|HALF|BFLOAT|f32|f64"
constexpr Form Forms[] = {
    {"ld|ldu [weak|volatile] [SPACE|PARAM] [ca|cg|cs|lu|cv] [nc]" HINTS
     "[PREFETCH] [v2|v4] DATA|b128",
     "=T# a l?", load},
    {"ld [mmio] relaxed|acquire SCOPE [SPACE]" HINTS
     "[PREFETCH] [v2|v4] DATA|b128",
     "=T# a l?", load, 70},
    {"st [weak|volatile] [global|SHARED|local|PARAM] [wb|cg|cs|wt]" HINTS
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
    {ATOM "add noftz BFLOAT", "=T a T l?", updateEach, 90},
    {ATOM "add v2|v4 f32", "=T# a T# l?", updateEach, 90},
    {ATOM "add|min|max noftz v2|v4|v8 HALF|BFLOAT", "=T# a T# l?", updateEach,
     90},
    {ATOM "exch b128", "=T a T l?", swapWide, 90},
    {ATOM "cas b128", "=T a T T", swapWide, 90},
    {RED "BOOLEAN b32|b64", "a T l?", update},
    {RED "add|min|max LONG", "a T l?", update},
    {RED "inc|dec u32", "a T l?", update},
    {RED "add f32|f64", "a T l?", update},
    {RED "add noftz HALF", "a T l?", addHalves},
    {RED "add noftz BFLOAT", "a T l?", updateEach, 90},
    {RED "add v2|v4 f32", "a T# l?", updateEach, 90},
    {RED "add|min|max noftz v2|v4|v8 HALF|BFLOAT", "a T# l?", updateEach, 90},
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
    {"fence mbarrier_init release cluster", "", nothing, 90},
    {"multimem ld_reduce [weak|relaxed|acquire] [SCOPE] [global] "
     "add|min|max|BOOLEAN [acc::f32]" MULTIMEM,
     "=T# a", loadFromAll, 90},
    {"multimem st [weak|relaxed|release] [SCOPE] [global]" MULTIMEM, "a T#",
     store, 90},
    {"multimem red [relaxed|release] [SCOPE] [global] add|min|max|BOOLEAN "
     "b32|b64|LONG",
     "a T", update, 90},
    {"multimem red [relaxed|release] [SCOPE] [global] add f32|f64", "a T",
     update, 90},
    {"multimem red [relaxed|release] [SCOPE] [global] add [v2|v4|v8] "
     "HALF|BFLOAT|f32",
     "a T#", updateEach, 90}};

} // namespace

const Family MemoryFamily = {"Memory", Forms};

} // namespace gpucc::ptx
