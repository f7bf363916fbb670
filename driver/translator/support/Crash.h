// Turns a crash of the translator into a short message.
#ifndef GPUCC_TRANSLATOR_SUPPORT_CRASH_H
#define GPUCC_TRANSLATOR_SUPPORT_CRASH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/thread.h"

#include <functional>

namespace gpucc {

/// From now on a crash prints this command as the way to reproduce it, and
/// ends the process with status 1.
void reportCrashes(llvm::ArrayRef<const char *> Command);

/// A thread with room for deeply nested source, whose running out of stack is
/// reported like any other crash. The destructor waits for it.
class GuardedThread {
public:
  explicit GuardedThread(std::function<void()> Work);
  ~GuardedThread() { Thread.join(); }

private:
  llvm::thread Thread;
};

} // namespace gpucc

#endif
