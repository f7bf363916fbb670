// What fences and flags order, and whether two accesses that conflict are a
// race.
#include "check/BlockChecker.h"
#include "gpucc/entry_points.h"

namespace gpucc::runtime::check {

void BlockChecker::fence(uint32_t Rank, bool BeyondBlock) {
  Tick At = nextTick();
  Release Made = Clock.fence(Rank, BeyondBlock, At);
  HasFencedBeyondBlock |= BeyondBlock;
  if (BeyondBlock)
    Whole.noteFence(number(), Made, At);
}

void BlockChecker::signal(uint32_t Rank, ChannelSet On) {
  Whole.channels().relay(Clock.acquired(Rank).Heard, On);
  if (!Clock.hasFenced())
    return;
  Tick At = nextTick();
  Release Made = Clock.signal(Rank, On, At);
  if (HasFencedBeyondBlock)
    Whole.noteSignal(number(), Made, At, On);
}

ChannelSet BlockChecker::channelsOf(const void *Address, size_t Bytes) const {
  // Blocks that run one after another have their shared memory in one place.
  uint64_t Flag = reinterpret_cast<uintptr_t>(Address) / WordBytes;
  if (SharedMemory.holds(Address, 1) && Block.cluster().size() == 1)
    Flag += uint64_t{number()} << 46;
  ChannelSet Found = 0;
  for (size_t Done = 0; Done < Bytes && Found != AllChannels; Done += WordBytes)
    Found |= Whole.channels().channelOf(Flag++);
  return Found;
}

void BlockChecker::touchFlag(uint32_t Rank, const abi::CheckSite &Site,
                             const void *Address, size_t Bytes, bool Writes) {
  LastFlag = {Address, Bytes,
              Site.Order != abi::AccessOrder::Volatile &&
                  !(Site.Flags & abi::DecidesNothing)};
  if (Writes && (Clock.hasFenced() || Clock.acquired(Rank).UpTo != 0))
    signal(Rank, channelsOf(Address, Bytes));
}

void BlockChecker::acquire(uint32_t Rank) {
  ChannelSet Read = channelsOf(LastFlag.Address, LastFlag.Bytes);
  Clock.acquire(Rank, {currentTick(), Whole.channels().carriedBy(Read),
                       LastFlag.IsActedOn ? Read : 0});
}

void BlockChecker::arrivesAtGridBarrier() {
  Clock.warpsSynchronize(0, /*AreAll=*/true);
  fence(0, /*BeyondBlock=*/true);
  signal(0, gridBarrierChannel());
  raiseTo(Whole.gridBarrierTick(++GridBarriers), currentTick());
}

void BlockChecker::leavesGridBarrier() {
  Clock.acquireForAll({Whole.gridBarrierTick(GridBarriers),
                       Whole.channels().carriedBy(gridBarrierChannel())});
}

bool BlockChecker::follows(uint32_t Rank, Access Earlier) const {
  if (Earlier.block() == number())
    return Clock.knows(Rank, Earlier);
  Knowledge Acquired = Clock.acquired(Rank);
  return Acquired.UpTo != 0 &&
         Whole.wasPublished(Earlier, Clock.warpOf(Earlier.rank()), Acquired);
}

bool BlockChecker::repeatsStore(Region &Memory, size_t Word, Access Earlier,
                                Access Now) {
  if (Earlier.run() != Now.run() || follows(Now.rank(), Earlier))
    return false;
  RepeatedStore Fresh = {Earlier, Now};
  RepeatedStore &Known =
      RepeatedStores.try_emplace(&Memory.Writes[Word], Fresh).first->second;
  if (Known.Original != Earlier)
    Known = Fresh;
  Known.Threads.set(Now.rank());
  return true;
}

void BlockChecker::examine(Region &Memory, size_t Word, Access Earlier,
                           bool EarlierWrites, Access Now, bool Writes) {
  using enum abi::AccessOrder;
  ConflictingAccess Later = {Now, Writes, &Whole.run()};
  if (Earlier.run() != Now.run())
    return checkAcrossRuns(Memory, Word, Earlier, EarlierWrites, Later,
                           Clock.acquired(Now.rank()).UpTo != 0);

  auto EitherIs = [&](abi::AccessOrder Order) {
    return Earlier.order() == Order || Now.order() == Order;
  };
  bool InBlock = Earlier.isInBlockOf(Now);
  if (InBlock || !EitherIs(BlockAtomic)) {
    // The translator counts volatile reads of flags as atomic. Between two
    // other volatile accesses, the program has left out a barrier or a fence.
    if ((Earlier.isAtomic() || Now.isAtomic()) && !EitherIs(Plain))
      return;
    // As when the last block to draw a ticket resets the counter, or a lock's
    // holder reads the ticket that it is about to pass on.
    if (ChannelSet Observed = Clock.acquired(Now.rank()).Observed;
        (!Earlier.isPlain() || (!EarlierWrites && !Now.isPlain())) &&
        Observed != 0 &&
        (Observed & channelsOf(Memory.addressOf(Word), WordBytes)))
      return;
  }
  if (follows(Now.rank(), Earlier))
    return;
  // A read of a value that the thread has stored as well, or knows to be there.
  if (auto Found = RepeatedStores.find(&Memory.Writes[Word]);
      !Writes && Found != RepeatedStores.end())
    if (const RepeatedStore &Known = Found->second;
        Known.Original == Earlier && (Known.Threads.test(Now.rank()) ||
                                      follows(Now.rank(), Known.FirstRepeat)))
      return;
  bool InWarp =
      InBlock && Clock.warpOf(Earlier.rank()) == Clock.warpOf(Now.rank());
  // With nothing there before, the read can only have been meant for this copy.
  bool ReadTooSoon = IsIssuingCopy && !EarlierWrites &&
                     Access::load(Memory.Writes[Word]).run() == 0;
  reportConflict(ReadTooSoon                    ? Defect::MissingSync
                 : InWarp && EitherIs(Volatile) ? Defect::Lockstep
                                                : Defect::Race,
                 Memory, Word, {Earlier, EarlierWrites, &Whole.run()}, Later);
}

void BlockChecker::readsAsConstant(const Request &Asked) {
  Region *Memory = regionHolding(Asked.Address, Asked.Bytes);
  if (!Memory || Memory == &SharedMemory)
    return;
  if (!mayWrite(*Memory))
    return noteRead(Asked.Site.Id, *Memory);
  raiseTo(Memory->LastReadOnlyRun, Whole.run().Number);
  Access Now(FirstActor | Asked.Rank, 0, Asked.Site.Id,
             abi::AccessOrder::Plain);
  size_t Offset = Memory->offsetOf(Asked.Address);
  forEachWord(Offset, Asked.Bytes, [&](size_t Word, unsigned Bytes) {
    Access Load = Now.withBytes(Bytes);
    Load.store(Memory->ReadOnlyLoads[Word]);
    if (Memory->LastWriteRun >= Now.run())
      for (const Access::Cell *Cells : {Memory->Writes, Memory->Atomics})
        checkReadOnly(*Memory, Word, Load, Access::load(Cells[Word]));
  });
}

extern "C" {

void __gpucc_rt_check_release(const abi::Thread *Thread, uint32_t BeyondBlock) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->fence(Thread->Rank, BeyondBlock != 0);
}

void __gpucc_rt_check_acquire(const abi::Thread *Thread) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->acquire(Thread->Rank);
}

void __gpucc_rt_check_read_only(const abi::Thread *Thread,
                                const abi::CheckSite *Site, const void *Address,
                                uint64_t Bytes) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->readsAsConstant({Thread->Rank, *Site, Address, Bytes});
}
}

} // namespace gpucc::runtime::check
