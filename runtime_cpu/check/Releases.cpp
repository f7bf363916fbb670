#include "check/Releases.h"

#include <algorithm>
#include <atomic>

namespace gpucc::runtime::check {

static std::atomic<Tick> GlobalClock{1};

Tick currentTick() { return GlobalClock; }
Tick nextTick() { return ++GlobalClock; }

void Releases::History::add(uint32_t Time, Tick At) {
  if (Time <= OldestFirst.back().Time)
    return;
  if (OldestFirst[0].At != 0)
    OldestFirst[1].At = OldestFirst[0].At;
  std::shift_left(OldestFirst.begin(), OldestFirst.end(), 1);
  OldestFirst.back() = {Time, At};
}

bool Releases::History::covers(uint32_t Time, Tick By) const {
  return std::ranges::any_of(OldestFirst, [&](const Entry &Each) {
    return Time <= Each.Time && Each.At <= By;
  });
}

void Releases::add(const Release &New, Tick At) {
  OfBlock.add(New.BlockTime, At);
  OfWarps[New.Warp].add(New.WarpTime, At);
  OfThreads[New.Rank].add(New.ThreadTime, At);
}

bool Releases::covers(uint32_t Rank, uint32_t Warp, uint32_t Time,
                      Tick By) const {
  auto CoveredIn = [&](const auto &Histories, uint32_t Key) {
    auto Found = Histories.find(Key);
    return Found != Histories.end() && Found->second.covers(Time, By);
  };
  return OfBlock.covers(Time, By) || CoveredIn(OfWarps, Warp) ||
         CoveredIn(OfThreads, Rank);
}

} // namespace gpucc::runtime::check
