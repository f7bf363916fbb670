// The runtime's life: its start at the first call, modules coming and going,
// and its end at exit.
#include "api/Entry.h"

#include "api/Log.h"
#include "execution/DeviceOutput.h"
#include "execution/Requirements.h"
#include "execution/Signals.h"
#include "gpucc/device_identity.h"
#include "gpucc/entry_points.h"
#include "state/Architecture.h"
#include "state/Kernels.h"
#include "state/Variables.h"
#include "streams/Scheduler.h"
#include "streams/Workers.h"
#include "support/CheckHooks.h"
#include "support/Inline.h"
#include "texture/References.h"

#include <atomic>
#include <cstdlib>
#include <sched.h>
#include <utility>

namespace gpucc::runtime {

static constinit std::atomic<bool> HasStarted = false;
/// The workers do not survive a fork, and neither does CUDA.
static constinit bool IsForkedChild = false;
static constinit thread_local bool OnlyLooks = false;

namespace {

struct InCall {
  InCall() { thisThread().IsInCall = true; }
  InCall(const InCall &) = delete;
  ~InCall() {
    thisThread().IsInCall = false;
    noteReturnToProgram();
  }
};

} // namespace

static void shutDown() {
  if (IsForkedChild)
    return;
  // Nothing can be waited for, but other threads must now leave TBB alone.
  if (isInterrupted())
    return beginShutdown();
  {
    Locked WhileStopping;
    stopScheduler();
  }
  dropDeviceOutput();
}

bool hasRuntimeStarted() { return HasStarted; }
bool isForkedChild() { return IsForkedChild; }

static void requireRunning() {
  require(settings().Devices > 0, cudaErrorNoDevice);
  if (!HasStarted && !OnlyLooks) {
    HasStarted = true;
    // Objects built before this point are destroyed after the shutdown and get
    // cudaErrorCudartUnloading, as with CUDA.
    std::atexit(shutDown);
    pthread_atfork(nullptr, nullptr, [] { IsForkedChild = true; });
    // The checker must see the allocations that precede the first module.
    if (settings().ChecksAllModules)
      abi::__gpucc_native_check_register(abi::Version, nullptr, 0, nullptr, 0);
  }
  require(!isShuttingDown(), cudaErrorCudartUnloading);
}

static void requireUsableDevice() {
  requireSuccess(device(currentDevice()).StickyError);
  if (thisThread().IsInDriverCall || thisThread().IsInKernel)
    return;
  Context *&Active = activeContext();
  if (!Active || Active->Device != currentDevice())
    Active = &primaryContext(currentDevice());
  if (Active->IsPrimary && !Active->IsRetainedByRuntime)
    Active->retainForRuntime();
  require(Active->IsActive, cudaErrorContextIsDestroyed);
}

GPUCC_ABOVE_FIBER static inline cudaError_t recordFailure(const auto &Body,
                                                          const char *Name) {
  cudaError_t Error;
  try {
    Body();
    return cudaSuccess;
  } catch (const Failure &Failed) {
    Error = Failed.Code;
  } catch (const std::bad_alloc &) {
    Error = cudaErrorMemoryAllocation;
  }
  logFailure(Name, Error);
  if (check::isChecking() && !IsForkedChild) {
    Locked WhileAsking;
    check::noteFailure(Name, Error, cudaGetErrorName(Error),
                       Error == device(currentDevice()).StickyError);
  }
  return thisThread().LastError = Error;
}

GPUCC_ABOVE_FIBER static inline cudaError_t
enter(FunctionRef<void()> Body, const char *Name, bool UsesDevice) {
  if (IsForkedChild)
    return thisThread().LastError = cudaErrorInitializationError;
  // The code that libraries expect in destructors that run at exit.
  if (isInterrupted())
    return thisThread().LastError = cudaErrorCudartUnloading;
  return recordFailure(
      [&] {
        InCall Marked;
        Locked Throughout;
        noteCallFromProgram();
        requireRunning();
        require(!thisThread().IsInHostFunction, cudaErrorNotPermitted);
        if (UsesDevice)
          requireUsableDevice();
        Body();
      },
      Name);
}

cudaError_t apiCall(FunctionRef<void()> Body, const char *Name) {
  return enter(Body, Name, /*UsesDevice=*/true);
}

cudaError_t apiQuery(FunctionRef<void()> Body, const char *Name) {
  return enter(Body, Name, /*UsesDevice=*/false);
}

cudaError_t apiConstant(FunctionRef<void()> Body, const char *Name) {
  return IsForkedChild ? recordFailure(Body, Name) : apiQuery(Body, Name);
}

cudaError_t apiPoll(FunctionRef<bool()> IsReady, const char *Name) {
  bool Ready = true;
  cudaError_t Error = apiCall(
      [&] {
        Ready = IsReady();
        if (Ready)
          showDeviceOutput();
        else
          wakeWorkers();
      },
      Name);
  if (Ready)
    return Error;
  // The caller will ask again at once, on a core that the work could use.
  sched_yield();
  return cudaErrorNotReady;
}

extern "C" {

void __gpucc_register_module(const abi::Module *Module) {
  requireAbi(Module->AbiVersion);
  requireCpu(*Module);
  if (IsForkedChild)
    return;
  Locked WhileAdding;
  followModule(*Module);
  addKernels(*Module);
  addVariables(*Module);
}

void __gpucc_unregister_module(const abi::Module *Module) {
  if (IsForkedChild || isInterrupted())
    return;
  Locked WhileRemoving;
  if (isShuttingDown())
    return;
  // Its code and variables are about to be unmapped.
  if (HasStarted)
    waitForAllDevices();
  removeKernels(*Module);
  removeVariables(*Module);
  unbindReferencesIn(*Module);
}

void __gpucc_only_look() { OnlyLooks = true; }
}

} // namespace gpucc::runtime
