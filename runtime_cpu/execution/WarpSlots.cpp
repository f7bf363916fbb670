#include "execution/WarpSlots.h"

#include "execution/Index3.h"
#include "support/Settings.h"

#include <bit>
#include <mutex>

namespace gpucc::runtime {

static constinit std::mutex SlotsLock;
static constinit uint64_t Occupied[MaxDevices][MaxWorkers] = {};

WarpSlots::WarpSlots(const Launch &For) : Owner(&For) {
  std::scoped_lock Guard(SlotsLock);
  takeFrom(0);
}

WarpSlots::~WarpSlots() {
  if (!Held)
    return;
  std::scoped_lock Guard(SlotsLock);
  Occupied[Owner->Device][Multiprocessor] &= ~Held;
}

unsigned WarpSlots::first() const { return std::countr_zero(Held); }

void WarpSlots::moveForBlock(uint64_t Number) {
  std::scoped_lock Guard(SlotsLock);
  Occupied[Owner->Device][Multiprocessor] &= ~Held;
  takeFrom(Number);
}

void WarpSlots::takeFrom(uint64_t Preferred) {
  unsigned WarpSize = Owner->Kernel->Code->WarpSize;
  unsigned Warps = (threadCount(Owner->BlockDim) + WarpSize - 1) / WarpSize;
  unsigned Capacity = Owner->ThreadsPerMultiprocessor / WarpSize;
  for (unsigned Tried = 0; Tried < Owner->Multiprocessors; ++Tried) {
    Multiprocessor = (Preferred + Tried) % Owner->Multiprocessors;
    uint64_t &Taken = Occupied[Owner->Device][Multiprocessor];
    for (unsigned First = 0; First + Warps <= Capacity; First += Warps) {
      Held = ((uint64_t{1} << Warps) - 1) << First;
      if (!(Taken & Held)) {
        Taken |= Held;
        return;
      }
    }
  }
  Held = 0;
}

} // namespace gpucc::runtime
