// All that the execution engine needs to know about the processor.
#ifndef GPUCC_RUNTIME_EXECUTION_PROCESSOR_H
#define GPUCC_RUNTIME_EXECUTION_PROCESSOR_H

#include <cstdint>

namespace gpucc::runtime {

/// Rounds to nearest and masks all exceptions, as a GPU does.
void setKernelFloatingPoint(bool FlushSubnormals);

/// A clock that is quicker to read than the system's, and has no fixed unit.
uint64_t cycleCount();

/// The registers of code that a signal has interrupted.
class InterruptedCode {
public:
  /// Takes a signal handler's third argument.
  explicit InterruptedCode(void *Registers) : Registers(Registers) {}

  const char *stackPointer() const;
  /// Whether it stopped at an instruction that demands an aligned address.
  bool isAtAlignedAccess() const;
  /// Makes it call Function on another stack once the handler returns.
  void divert(void (*Function)(), char *StackTop);

private:
  void *Registers;
};

} // namespace gpucc::runtime

#endif
