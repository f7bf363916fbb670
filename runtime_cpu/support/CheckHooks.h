// What the rest of the runtime tells the checker. Unless the program holds code
// built with --check, each of these does nothing. check/ defines them.
#ifndef GPUCC_RUNTIME_SUPPORT_CHECK_HOOKS_H
#define GPUCC_RUNTIME_SUPPORT_CHECK_HOOKS_H

#include "gpucc/abi.h"

#include <atomic>
#include <memory>

namespace gpucc::runtime {
struct Allocation;
struct Launch;
class LaunchObserver;
} // namespace gpucc::runtime

namespace gpucc::runtime::check {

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

  /// A fill has no source.
  void movesRow(void *To, const void *From, size_t Bytes);

private:
  std::shared_ptr<struct Run> Self;
  bool MayConflict;
};

/// Code that the checker cannot see, such as a library's, may write anywhere.
void noteUnseenWrites();

} // namespace gpucc::runtime::check

#endif
