// What the rest of the runtime tells the checker. Unless the program holds code
// built with --check, each of these does nothing. check/ defines them.
#ifndef GPUCC_RUNTIME_SUPPORT_CHECK_HOOKS_H
#define GPUCC_RUNTIME_SUPPORT_CHECK_HOOKS_H

#include "gpucc/abi.h"

#include <atomic>
#include <memory>
#include <span>

namespace gpucc::runtime {
struct Allocation;
struct Launch;
class LaunchObserver;
} // namespace gpucc::runtime

namespace gpucc::runtime::check {

class Region;

extern std::atomic<bool> Enabled;
inline bool isChecking() { return Enabled.load(std::memory_order_relaxed); }

/// How many freed allocations it can name in a report.
inline constexpr size_t RememberedFrees = 4096;

void noteAllocation(const Allocation &New);
void noteFree(const Allocation &Old);
/// Host code must not use the shadow that names a device variable.
void noteVariable(const abi::Variable &Registered);

/// For a free in stream order: the allocation stays valid for the work that is
/// queued, until the result, which also keeps Memory, is destroyed.
std::shared_ptr<void> deferFree(const void *Begin,
                                std::shared_ptr<void> Memory);

/// An operation's place in the order that the program has asked for. Null when
/// not checking.
struct Submission;
using SubmissionRef = std::shared_ptr<const Submission>;

/// A new operation comes after what the host has waited for, after Previous of
/// its stream, and after all that is passed to orderAfter.
std::shared_ptr<Submission> submitAfter(const SubmissionRef &Previous);
void orderAfter(Submission &Later, const Submission &Earlier);
/// What a node of a graph is submitted after: the start of the graph's launch
/// and its own dependencies. The nodes of one chain must be in order.
SubmissionRef placeInGraph(const Submission &Start, uint32_t Chain,
                           std::span<const SubmissionRef> Dependencies);
/// The calling thread does nothing else until that is complete.
void hostWaitsFor(const Submission &Pending);
void hostWaitedFor(const Submission &Complete);
bool hostHasWaitedFor(const Submission &Operation);

/// The operation whose job is being made. The runtime's lock guards it.
SubmissionRef &startingOperation();

/// For Launch::Observer. Null for a kernel built without --check.
std::unique_ptr<LaunchObserver> observeLaunch(const Launch &ToRun);

/// Checks the starting operation, which is a copy or a fill.
class TransferChecker {
public:
  /// HostWaits: the call that submitted it returns only once it is complete.
  explicit TransferChecker(bool HostWaits);
  TransferChecker(const TransferChecker &) = delete;
  ~TransferChecker();

  /// A fill has no source.
  void movesRow(void *To, const void *From, size_t Bytes);

private:
  std::shared_ptr<struct Run> Self;
  bool MayConflict;
  /// Of the bytes that it moves from the device to the host.
  size_t CopiedOut = 0, CopiedOutUnset = 0;
  std::shared_ptr<Region> UnsetSource;
};

/// Whether a copy stays inside the variable or heap block of host code in which
/// it begins, as far as that is known. Reports it if not.
bool fitsHostObject(const void *Begin, size_t Bytes, bool Writes);

/// A call of the API fails on this thread. IsSticky: because a kernel has.
void noteFailure(const char *Call, int Error, const char *ErrorName,
                 bool IsSticky);
/// The thread asks for its last error.
void noteErrorQuery();

/// Code that the checker cannot see, such as a library's, may write anywhere.
void noteUnseenWrites();

} // namespace gpucc::runtime::check

#endif
