// Reading unset memory is harmless until the value matters. So such a read only
// gives the value a taint, which instrumented code carries through its
// arithmetic, and the runtime through shuffles and shared memory. It is
// reported when it decides a branch or an address, or reaches global memory.
#include "check/BlockChecker.h"
#include "gpucc/entry_points.h"

namespace gpucc::runtime::check {

static constexpr abi::Taint OriginFlags =
    abi::OriginIsRead | abi::OriginIsDeclaration | abi::OnlyCopied;

static uint32_t originOf(abi::Taint Value) {
  return (Value & ~OriginFlags) >> abi::OriginShift;
}

abi::Taint BlockChecker::taintOf(const UnsetRead &Read) {
  uint64_t Key = uint64_t{Read.Site} << Access::RankBits | Read.Rank;
  uint32_t Position =
      UnsetReadPositions.try_emplace(Key, UnsetReads.size()).first->second;
  UnsetReads.resize(UnsetReadPositions.size());
  UnsetReads[Position] = Read;
  return abi::Taint{Position} << abi::OriginShift | abi::OriginIsRead |
         abi::OnlyCopied;
}

abi::Taint BlockChecker::readUnset(const Request &Asked, Region &Memory,
                                   bool Updates) {
  size_t Offset = Memory.offsetOf(Asked.Address);
  uint32_t Unset = Memory.unsetBytes(Offset, Asked.Bytes);
  if (Unset == 0)
    return 0;
  bool IsShared = &Memory == &SharedMemory;
  bool InLibrary = Asked.Site.Flags & abi::InLibrary;
  uint32_t Defined = ~Unset & bytesUpTo(Asked.Bytes);
  abi::Taint Value = 0;
  if (IsShared && !SharedOrigins.empty())
    Value =
        abi::Taint{
            SharedOrigins[(Offset + std::countr_zero(Unset)) / WordBytes]}
        << abi::OriginShift;
  // Libraries move whole tiles through shared memory, unused parts included.
  if (Value == 0 && IsShared && InLibrary)
    return 0;
  if (Value == 0)
    Value = taintOf({Asked.Rank, Asked.Site.Id, Asked.Address, Asked.Bytes});
  // What a library does with a value cannot be judged, so the read itself is.
  if (Asked.FollowsTaint && !Updates && (IsShared || !InLibrary))
    return Value | Defined;
  if (Defined == 0) {
    use(Asked.Rank, Asked.Site.Id, Value, /*Escapes=*/false);
    Memory.erasePattern(Offset, Asked.Bytes);
  }
  return 0;
}

bool BlockChecker::storeUndefined(const Request &Asked, Region &Memory) {
  abi::Taint Value = Asked.Taint;
  if (!(Value & abi::OnlyCopied) ||
      !(Asked.Site.Flags & (abi::CopiesAggregate | abi::InLibrary))) {
    use(Asked.Rank, Asked.Site.Id, Value, /*Escapes=*/false);
    return true;
  }
  // Padding, or a member that nobody may want. Its new place stays unset.
  if ((Value & abi::DefinedBytes) || !Memory.IsPatterned ||
      Asked.Site.Order != abi::AccessOrder::Plain)
    return true;
  if (Value & abi::OriginIsRead)
    Memory.UnsetCopiedAt = UnsetReads[originOf(Value)].Site;
  return false;
}

void BlockChecker::keepTaint(const Request &Asked) {
  size_t Offset = SharedMemory.offsetOf(Asked.Address);
  SharedOrigins.resize(SharedMemory.Bytes / WordBytes + 1);
  for (size_t Byte = 0; Byte < Asked.Bytes; ++Byte) {
    if (Byte < TaintedBytes && (Asked.Taint >> Byte & 1))
      continue;
    SharedMemory.IsSet[Offset + Byte] = 0;
    SharedOrigins[(Offset + Byte) / WordBytes] =
        Asked.Taint >> abi::OriginShift;
  }
}

void BlockChecker::passTaints(const Warp &Of, uint64_t Group) {
  abi::Taint *OfLanes = &Shuffled[Of.Lanes[0].Rank];
  std::array<abi::Taint, 64> Sent;
  forEachBit(Group, [&](unsigned Lane) { Sent[Lane] = OfLanes[Lane]; });
  forEachBit(Group, [&](unsigned Lane) {
    const GpuThread &Thread = Of.Lanes[Lane];
    uint32_t Source = Thread.AtWarp.Selector;
    SiteId Site = LastCalls[Thread.Rank];
    if (Group & Thread.AtWarp.Mask & laneBit(Source))
      OfLanes[Lane] = Sent[Source];
    else
      OfLanes[Lane] =
          placeOf(Site).InLibrary ? 0 : abi::Taint{Site} << abi::OriginShift;
  });
}

void BlockChecker::use(uint32_t Rank, SiteId Site, abi::Taint Value,
                       bool Escapes) const {
  const UnsetRead *Read =
      Value & abi::OriginIsRead ? &UnsetReads[originOf(Value)] : nullptr;
  bool IsFromMemory = Read && Read->Local == 0;
  SiteId Origin = Read ? Read->Site : originOf(Value);
  // Passing on an unset variable, or a structure that is partly set, is common.
  if (Escapes && (Value & abi::OnlyCopied) &&
      (!IsFromMemory || (Value & abi::DefinedBytes)))
    return;
  const SourcePlace &Place =
      placeOf(Read && !IsFromMemory ? Read->Local : Origin);
  Defect Kind = Read || !Place.Variable.empty() ? Defect::Uninitialized
                : Place.Divides                 ? Defect::DivisionByZero
                                                : Defect::WarpMask;
  SiteId Blamed = Value & abi::OriginIsDeclaration ? Site : Origin;
  if (!claimReport(Kind, Blamed))
    return;
  std::vector<Remark> Notes;
  if (!placeOf(Site).isOnLineOf(placeOf(Blamed)))
    Notes.push_back({Site, "the value is used here"});
  std::string Text =
      Kind == Defect::DivisionByZero ? "integer division by zero"
      : Kind == Defect::WarpMask
          ? "a shuffle reads a lane that is outside its mask or the block"
          : "use of local variable '" + Place.Variable +
                "', which nothing has set,";
  if (IsFromMemory) {
    RegionRef Found = findRegion(Read->Address);
    const Region &Memory = Found ? *Found : SharedMemory;
    Rank = Read->Rank;
    Text = describeAccess(false, Read->Bytes) + " at " +
           Memory.describeAddress(Read->Address, Origin) +
           ", which nothing has set,";
    std::ranges::copy(Memory.historyOfUnset(), std::back_inserter(Notes));
  }
  reportAt(Rank, Kind, Blamed, Text, std::move(Notes));
}

extern "C" {

void __gpucc_rt_check_use(const abi::Thread *Thread, const abi::CheckSite *Site,
                          abi::Taint Value, uint32_t Escapes) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->use(Thread->Rank, Site->Id, Value, Escapes != 0);
}

/// Only stored objects call this.
void __gpucc_rt_check_unset_local(const abi::Thread *Thread,
                                  const abi::CheckSite *Site) {
  __gpucc_rt_check_use(Thread, Site, abi::Taint{Site->Id} << abi::OriginShift,
                       /*Escapes=*/0);
}

void __gpucc_rt_check_send(const abi::Thread *Thread, abi::Taint Value) {
  if (BlockChecker *Checker = BlockChecker::of(*Thread))
    Checker->Shuffled[Thread->Rank] = Value;
}

abi::Taint __gpucc_rt_check_receive(const abi::Thread *Thread) {
  BlockChecker *Checker = BlockChecker::of(*Thread);
  return Checker ? std::exchange(Checker->Shuffled[Thread->Rank], 0) : 0;
}
}

} // namespace gpucc::runtime::check
