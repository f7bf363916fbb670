// Turns a processor fault in a kernel into a failed grid. Faults elsewhere go
// to whatever handled them before.
#ifndef GPUCC_RUNTIME_EXECUTION_SIGNALS_H
#define GPUCC_RUNTIME_EXECUTION_SIGNALS_H

#include "support/Mapping.h"

namespace gpucc::runtime {

/// Says that the program has run, and may have replaced the handlers. The
/// caller holds the runtime's lock.
void distrustSignalHandlers();
/// Does so unless the thread has come back sooner than it could have made a
/// system call, which replacing a handler takes. Asking costs one too, and that
/// would be a third of a small launch.
void noteCallFromProgram();
void noteReturnToProgram();

/// Puts back the handlers, if they are in doubt and have been replaced.
void restoreSignalHandlers();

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
