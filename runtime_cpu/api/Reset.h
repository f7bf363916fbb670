#ifndef GPUCC_RUNTIME_API_RESET_H
#define GPUCC_RUNTIME_API_RESET_H

namespace gpucc::runtime {

/// Waits for the device's work, then frees all that belongs to it.
void resetDevice(int Index);

} // namespace gpucc::runtime

#endif
