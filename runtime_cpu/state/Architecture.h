// The GPU that the device poses as. It follows the modules that are loaded.
#ifndef GPUCC_RUNTIME_STATE_ARCHITECTURE_H
#define GPUCC_RUNTIME_STATE_ARCHITECTURE_H

#include "gpucc/abi.h"

namespace gpucc::runtime {

inline constexpr abi::Index3 MaxBlockDim = {1024, 1024, 64};
inline constexpr abi::Index3 MaxGridDim = {0x7fffffff, 65535, 65535};
inline constexpr int RegistersPerMultiprocessor = 65536;
inline constexpr int MaxAccessPolicyWindowBytes = 128 << 20;
inline constexpr int LeastStreamPriority = 0, GreatestStreamPriority = -5;

struct Architecture {
  /// Times ten: 89.
  int Capability;
  int ThreadsPerMultiprocessor;
  int BlocksPerMultiprocessor;
  int SharedPerMultiprocessor;
  /// What a block may use once its kernel has opted in.
  int SharedPerBlockOptIn;
  int SharedPerBlock = 48 << 10;
  int WarpSize = 32;

  /// What each block takes from a multiprocessor's shared memory unasked.
  int reservedShared() const {
    return SharedPerMultiprocessor == SharedPerBlockOptIn || Capability < 80
               ? 0
               : 1024;
  }
};

const Architecture &architecture();
void followModule(const abi::Module &Module);

int multiprocessorCount();

} // namespace gpucc::runtime

#endif
