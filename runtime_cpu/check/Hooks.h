// What the rest of the runtime tells the checker. Unless the program holds code
// built with --check, each of these does nothing.
#ifndef GPUCC_RUNTIME_CHECK_HOOKS_H
#define GPUCC_RUNTIME_CHECK_HOOKS_H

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

void noteAllocation(const Allocation &New);
void noteFree(const Allocation &Old);
/// Host code must not use the shadow that names a device variable.
void noteVariable(const abi::Variable &Registered);

/// An operation's place in the order that the program has asked for.
struct Submission;
using SubmissionRef = std::shared_ptr<const Submission>;

/// A new operation of a stream comes after what the host has waited for, and
/// after all that is passed to orderAfter before it runs. Null if not checking.
std::shared_ptr<Submission> submit(uint64_t Stream);
void orderAfter(Submission &Later, const Submission &Earlier);
void hostWaitedFor(const Submission &Complete);

/// While it exists, this thread carries out that operation.
class Executing {
public:
  /// HostWaits: the call that submitted it returns only once it is complete.
  Executing(SubmissionRef Operation, bool HostWaits);
  Executing(const Executing &) = delete;
  ~Executing();

  /// Null outside any operation.
  static Executing *current();

  /// One contiguous piece of a copy, or with no source, of a fill.
  void moves(void *To, const void *From, size_t Bytes);
  /// For Launch::Observer. Null for a kernel built without --check.
  std::unique_ptr<LaunchObserver> launches(const Launch &ToRun);

private:
  SubmissionRef Operation;
  bool HostWaits;
  std::shared_ptr<struct Run> Copy;
  Executing *Outer;
};

/// Code that the checker cannot see, such as a library's, may write anywhere.
void noteUnseenWrites();

} // namespace gpucc::runtime::check

#endif
