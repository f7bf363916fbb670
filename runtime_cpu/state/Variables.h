// The __device__, __constant__ and __managed__ variables of the modules that
// are loaded.
//
// Kernels reach a variable at one fixed address, yet each device has its own
// value. So devices take turns: the storage holds one device's values, and the
// others' are kept aside.
#ifndef GPUCC_RUNTIME_STATE_VARIABLES_H
#define GPUCC_RUNTIME_STATE_VARIABLES_H

#include "gpucc/abi.h"

namespace gpucc::runtime {

/// Fails unless the symbol names a variable.
const abi::Variable &findVariable(const void *Symbol);

/// Its storage, to which the host may pass pointers from now on.
void *addressForHost(const abi::Variable &Variable);

void addVariables(const abi::Module &Module);
void removeVariables(const abi::Module &Module);
/// Gives the device's variables their initial values again.
void resetVariables(int Device);

/// Keeps a device's values in the storage while it lives.
class VariableLease {
public:
  static bool isAvailable(int Device);

  explicit VariableLease(int Device);
  VariableLease(const VariableLease &) = delete;
  ~VariableLease();
};

} // namespace gpucc::runtime

#endif
