// The two places that threads come from. Their callers hold the runtime's lock.
#ifndef GPUCC_RUNTIME_STREAMS_THREADSOURCES_H
#define GPUCC_RUNTIME_STREAMS_THREADSOURCES_H

#include "support/Lock.h"

#include <atomic>
#include <memory>

namespace gpucc::runtime {

/// Threads borrowed from oneTBB, which the program may be using too.
class TbbThreads {
public:
  /// Each thread calls Task without the lock, and Task calls retire last of
  /// all.
  explicit TbbThreads(void (*Task)());
  ~TbbThreads();

  /// Asks for threads until it has this many, or all that TBB would give.
  void request(unsigned Wanted);
  void retire() { --Borrowed; }
  /// Those that have yet to arrive. If TBB is so busy that they are long
  /// overdue, none.
  unsigned expected() const;

private:
  struct Arena;

  void enqueue(unsigned Count);

  void (*Task)();
  std::unique_ptr<Arena> Tasks;
  /// Whether or not they have arrived.
  unsigned Borrowed = 0;
  std::atomic<unsigned> Pending = 0;
  Nanoseconds LastRequest = 0;
};

/// Threads of the runtime's own, started as needed and asleep between tasks.
class OwnThreads {
public:
  /// Each thread that is woken calls Task once, with the lock.
  explicit OwnThreads(void (*Task)()) : Task(Task) {}

  /// Sees to it that this many are on their way.
  void wake(unsigned Wanted);
  unsigned expected() const { return Pending; }

private:
  [[noreturn]] void serve();

  void (*Task)();
  Signal Woken;
  unsigned Sleeping = 0, UnansweredWakes = 0, Pending = 0;
};

} // namespace gpucc::runtime

#endif
