#include "streams/Watchdog.h"

#include "support/Threads.h"

#include <utility>

namespace gpucc::runtime {

static constexpr Nanoseconds TickInterval = Millisecond;
/// After this long, a GPU shows its output without a synchronisation.
static constexpr Nanoseconds RestTime = 100 * Millisecond;

void Watchdog::startTicking() {
  IsTicking = true;
  if (std::exchange(HasThread, true))
    Armed.notifyOne();
  else
    startThread([this] { run(); });
}

void Watchdog::run() {
  Locked Throughout;
  while (true) {
    do
      Armed.waitUntil(monotonicTime() + TickInterval);
    while (OnTick());
    IsTicking = false;
    Armed.waitUntil(monotonicTime() + RestTime);
    if (!IsTicking)
      OnRest();
    while (!IsTicking)
      Armed.wait();
  }
}

} // namespace gpucc::runtime
