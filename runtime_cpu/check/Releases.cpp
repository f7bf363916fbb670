#include "check/Releases.h"

#include "execution/Warp.h"

#include <algorithm>

namespace gpucc::runtime::check {

static std::atomic<Tick> GlobalClock{1};

Tick currentTick() { return GlobalClock; }
Tick nextTick() { return ++GlobalClock; }

ChannelSet Channels::channelOf(uint64_t Flag) {
  constexpr unsigned Probes = 4;
  unsigned Home = Flag * 0x9e3779b97f4a7c15 >> 58;
  for (unsigned Probe = 0; Probe < Probes; ++Probe) {
    unsigned Channel = (Home + Probe) % Flags.size();
    uint64_t Owner = Flags[Channel];
    if ((Owner == 0 && Flags[Channel].compare_exchange_strong(Owner, Flag)) ||
        Owner == Flag)
      return ChannelSet{1} << Channel;
  }
  return ChannelSet{1} << Home;
}

void Channels::relay(ChannelSet Heard, ChannelSet Used) {
  forEachBit(Used, [&](unsigned Channel) {
    if (Heard & ~Relayed[Channel])
      Relayed[Channel] |= Heard;
  });
}

ChannelSet Channels::carriedBy(ChannelSet Read) const {
  ChannelSet Carried = Read;
  forEachBit(Read, [&](unsigned Channel) { Carried |= Relayed[Channel]; });
  return Carried;
}

void Releases::History::add(uint32_t Time, Tick At, ChannelSet On) {
  if (Entry &Newest = OldestFirst.back(); Time <= Newest.Time) {
    Newest.Last = At;
    Newest.On |= On;
    return;
  }
  if (OldestFirst[0].First != 0) {
    OldestFirst[1].First = OldestFirst[0].First;
    OldestFirst[1].On |= OldestFirst[0].On;
  }
  std::shift_left(OldestFirst.begin(), OldestFirst.end(), 1);
  OldestFirst.back() = {Time, At, At, On};
}

Tick Releases::History::lastCovering(uint32_t Time, Tick By,
                                     ChannelSet On) const {
  Tick Found = 0;
  for (const Entry &Each : OldestFirst)
    if (Time <= Each.Time && Each.First <= By && (Each.On & On))
      Found = std::min(Each.Last, By);
  return Found;
}

void Releases::add(const Release &New, Tick At, ChannelSet On) {
  OfBlock.add(New.BlockTime, At, On);
  OfWarps[New.Warp].add(New.WarpTime, At, On);
  OfThreads[New.Rank].add(New.ThreadTime, At, On);
}

Tick Releases::lastCovering(uint32_t Rank, uint32_t Warp, uint32_t Time,
                            Tick By, ChannelSet On) const {
  auto LastIn = [&](const auto &Histories, uint32_t Key) {
    auto Found = Histories.find(Key);
    return Found == Histories.end() ? 0
                                    : Found->second.lastCovering(Time, By, On);
  };
  return std::max({OfBlock.lastCovering(Time, By, On), LastIn(OfWarps, Warp),
                   LastIn(OfThreads, Rank)});
}

bool Publications::covers(uint32_t Rank, uint32_t Warp, uint32_t Time,
                          const Knowledge &Reader) const {
  Tick Signalled =
      Signals.lastCovering(Rank, Warp, Time, Reader.UpTo, Reader.Heard);
  return Signalled != 0 && Fences.lastCovering(Rank, Warp, Time, Signalled);
}

} // namespace gpucc::runtime::check
