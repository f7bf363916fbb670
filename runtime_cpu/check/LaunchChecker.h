// What the blocks of one checked launch share.
#ifndef GPUCC_RUNTIME_CHECK_LAUNCHCHECKER_H
#define GPUCC_RUNTIME_CHECK_LAUNCHCHECKER_H

#include "check/Releases.h"
#include "check/Timeline.h"
#include "execution/Grid.h"

#include <mutex>

namespace gpucc::runtime::check {

class LaunchChecker {
public:
  LaunchChecker(SubmissionRef Submitted, const Launch &ToRun);

  const Run &run() const { return *Self; }
  Channels &channels() { return FlagChannels; }
  void noteFence(uint32_t Block, const Release &New, Tick At);
  void noteSignal(uint32_t Block, const Release &New, Tick At, ChannelSet On);
  bool wasPublished(Access Earlier, uint32_t Warp, const Knowledge &Reader);
  /// When the last block arrived. At most two grid barriers are in use at once.
  std::atomic<Tick> &gridBarrierTick(uint64_t Number) {
    return GridBarrierTicks[Number % 2];
  }

private:
  struct Shard {
    std::mutex Lock;
    std::unordered_map<uint32_t, Publications> ByBlock;
  };

  Shard &shardOf(uint32_t Block) { return Shards[Block % Shards.size()]; }

  RunRef Self;
  Channels FlagChannels;
  std::array<std::atomic<Tick>, 2> GridBarrierTicks = {};
  std::array<Shard, 16> Shards;
};

} // namespace gpucc::runtime::check

#endif
