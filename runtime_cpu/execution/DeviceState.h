// What kernels on one device share: its limits and its heap.
#ifndef GPUCC_RUNTIME_EXECUTION_DEVICESTATE_H
#define GPUCC_RUNTIME_EXECUTION_DEVICESTATE_H

#include <atomic>
#include <cstddef>

namespace gpucc::runtime {

class DeviceHeap;

struct DeviceLimits {
  std::atomic<size_t> StackBytes = 1024;
  std::atomic<size_t> PrintfBytes = 8 << 20;
  /// Has no effect once the heap is in use.
  std::atomic<size_t> HeapBytes = 8 << 20;
};

DeviceLimits &deviceLimits(unsigned Device);

/// Made on first use.
DeviceHeap &deviceHeap(unsigned Device);
bool deviceHeapInUse(unsigned Device);
/// Whether the address lies in the heap of any device.
bool isDeviceHeap(const void *Pointer);

/// Frees the heap and restores the limits. No kernel may be running.
void resetDeviceState(unsigned Device);

} // namespace gpucc::runtime

#endif
