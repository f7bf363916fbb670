// What the checker remembers of a block's bulk copies, barrier objects and
// warpgroup products.
#ifndef GPUCC_RUNTIME_CHECK_PIPELINESTATE_H
#define GPUCC_RUNTIME_CHECK_PIPELINESTATE_H

#include "check/Sites.h"
#include "support/Time.h"

#include <deque>
#include <map>
#include <set>
#include <vector>

namespace gpucc::runtime::check {

struct PipelineState {
  struct ProductRead {
    SiteId Site;
    /// The thread's SuspectWait at the time.
    SiteId SuspectWait;
    /// How many groups must have ended for it to have ended.
    uint64_t Groups;
  };
  struct ProductWait {
    uint64_t Groups;
    uint32_t Time;
  };
  struct Warp {
    bool HasFenced = false;
    ProductRead Last = {};
    /// The latest, oldest first.
    std::deque<ProductWait> Waits;
  };
  struct Thread {
    bool IsWaiting = false;
    /// Null at the cluster's barrier.
    const uint64_t *Barrier = nullptr;
    SiteId WaitsAt = 0;
    /// Its last wait, if that was for the phase before a barrier's first.
    SiteId SuspectWait = 0;
  };
  struct Barrier {
    SiteId BytesExpectedAt = 0;
    bool HasTurned = false;
  };

  std::vector<Thread> Threads;
  std::map<uint32_t, Warp> Warps;
  std::map<const uint64_t *, Barrier> Barriers;

  /// For each granule of shared memory: one more than the site of the bulk copy
  /// that reads it, and what each warpgroup's products have read.
  std::vector<SiteId> BulkReads;
  std::map<uint32_t, std::vector<ProductRead>> ProductReads;

  /// Writes from these sites need no proxy fence.
  std::set<SiteId> CopySites;
  uint32_t LastProxyFence = 0;

  /// Counts what might end a wait.
  uint64_t Changes = 0;
  uint64_t FailedTests = 0, ChangesSeen = 0;
  Nanoseconds StuckSince = 0;
};

} // namespace gpucc::runtime::check

#endif
