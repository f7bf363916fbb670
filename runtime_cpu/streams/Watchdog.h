// A thread that looks after what nobody waits for. It ticks only while there is
// something to look after, and otherwise sleeps with no timer.
#ifndef GPUCC_RUNTIME_STREAMS_WATCHDOG_H
#define GPUCC_RUNTIME_STREAMS_WATCHDOG_H

#include "support/Lock.h"

namespace gpucc::runtime {

/// Its callers and its callbacks hold the runtime's lock.
class Watchdog {
public:
  /// OnTick returns whether it needs another. OnRest comes once when there has
  /// been none for a while.
  Watchdog(bool (*OnTick)(), void (*OnRest)())
      : OnTick(OnTick), OnRest(OnRest) {}

  /// Makes sure that a tick will come.
  void arm() {
    if (!IsTicking)
      startTicking();
  }
  bool isTicking() const { return IsTicking; }

private:
  void startTicking();
  [[noreturn]] void run();

  bool (*OnTick)();
  void (*OnRest)();
  Signal Armed;
  bool HasThread = false, IsTicking = false;
};

} // namespace gpucc::runtime

#endif
