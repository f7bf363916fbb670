// Turns a processor fault in a kernel into a failed grid. Faults elsewhere go
// to whatever handled them before.
#ifndef GPUCC_RUNTIME_EXECUTION_SIGNALS_H
#define GPUCC_RUNTIME_EXECUTION_SIGNALS_H

#include "support/Mapping.h"

namespace gpucc::runtime {

/// Lets the constructing thread survive faults in kernels, stack overflow
/// among them.
class SignalStack {
public:
  SignalStack();
  SignalStack(const SignalStack &) = delete;
  ~SignalStack();

  char *top() const { return Memory.end(); }

private:
  Mapping Memory;
};

} // namespace gpucc::runtime

#endif
