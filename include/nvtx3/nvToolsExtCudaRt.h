/* NVTX names for the runtime API's objects. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTCUDART_H
#define GPUCC_NVTX3_NVTOOLSEXTCUDART_H

#pragma GCC system_header

#include "../driver_types.h"
#include "nvToolsExt.h"

GPUCC_NVTX_ACTION(nvtxNameCudaDeviceA, int object, const char *text)
GPUCC_NVTX_ACTION(nvtxNameCudaDeviceW, int object, const wchar_t *text)
#define nvtxNameCudaDevice nvtxNameCudaDeviceA

GPUCC_NVTX_ACTION(nvtxNameCudaStreamA, cudaStream_t object, const char *text)
GPUCC_NVTX_ACTION(nvtxNameCudaStreamW, cudaStream_t object, const wchar_t *text)
#define nvtxNameCudaStream nvtxNameCudaStreamA

GPUCC_NVTX_ACTION(nvtxNameCudaEventA, cudaEvent_t object, const char *text)
GPUCC_NVTX_ACTION(nvtxNameCudaEventW, cudaEvent_t object, const wchar_t *text)
#define nvtxNameCudaEvent nvtxNameCudaEventA

#define NVTX_RESOURCE_CLASS_CUDART 5

typedef enum nvtxResourceCUDARTType_t {
  NVTX_RESOURCE_TYPE_CUDART_DEVICE = 0x50000,
  NVTX_RESOURCE_TYPE_CUDART_STREAM = 0x50001,
  NVTX_RESOURCE_TYPE_CUDART_EVENT = 0x50002
} nvtxResourceCUDARTType_t;

#endif
