// Turns a processor fault in a kernel into a failed grid. Faults elsewhere go
// to whatever handled them before.
#ifndef GPUCC_RUNTIME_EXECUTION_SIGNALS_H
#define GPUCC_RUNTIME_EXECUTION_SIGNALS_H

#include "support/Mapping.h"

namespace gpucc::runtime {

/// Says that the program has run, and may have replaced the handlers. The
/// caller holds the runtime's lock.
void distrustSignalHandlers();

/// Lets the constructing thread survive faults in kernels, stack overflow
/// among them.
class SignalStack {
public:
  SignalStack();
  SignalStack(const SignalStack &) = delete;
  ~SignalStack();

  /// Before running a kernel: puts back what the program has replaced.
  void restoreHandlers();

private:
  void install();

  Mapping Memory;
  unsigned SeenReplacements = 0;
};

} // namespace gpucc::runtime

#endif
