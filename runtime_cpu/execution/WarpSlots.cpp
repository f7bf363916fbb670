#include "execution/WarpSlots.h"

#include "execution/Index3.h"
#include "support/Message.h"
#include "support/Settings.h"
#include "support/Time.h"

#include <bit>
#include <mutex>

namespace gpucc::runtime {

/// What %nsmid says.
static constexpr unsigned MostMultiprocessors = MaxWorkers;

static constinit std::mutex SlotsLock;
static constinit uint64_t Occupied[MaxDevices][MostMultiprocessors] = {};
/// When a block first found no room, if none has left since.
static constinit Nanoseconds FullSince[MaxDevices] = {};

WarpSlots::WarpSlots(const Launch &For) : Owner(&For) {
  std::scoped_lock Guard(SlotsLock);
  if (take(0, For.Multiprocessors))
    return;
  Nanoseconds Now = monotonicTime(), &Since = FullSince[For.Device];
  if (Since == 0)
    Since = Now;
  static constinit bool HasWarned = false;
  if (Now - Since > Second && take(For.Multiprocessors, MostMultiprocessors) &&
      !std::exchange(HasWarned, true))
    explain(
        "warning: kernel %s may be waiting for more blocks than the "
        "device's %u multiprocessors hold, so %%smid now exceeds that count",
        For.Kernel->DisplayName, For.Multiprocessors);
}

WarpSlots::~WarpSlots() {
  if (!Held)
    return;
  std::scoped_lock Guard(SlotsLock);
  Occupied[Owner->Device][Multiprocessor] &= ~Held;
  FullSince[Owner->Device] = 0;
}

unsigned WarpSlots::first() const { return Held ? std::countr_zero(Held) : 0; }

void WarpSlots::moveForBlock(uint64_t Number) {
  std::scoped_lock Guard(SlotsLock);
  Occupied[Owner->Device][Multiprocessor] &= ~Held;
  if (!take(0, Owner->Multiprocessors, Number))
    take(Owner->Multiprocessors, MostMultiprocessors);
}

bool WarpSlots::take(unsigned Begin, unsigned End, uint64_t Preferred) {
  unsigned WarpSize = Owner->Kernel->Code->WarpSize;
  unsigned Warps = (threadCount(Owner->BlockDim) + WarpSize - 1) / WarpSize;
  unsigned Capacity = Owner->ThreadsPerMultiprocessor / WarpSize;
  for (unsigned Tried = 0; Tried < End - Begin; ++Tried) {
    Multiprocessor = Begin + (Preferred + Tried) % (End - Begin);
    uint64_t &Taken = Occupied[Owner->Device][Multiprocessor];
    for (unsigned First = 0; First + Warps <= Capacity; First += Warps) {
      Held = ((uint64_t{1} << Warps) - 1) << First;
      if (!(Taken & Held)) {
        Taken |= Held;
        return true;
      }
    }
  }
  Held = 0;
  return false;
}

} // namespace gpucc::runtime
