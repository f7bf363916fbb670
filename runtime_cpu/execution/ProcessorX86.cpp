#include "execution/Processor.h"

#ifdef __x86_64__

#include <cstdint>
#include <fpu_control.h>
#include <string_view>
#include <ucontext.h>
#include <x86intrin.h>

namespace gpucc::runtime {

void setKernelFloatingPoint(bool FlushSubnormals) {
  constexpr unsigned DenormalsAreZero = 0x40;
  _mm_setcsr(_MM_MASK_MASK |
             (FlushSubnormals ? _MM_FLUSH_ZERO_ON | DenormalsAreZero : 0));
  // The C library's printf takes its rounding from the x87 unit.
  fpu_control_t Control = _FPU_DEFAULT;
  _FPU_SETCW(Control);
}

uint64_t cycleCount() { return __rdtsc(); }

static greg_t &savedRegister(void *Registers, int Name) {
  return static_cast<ucontext_t *>(Registers)->uc_mcontext.gregs[Name];
}

const char *InterruptedCode::stackPointer() const {
  return reinterpret_cast<const char *>(savedRegister(Registers, REG_RSP));
}

bool InterruptedCode::isMisaligned(const siginfo_t &Info) const {
  if (Info.si_code != SI_KERNEL)
    return false;
  const auto *Byte =
      reinterpret_cast<const uint8_t *>(savedRegister(Registers, REG_RIP));
  constexpr uint8_t OperandSize = 0x66, Rex = 0x40, Escape = 0x0f;
  constexpr uint8_t ShortVex = 0xc5, LongVex = 0xc4, Evex = 0x62;
  while (*Byte == OperandSize || (*Byte & 0xf0) == Rex)
    ++Byte;
  // Without VEX, nearly every SSE instruction demands alignment.
  if (*Byte == Escape)
    return (Byte[1] >= 0x28 && Byte[1] <= 0x2b) ||
           (Byte[1] >= 0x50 && Byte[1] <= 0x7f) || Byte[1] >= 0xd0;
  int Prefix = *Byte == ShortVex  ? 2
               : *Byte == LongVex ? 3
               : *Byte == Evex    ? 4
                                  : 0;
  if (Prefix == 0)
    return false;
  // The moves of integers are aligned only in the form that implies 0x66.
  constexpr std::string_view AlignedMoves = "\x28\x29\x2b\xe7";
  uint8_t Opcode = Byte[Prefix], Implied = Byte[Prefix == 2 ? 1 : 2] & 3;
  return AlignedMoves.find(static_cast<char>(Opcode)) !=
             std::string_view::npos ||
         ((Opcode == 0x6f || Opcode == 0x7f) && Implied == 1);
}

void InterruptedCode::divert(void (*Function)(), char *StackTop) {
  // A function expects to find a return address on the stack.
  savedRegister(Registers, REG_RSP) =
      reinterpret_cast<greg_t>(StackTop - sizeof(void *));
  savedRegister(Registers, REG_RIP) = reinterpret_cast<greg_t>(Function);
}

} // namespace gpucc::runtime

#endif
