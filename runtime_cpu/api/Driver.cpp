// What surrounds every call of the driver API, and the calls that need nothing
// of it.
#include "api/Driver.h"

#include "state/Device.h"
#include "streams/Stream.h"

#include <utility>

namespace gpucc::runtime {

static const char *nameOf(CUresult Error) {
  switch (Error) {
#define GPUCC_DRIVER_ERROR(Code)                                               \
  case Code:                                                                   \
    return #Code;
#include "api/DriverErrorCodes.def"
  }
  return nullptr;
}

static CUresult toResult(cudaError_t Error) {
  if (Error == cudaErrorInvalidDeviceFunction)
    return CUDA_ERROR_INVALID_HANDLE;
  // The runtime API's own codes are all for kinds of invalid value.
  return nameOf(CUresult(Error)) ? CUresult(Error) : CUDA_ERROR_INVALID_VALUE;
}

static CUresult asDriverCall(FunctionRef<cudaError_t()> Body) {
  cudaError_t Last = thisThread().LastError;
  bool WasInDriver = std::exchange(thisThread().IsInDriverCall, true);
  cudaError_t Error = Body();
  thisThread().IsInDriverCall = WasInDriver;
  thisThread().LastError = Last;
  return toResult(Error);
}

CUresult driverCall(FunctionRef<cudaError_t()> Body) {
  return hasRuntimeStarted() ? asDriverCall(Body) : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult contextCall(FunctionRef<cudaError_t()> Body) {
  return driverCall([&] {
    if (thisThread().IsInHostFunction)
      return cudaErrorNotPermitted;
    if (!activeContext())
      return cudaErrorDeviceUninitialized;
    return activeContext()->IsActive ? Body() : cudaErrorContextIsDestroyed;
  });
}

CUresult lockedDriverCall(FunctionRef<void()> Body, const char *Name) {
  return driverCall([&] { return apiQuery(Body, Name); });
}

CUresult lockedContextCall(FunctionRef<void()> Body, const char *Name) {
  return contextCall([&] { return apiCall(Body, Name); });
}

CUresult lockedStreamCall(CUstream Handle, FunctionRef<void()> Body,
                          const char *Name) {
  if (isDefaultStream(Handle))
    return lockedContextCall(Body, Name);
  const int Before = currentDevice();
  const CUresult Result = lockedDriverCall(
      [&] {
        thisThread().CurrentDevice = findStream(Handle).Device;
        requireSuccess(device(currentDevice()).StickyError);
        Body();
      },
      Name);
  thisThread().CurrentDevice = Before;
  return Result;
}

extern "C" {

CUresult cuInit(unsigned Flags) {
  return Flags ? CUDA_ERROR_INVALID_VALUE
               : asDriverCall([] { return apiQuery([] {}, "cuInit"); });
}

CUresult cuDriverGetVersion(int *Version) {
  storeIfWanted(Version, CUDA_VERSION);
  return Version ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult Error, const char **Name) {
  storeIfWanted(Name, nameOf(Error));
  return Name && *Name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult Error, const char **Text) {
  CUresult Result = cuGetErrorName(Error, Text);
  if (Result == CUDA_SUCCESS)
    *Text = cudaGetErrorString(cudaError_t(Error));
  return Result;
}
}

} // namespace gpucc::runtime
