// A flow of control with its own stack.
//
// This uses Boost.Context's lowest layer because the classes above it unwind a
// fiber that is dropped, and kernels are dropped at any point and never unwind.
//
// The threads of a block switch at every barrier, and on x86-64 Boost's switch
// is then most of the time: it saves the floating-point settings, and each
// return after it is mispredicted. So they have a light switch, which keeps the
// settings and, as a tail call, jumps straight back into the kernel. A fiber
// must be resumed by the kind of switch that suspended or started it.
#ifndef GPUCC_RUNTIME_EXECUTION_FIBER_H
#define GPUCC_RUNTIME_EXECUTION_FIBER_H

#include "execution/StackPool.h"
#include "support/CacheLine.h"

#include <boost/context/detail/fcontext.hpp>
#include <cstdint>

/// For functions that never return, whose entry a sanitizer would record
/// without ever seeing the exit.
#if __has_attribute(disable_sanitizer_instrumentation)
#define GPUCC_ENDS_FIBER __attribute__((disable_sanitizer_instrumentation))
#else
#define GPUCC_ENDS_FIBER
#endif

extern "C" [[gnu::weak]] void __sanitizer_start_switch_fiber(void **FakeStack,
                                                             const void *Bottom,
                                                             size_t Bytes);

namespace gpucc::runtime {

/// As constructed, it stands for the flow that first switches away from it.
class Fiber {
public:
  /// Runs on the fiber, and returns the one to go on with.
  using Body = Fiber &(*)(void *Argument);

  /// The next switch to this fiber calls Run(Argument) on the stack.
  void start(Stack On, Body Run, void *Argument);

  /// Stands for the flow that is already running on the stack.
  void adopt(Stack On) { Bounds = On; }

  /// Returns once some fiber switches back.
  void switchTo(Fiber &Next) {
    if (__sanitizer_start_switch_fiber) [[unlikely]]
      return switchUnderAddressSanitizer(Next);
    jumpTo(Next);
  }

  /// Leaves the running fiber for good.
  [[noreturn]] static void abandonFor(Fiber &Next);

  // The same three for the light switch.
  template <Body Run> void startLightly(Stack On, void *Argument) {
    if (!canSwitchLightly())
      return start(On, Run, Argument);
    // The entry needs a return address above it, and pops registers below.
    constexpr int SavedRegisters = 6;
    auto *Entry = reinterpret_cast<void (**)(void *)>(On.Top) - 2;
    *Entry = enterLightly<Run>;
    Bounds = On;
    LightRegisters = Entry - SavedRegisters;
    Result = reinterpret_cast<uintptr_t>(Argument);
  }
  /// Returns this fiber's Result.
  uint64_t switchLightlyTo(Fiber &Next) {
    if (!canSwitchLightly()) [[unlikely]]
      return switchInsteadTo(Next);
    return switchStacks(Next.Result, Next.LightRegisters, &LightRegisters);
  }
  [[noreturn, gnu::always_inline]] GPUCC_ENDS_FIBER static void
  abandonLightlyFor(Fiber &Next) {
    if (!canSwitchLightly()) [[unlikely]]
      abandonFor(Next);
    void *Unused;
    switchStacks(Next.Result, Next.LightRegisters, &Unused);
    __builtin_unreachable();
  }

  /// Fetches what a light switch to it will need first.
  void prefetch() const {
    constexpr int Lines = 2;
    for (int Line = 0; Line < Lines; ++Line)
      __builtin_prefetch(static_cast<char *>(LightRegisters) +
                         Line * CacheLineBytes);
  }

  const Stack &stack() const { return Bounds; }

  /// Others set it while the fiber is suspended.
  uint64_t Result = 0;

private:
  static bool canSwitchLightly() {
#ifdef __x86_64__
    return !__sanitizer_start_switch_fiber;
#else
    return false;
#endif
  }
  /// The other side gets Value, as its result or its first argument.
  static uint64_t switchStacks(uint64_t Value, void *To, void **From);
  uint64_t switchInsteadTo(Fiber &Next);
  template <Body Run>
  GPUCC_ENDS_FIBER static void enterLightly(void *Argument) {
#ifdef __x86_64__
    asm(".cfi_undefined rip");
#endif
    abandonLightlyFor(Run(Argument));
  }

  void jumpTo(Fiber &Next) {
    Next.ResumedBy = this;
    arrive(boost::context::detail::jump_fcontext(Next.Registers, &Next));
  }
  void arrive(boost::context::detail::transfer_t From) {
    if (ResumedBy)
      ResumedBy->Registers = From.fctx;
  }
  void switchUnderAddressSanitizer(Fiber &Next);
  void tellSanitizerOfArrival(void *FakeStack);
  static void enter(boost::context::detail::transfer_t From);

  void *LightRegisters = nullptr;
  boost::context::detail::fcontext_t Registers = nullptr;
  Fiber *ResumedBy = nullptr;
  Stack Bounds;
  Body Run = nullptr;
  void *Argument = nullptr;
};

} // namespace gpucc::runtime

#endif
