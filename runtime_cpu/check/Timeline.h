// Which launches, copies and host accesses are ordered by streams, events and
// synchronisation. Only what the program asked for counts, never what happened
// to finish first.
#ifndef GPUCC_RUNTIME_CHECK_TIMELINE_H
#define GPUCC_RUNTIME_CHECK_TIMELINE_H

#include "check/Access.h"
#include "support/CheckHooks.h"

#include <atomic>
#include <map>
#include <memory>
#include <vector>

namespace gpucc::runtime::check {

/// Operations are counted as the host submits them, over all streams.
using Position = uint64_t;

/// How far each stream has come.
struct VectorClock {
  /// All operations up to here are behind it, whatever their stream.
  Position Floor = 0;
  std::map<uint64_t, Position> ByStream;

  bool covers(uint64_t Stream, Position At) const;
  void join(const VectorClock &Other);
};

struct Submission {
  uint64_t Stream;
  Position At;
  SiteId Site;
  /// It and all that is ordered before it.
  VectorClock Reach;
  /// The position at which the launch of its graph starts, or zero.
  Position Graph = 0;
  /// Made by placeInGraph, and so no operation.
  bool IsPlace = false;
};

/// One launch or copy. The children of a launch, and the nodes in the body of a
/// conditional node, share a submission and count as ordered among themselves.
struct Run {
  SubmissionRef Submitted;
  RunNumber Number = 0;
  /// All runs below this number are ordered before it.
  RunNumber OrderedBelow = 0;
  std::vector<RunNumber> EarlierButUnordered;
  /// Empty for a copy or a fill.
  std::string KernelName;
  abi::Index3 GridDim = {}, BlockDim = {};
  /// Whether it has made a fence that reaches beyond a block.
  std::atomic<bool> HasReleased = false;

  /// For an access of another run, or of the host.
  bool follows(Access Earlier) const;
};
using RunRef = std::shared_ptr<Run>;

/// Gives the run its number and order.
void startRun(const RunRef &Starting);
/// Null once the run is forgotten, after which it counts as ordered.
RunRef findRun(RunNumber Number);

/// This thread calls the API, or touches memory that kernels can.
void noteHostThread();
/// Whether all that has yet to start, on the host or the device, is sure to be
/// ordered after a run that is under way.
bool precedesAllElse(const Run &Running);

/// Whether the host has waited for all that it has submitted.
bool hostIsInSync();
bool followsAllSubmitted(const Submission &Operation);
/// The time of a host access made now.
uint32_t hostTime();

} // namespace gpucc::runtime::check

#endif
