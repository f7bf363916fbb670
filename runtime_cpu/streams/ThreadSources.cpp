#include "streams/ThreadSources.h"

#include "memory/HostAccessGuard.h"
#include "support/Settings.h"
#include "support/Threads.h"

#include <algorithm>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

namespace gpucc::runtime {

struct TbbThreads::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

/// Counting the program's own thread. The program may change it at any time.
static unsigned tbbThreadLimit() {
  return std::min<size_t>(tbb::global_control::active_value(
                              tbb::global_control::max_allowed_parallelism),
                          std::max(settings().Workers, 2U));
}

TbbThreads::TbbThreads(void (*Task)()) : Task(Task) {
  MainThreadUnbound WhileTbbStarts;
  Tasks = std::make_unique<Arena>(tbbThreadLimit());
  Tasks->initialize();
}

TbbThreads::~TbbThreads() = default;

void TbbThreads::request(unsigned Wanted) {
  Wanted = std::min<unsigned>(Wanted, Tasks->max_concurrency() - 1);
  if (Borrowed < Wanted)
    Wanted = std::min(Wanted, tbbThreadLimit() - 1);
  if (Borrowed >= Wanted)
    return;
  unsigned Count = Wanted - Borrowed;
  Borrowed += Count;
  Pending += Count;
  LastRequest = monotonicTime();
  // TBB's threads inherit the access of the thread that creates them, and they
  // run the program's tasks too.
  DeviceAccess Denied(false);
  enqueue(Count);
}

/// The tasks fan out as a tree, so a launch pays for one.
void TbbThreads::enqueue(unsigned Count) {
  Tasks->enqueue([this, Count] {
    adoptThread();
    for (unsigned Others = Count - 1; Others != 0; Others /= 2)
      enqueue(Others - Others / 2);
    --Pending;
    Task();
  });
}

unsigned TbbThreads::expected() const {
  constexpr Nanoseconds Patience = 10 * Millisecond;
  unsigned Count = Pending;
  return Count != 0 && monotonicTime() - LastRequest < Patience ? Count : 0;
}

void OwnThreads::wake(unsigned Wanted) {
  for (; Pending < Wanted; ++Pending) {
    if (Sleeping == 0) {
      startThread([this] { serve(); });
      continue;
    }
    --Sleeping;
    ++UnansweredWakes;
    Woken.notifyOne();
  }
}

void OwnThreads::serve() {
  Locked Throughout;
  while (true) {
    --Pending;
    Task();
    ++Sleeping;
    do
      Woken.wait();
    while (UnansweredWakes == 0);
    --UnansweredWakes;
  }
}

} // namespace gpucc::runtime
