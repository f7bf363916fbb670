/* The part of the MXMACA runtime that is more than a new name for CUDA's. */
#ifndef GPUCC_MACA_RUNTIME_H
#define GPUCC_MACA_RUNTIME_H

#pragma GCC system_header

/* mcrtc has no host side. */
#ifndef __MACACC_RTC__

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <mc_profiler_api.h>

/* gpucc's CUDA headers keep what NVIDIA's dropped in release 13. */
#if !defined(GPUCC_RUNTIME_DECLARATIONS_H) && CUDART_VERSION >= 13000
#define GPUCC_MACA_RESTORES_CUDA_12
#endif

#ifdef GPUCC_RUNTIME_DECLARATIONS_H
#ifndef __GPUCC_MACA_CAPABILITY
#define __GPUCC_MACA_CAPABILITY 80
#endif
/* The device of a program without kernels has waves too. */
GPUCC_BEGIN_C
__attribute__((weak)) void __gpucc_pose_as_metax(unsigned capability);
GPUCC_END_C
__attribute__((constructor(102))) static void __gpucc_announce_maca(void) {
  if (__gpucc_pose_as_metax)
    __gpucc_pose_as_metax(__GPUCC_MACA_CAPABILITY);
}
#ifdef __MACACC__
#include "builtins.h"
#include "cccl_view.h"
#endif
#endif

#define MC_SYMBOL(symbol) symbol
#define mcLaunchKernelGGL(kernel, grid, block, shared, stream, ...)            \
  kernel<<<grid, block, shared, stream>>>(__VA_ARGS__)

/* MXMACA has one namespace for what CUDA splits into runtime and driver. */
typedef int MCdevice;
typedef int mcDevice_t;
typedef void *mcDeviceptr_t;

static inline cudaError_t mcInit(unsigned flags) {
  int count;
  return flags ? cudaErrorInvalidValue : cudaGetDeviceCount(&count);
}

static inline cudaError_t mcDeviceGet(MCdevice *device, int ordinal) {
  int lanes;
  cudaError_t status =
      cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, ordinal);
  if (status == cudaSuccess)
    *device = ordinal;
  return status;
}

static inline cudaError_t mcDeviceGetName(char *name, int size,
                                          MCdevice device) {
  struct cudaDeviceProp properties;
  cudaError_t status = cudaGetDeviceProperties(&properties, device);
  if (status == cudaSuccess)
    snprintf(name, size, "%s", properties.name);
  return status;
}

static inline cudaError_t mcDeviceTotalMem(size_t *bytes, MCdevice device) {
  struct cudaDeviceProp properties;
  cudaError_t status = cudaGetDeviceProperties(&properties, device);
  if (status == cudaSuccess)
    *bytes = properties.totalGlobalMem;
  return status;
}

/* CUDA code sees a MetaX GPU as one of capability 8.x; MXMACA code does not. */
static inline cudaError_t
mcDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
  int lanes = 0, minor = 0;
  cudaError_t status = cudaDeviceGetAttribute(value, attribute, device);
  if (status != cudaSuccess ||
      (attribute != cudaDevAttrComputeCapabilityMajor &&
       attribute != cudaDevAttrComputeCapabilityMinor))
    return status;
  cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, device);
  cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
  if (lanes == 64)
    *value = attribute == cudaDevAttrComputeCapabilityMinor ? 0
             : minor >= 9                                   ? 16
             : minor >= 6                                   ? 15
                                                            : 10;
  return status;
}

#define mcMemcpyHtoD(to, from, bytes)                                          \
  cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice)
#define mcMemcpyDtoH(to, from, bytes)                                          \
  cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost)
#define mcMemcpyDtoD(to, from, bytes)                                          \
  cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice)

#ifndef __cplusplus

typedef struct cudaDeviceProp mcDeviceProp_t;
#define mcGetDeviceProperties cudaGetDeviceProperties
#define mcMallocHost(pointer, bytes, ...)                                      \
  cudaHostAlloc(pointer, bytes, __VA_ARGS__ + 0)

#else

#define mcMallocHost cudaMallocHost

struct mcDeviceProp_t : cudaDeviceProp {
  char mxArchName[256];
#ifdef GPUCC_MACA_RESTORES_CUDA_12
  int clockRate;
  int memoryClockRate;
  int deviceOverlap;
  int kernelExecTimeoutEnabled;
  int computeMode;
#endif
};

static inline cudaError_t mcGetDeviceProperties(mcDeviceProp_t *properties,
                                                int device) {
  cudaError_t status = cudaGetDeviceProperties(properties, device);
  if (status != cudaSuccess)
    return status;
  const int capability = properties->major * 10 + properties->minor;
  strcpy(properties->mxArchName, capability >= 89   ? "xcore1600"
                                 : capability >= 86 ? "xcore1500"
                                                    : "xcore1000");
  mcDeviceGetAttribute(&properties->major, cudaDevAttrComputeCapabilityMajor,
                       device);
  mcDeviceGetAttribute(&properties->minor, cudaDevAttrComputeCapabilityMinor,
                       device);
#ifdef GPUCC_MACA_RESTORES_CUDA_12
  const struct {
    int *field;
    cudaDeviceAttr attribute;
  } restored[] = {
      {&properties->clockRate, cudaDevAttrClockRate},
      {&properties->memoryClockRate, cudaDevAttrMemoryClockRate},
      {&properties->deviceOverlap, cudaDevAttrGpuOverlap},
      {&properties->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout},
      {&properties->computeMode, cudaDevAttrComputeMode}};
  for (const auto &each : restored)
    if (status == cudaSuccess)
      status = cudaDeviceGetAttribute(each.field, each.attribute, device);
#endif
  return status;
}

#ifdef GPUCC_MACA_RESTORES_CUDA_12
static inline cudaMemLocation __gpucc_maca_location(int device) {
  cudaMemLocation location = {};
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost
                                            : cudaMemLocationTypeDevice;
  location.id = device;
  return location;
}

static inline cudaError_t cudaMemPrefetchAsync(const void *pointer,
                                               size_t bytes, int device,
                                               cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(pointer, bytes, __gpucc_maca_location(device), 0,
                              stream);
}

static inline cudaError_t cudaMemAdvise(const void *pointer, size_t bytes,
                                        cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(pointer, bytes, advice, __gpucc_maca_location(device));
}
#endif

#endif /* __cplusplus */

#include "modules.h"

#endif /* __MACACC_RTC__ */

#endif
