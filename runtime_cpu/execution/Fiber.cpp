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
