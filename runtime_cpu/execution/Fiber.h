// A flow of control with its own stack.
//
// This uses Boost.Context's lowest layer because the classes above it unwind a
// fiber that is dropped, and kernels are dropped at any point and never unwind.
#ifndef GPUCC_RUNTIME_EXECUTION_FIBER_H
#define GPUCC_RUNTIME_EXECUTION_FIBER_H

#include "execution/StackPool.h"

#include <boost/context/detail/fcontext.hpp>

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

  const Stack &stack() const { return Bounds; }

private:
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

  boost::context::detail::fcontext_t Registers = nullptr;
  Fiber *ResumedBy = nullptr;
  Stack Bounds;
  Body Run = nullptr;
  void *Argument = nullptr;
};

} // namespace gpucc::runtime

#endif
