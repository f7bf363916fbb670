/* NVTX names for the driver API's objects. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTCUDA_H
#define GPUCC_NVTX3_NVTOOLSEXTCUDA_H

#pragma GCC system_header

#include "../cuda.h"
#include "nvToolsExt.h"

GPUCC_NVTX_ACTION(nvtxNameCuDeviceA, CUdevice object, const char *text)
GPUCC_NVTX_ACTION(nvtxNameCuDeviceW, CUdevice object, const wchar_t *text)
#define nvtxNameCuDevice nvtxNameCuDeviceA

GPUCC_NVTX_ACTION(nvtxNameCuContextA, CUcontext object, const char *text)
GPUCC_NVTX_ACTION(nvtxNameCuContextW, CUcontext object, const wchar_t *text)
#define nvtxNameCuContext nvtxNameCuContextA

GPUCC_NVTX_ACTION(nvtxNameCuStreamA, CUstream object, const char *text)
GPUCC_NVTX_ACTION(nvtxNameCuStreamW, CUstream object, const wchar_t *text)
#define nvtxNameCuStream nvtxNameCuStreamA

GPUCC_NVTX_ACTION(nvtxNameCuEventA, CUevent object, const char *text)
GPUCC_NVTX_ACTION(nvtxNameCuEventW, CUevent object, const wchar_t *text)
#define nvtxNameCuEvent nvtxNameCuEventA

#define NVTX_RESOURCE_CLASS_CUDA 4

typedef enum nvtxResourceCUDAType_t {
  NVTX_RESOURCE_TYPE_CUDA_DEVICE = 0x40001,
  NVTX_RESOURCE_TYPE_CUDA_CONTEXT = 0x40002,
  NVTX_RESOURCE_TYPE_CUDA_STREAM = 0x40003,
  NVTX_RESOURCE_TYPE_CUDA_EVENT = 0x40004
} nvtxResourceCUDAType_t;

#endif
