#include "check/LaunchChecker.h"

namespace gpucc::runtime::check {

LaunchChecker::LaunchChecker(SubmissionRef Submitted, const Launch &ToRun)
    : Self(std::make_shared<Run>()) {
  Self->Submitted = std::move(Submitted);
  Self->KernelName = ToRun.Kernel->DisplayName;
  Self->GridDim = ToRun.GridDim;
  Self->BlockDim = ToRun.BlockDim;
  startRun(Self);
}

void LaunchChecker::noteFence(uint32_t Block, const Release &New, Tick At) {
  Self->HasReleased.store(true, std::memory_order_relaxed);
  Shard &Mine = shardOf(Block);
  std::scoped_lock Guard(Mine.Lock);
  Mine.ByBlock[Block].Fences.add(New, At);
}

void LaunchChecker::noteSignal(uint32_t Block, const Release &New, Tick At,
                               ChannelSet On) {
  Shard &Mine = shardOf(Block);
  std::scoped_lock Guard(Mine.Lock);
  Mine.ByBlock[Block].Signals.add(New, At, On);
}

bool LaunchChecker::wasPublished(Access Earlier, uint32_t Warp,
                                 const Knowledge &Reader) {
  Shard &Theirs = shardOf(Earlier.block());
  std::scoped_lock Guard(Theirs.Lock);
  auto Found = Theirs.ByBlock.find(Earlier.block());
  return Found != Theirs.ByBlock.end() &&
         Found->second.covers(Earlier.rank(), Warp, Earlier.time(), Reader);
}

} // namespace gpucc::runtime::check
