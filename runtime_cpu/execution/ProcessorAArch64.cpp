#include "execution/Processor.h"

#ifdef __aarch64__

#include <fpu_control.h>
#include <ucontext.h>

namespace gpucc::runtime {

/// A write drains the pipeline, and most would change nothing.
static void setControl(uint64_t Wanted) {
  uint64_t Present = 0;
  _FPU_GETCW(Present);
  if (Present != Wanted)
    _FPU_SETCW(Wanted);
}

void setKernelFloatingPoint(bool FlushSubnormals) {
  constexpr uint64_t FlushToZero = 1 << 24;
  setControl(FlushSubnormals ? FlushToZero : 0);
}

// Boost's switch of fibers leaves the floating-point registers of control and
// status alone.
KernelMode::KernelMode(bool FlushSubnormals) {
  _FPU_GETCW(HostControl);
  _FPU_GETFPSR(HostStatus);
  setKernelFloatingPoint(FlushSubnormals);
  // Another core may have just loaded the code, and this one have fetched
  // ahead.
  asm volatile("isb" ::: "memory");
}

KernelMode::~KernelMode() {
  setControl(HostControl);
  _FPU_SETFPSR(HostStatus);
}

uint64_t cycleCount() {
  uint64_t Ticks = 0;
  asm volatile("mrs %0, cntvct_el0" : "=r"(Ticks));
  return Ticks;
}

static mcontext_t &saved(void *Registers) {
  return static_cast<ucontext_t *>(Registers)->uc_mcontext;
}

const char *InterruptedCode::stackPointer() const {
  return reinterpret_cast<const char *>(saved(Registers).sp);
}

bool InterruptedCode::isMisaligned(const siginfo_t &Info) const {
  return Info.si_signo == SIGBUS && Info.si_code == BUS_ADRALN;
}

void InterruptedCode::divert(void (*Function)(), char *StackTop) {
  constexpr int FramePointer = 29, ReturnAddress = 30;
  // After an indirect branch, only a landing pad may come next.
  constexpr uint64_t BranchType = 3 << 10;
  mcontext_t &Code = saved(Registers);
  Code.regs[FramePointer] = Code.regs[ReturnAddress] = 0;
  Code.sp = reinterpret_cast<uintptr_t>(StackTop);
  Code.pc = reinterpret_cast<uintptr_t>(Function);
  Code.pstate &= ~BranchType;
}

} // namespace gpucc::runtime

#endif
