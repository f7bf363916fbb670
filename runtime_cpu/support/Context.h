// The driver API's contexts. One owns what is made while it is current; all
// else is the device's, which its contexts share.
#ifndef GPUCC_RUNTIME_SUPPORT_CONTEXT_H
#define GPUCC_RUNTIME_SUPPORT_CONTEXT_H

#include <atomic>

/// It is never freed, since other threads may still have it as their current
/// one. The runtime's lock guards changes.
struct CUctx_st {
  void retainForRuntime() { IsActive = IsRetainedByRuntime = true; }

  int Device = 0;
  bool IsPrimary = true;
  /// False once it has been destroyed, or until a primary one is retained.
  std::atomic<bool> IsActive = false;
  bool IsRetainedByRuntime = false;
  /// By the driver API.
  unsigned Retains = 0;
  unsigned Flags = 0;
  /// 0 until it is asked for.
  unsigned long long Id = 0;
};

namespace gpucc::runtime {

using Context = CUctx_st;

/// The calling thread's current context, or null.
inline Context *&activeContext() {
  static constinit thread_local Context *Active = nullptr;
  return Active;
}

/// That context if cuCtxCreate made it, or else null.
inline Context *createdContext() {
  Context *Active = activeContext();
  return Active && !Active->IsPrimary ? Active : nullptr;
}

} // namespace gpucc::runtime

#endif
