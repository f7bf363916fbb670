// All that the execution engine needs to know about the processor.
#ifndef GPUCC_RUNTIME_EXECUTION_PROCESSOR_H
#define GPUCC_RUNTIME_EXECUTION_PROCESSOR_H

#include <csignal>
#include <cstdint>

namespace gpucc::runtime {

/// Rounds to nearest and masks all exceptions, as a GPU does.
void setKernelFloatingPoint(bool FlushSubnormals);

#ifdef __aarch64__

/// What a kernel's __builtin_trap raises.
inline constexpr int TrapSignal = SIGTRAP;

/// Readies this core for a kernel's fibers, and afterwards for the host again.
class KernelMode {
public:
  explicit KernelMode(bool FlushSubnormals);
  KernelMode(const KernelMode &) = delete;
  ~KernelMode();

private:
  uint64_t HostControl, HostStatus;
};

#else

inline constexpr int TrapSignal = SIGILL;

/// A switch of fibers does all that is needed.
struct KernelMode {
  explicit KernelMode(bool) {}
};

#endif

/// A clock that is quicker to read than the system's, and has no fixed unit.
uint64_t cycleCount();

/// The registers of code that a signal has interrupted.
class InterruptedCode {
public:
  /// Takes a signal handler's third argument.
  explicit InterruptedCode(void *Registers) : Registers(Registers) {}

  const char *stackPointer() const;
  /// Whether the signal is for an instruction that demands an aligned address.
  bool isMisaligned(const siginfo_t &Info) const;
  /// Makes it call Function on another stack once the handler returns.
  void divert(void (*Function)(), char *StackTop);

private:
  void *Registers;
};

} // namespace gpucc::runtime

#endif
