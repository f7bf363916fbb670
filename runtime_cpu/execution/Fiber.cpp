#include "execution/Fiber.h"

extern "C" {
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void *FakeStack,
                                                   const void **OldBottom,
                                                   size_t *OldBytes);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void *Begin,
                                                 size_t Bytes);
}

namespace gpucc::runtime {

namespace context = boost::context::detail;

void Fiber::start(Stack On, Body Run, void *Argument) {
  // Frames that an earlier fiber abandoned are still poisoned.
  if (__asan_unpoison_memory_region)
    __asan_unpoison_memory_region(On.Bottom, On.Top - On.Bottom);
  Bounds = On;
  this->Run = Run;
  this->Argument = Argument;
  Registers = context::make_fcontext(On.Top, On.Top - On.Bottom, enter);
}

GPUCC_ENDS_FIBER void Fiber::enter(context::transfer_t From) {
  // Tells debuggers and profilers that the stack ends here.
#ifdef __aarch64__
  asm(".cfi_undefined lr");
#else
  asm(".cfi_undefined rip");
#endif
  auto &Self = *static_cast<Fiber *>(From.data);
  if (Self.ResumedBy)
    Self.ResumedBy->Registers = From.fctx;
  if (__sanitizer_start_switch_fiber)
    Self.tellSanitizerOfArrival(nullptr);
  abandonFor(Self.Run(Self.Argument));
}

GPUCC_ENDS_FIBER void Fiber::abandonFor(Fiber &Next) {
  if (__sanitizer_start_switch_fiber)
    __sanitizer_start_switch_fiber(nullptr, Next.Bounds.Bottom,
                                   Next.Bounds.Top - Next.Bounds.Bottom);
  Next.ResumedBy = nullptr;
  context::jump_fcontext(Next.Registers, &Next);
  __builtin_unreachable();
}

#ifdef __x86_64__
[[gnu::naked]] GPUCC_ENDS_FIBER uint64_t Fiber::switchStacks(uint64_t, void *,
                                                             void **) {
  asm(R"(
    .irp register, rbp, rbx, r12, r13, r14, r15
    push %\register
    .cfi_adjust_cfa_offset 8
    .endr
    mov %rsp, (%rdx)
    mov %rsi, %rsp
    mov %rdi, %rax
    .irp register, r15, r14, r13, r12, rbx, rbp, rcx
    pop %\register
    .cfi_adjust_cfa_offset -8
    .endr
    jmp *%rcx
  )");
}
#else
uint64_t Fiber::switchStacks(uint64_t, void *, void **) { __builtin_trap(); }
#endif

[[gnu::noinline]] uint64_t Fiber::switchInsteadTo(Fiber &Next) {
  switchTo(Next);
  return Result;
}

void Fiber::switchUnderAddressSanitizer(Fiber &Next) {
  void *FakeStack = nullptr;
  __sanitizer_start_switch_fiber(&FakeStack, Next.Bounds.Bottom,
                                 Next.Bounds.Top - Next.Bounds.Bottom);
  jumpTo(Next);
  tellSanitizerOfArrival(FakeStack);
}

void Fiber::tellSanitizerOfArrival(void *FakeStack) {
  const void *Bottom = nullptr;
  size_t Bytes = 0;
  __sanitizer_finish_switch_fiber(FakeStack, &Bottom, &Bytes);
  // Only the sanitizer knows the bounds of a stack that is not ours.
  if (ResumedBy && !ResumedBy->Bounds.Bottom) {
    char *Begin = static_cast<char *>(const_cast<void *>(Bottom));
    ResumedBy->Bounds = {Begin, Begin + Bytes};
  }
}

} // namespace gpucc::runtime
