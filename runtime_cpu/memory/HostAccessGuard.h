// Keeps host code out of device memory, as a GPU does. The memory carries a
// protection key, which a thread opens only while it does a device's work.
// Where the processor has no such keys, nothing is guarded.
#ifndef GPUCC_RUNTIME_MEMORY_HOSTACCESSGUARD_H
#define GPUCC_RUNTIME_MEMORY_HOSTACCESSGUARD_H

namespace gpucc::runtime {

/// The key for device memory, or -1.
int deviceProtectionKey();

/// Returns whether the calling thread had access before.
bool setDeviceAccess(bool Allowed);

class DeviceAccess {
public:
  explicit DeviceAccess(bool Allowed = true)
      : Before(setDeviceAccess(Allowed)) {}
  DeviceAccess(const DeviceAccess &) = delete;
  ~DeviceAccess() { setDeviceAccess(Before); }

private:
  bool Before;
};

} // namespace gpucc::runtime

#endif
