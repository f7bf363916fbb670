#include "execution/DeviceState.h"

#include "execution/DeviceHeap.h"
#include "support/Settings.h"

#include <algorithm>

namespace gpucc::runtime {
namespace {

struct DeviceState {
  DeviceLimits Limits;
  std::atomic<DeviceHeap *> Heap = nullptr;
};

} // namespace

static constinit DeviceState States[MaxDevices];
/// Held to make or destroy a heap, and to look at another device's.
static constinit std::mutex HeapsLock;

DeviceLimits &deviceLimits(unsigned Device) { return States[Device].Limits; }

DeviceHeap &deviceHeap(unsigned Device) {
  DeviceState &State = States[Device];
  if (!State.Heap) {
    std::scoped_lock Guard(HeapsLock);
    if (!State.Heap)
      State.Heap = new DeviceHeap(State.Limits.HeapBytes);
  }
  return *State.Heap;
}

bool deviceHeapInUse(unsigned Device) { return States[Device].Heap != nullptr; }

bool isDeviceHeap(const void *Pointer) {
  std::scoped_lock Guard(HeapsLock);
  return std::ranges::any_of(States, [&](const DeviceState &State) {
    const DeviceHeap *Heap = State.Heap;
    return Heap && Heap->contains(Pointer);
  });
}

void resetDeviceState(unsigned Device) {
  DeviceState &State = States[Device];
  const DeviceLimits Defaults;
  State.Limits.StackBytes = Defaults.StackBytes.load();
  State.Limits.PrintfBytes = Defaults.PrintfBytes.load();
  State.Limits.HeapBytes = Defaults.HeapBytes.load();
  std::scoped_lock Guard(HeapsLock);
  delete State.Heap.exchange(nullptr);
}

} // namespace gpucc::runtime
