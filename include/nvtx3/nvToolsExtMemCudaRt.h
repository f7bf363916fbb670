/* What nvToolsExtMem.h says of CUDA's memory. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTMEMCUDART_H
#define GPUCC_NVTX3_NVTOOLSEXTMEMCUDART_H

#pragma GCC system_header

#include "../cuda.h"
#include "../cuda_runtime.h"
#include "nvToolsExtMem.h"

#define NVTX_MEM_TYPE_CUDA_ARRAY 17
#define NVTX_MEM_TYPE_CU_ARRAY 18
#define NVTX_MEM_CUDA_PEER_ALL_DEVICES (-1)

typedef struct nvtxMemCudaArrayRangeDesc_v1 {
  uint16_t extCompatID;
  uint16_t structSize;
  uint32_t reserved0;
  cudaArray_t src;
  size_t offset[3];
  size_t extent[3];
} nvtxMemCudaArrayRangeDesc_v1;
typedef nvtxMemCudaArrayRangeDesc_v1 nvtxMemCudaArrayRangeDesc_t;

typedef struct nvtxMemCuArrayRangeDesc_v1 {
  uint16_t extCompatID;
  uint16_t structSize;
  uint32_t reserved0;
  CUarray src;
  size_t offset[3];
  size_t extent[3];
} nvtxMemCuArrayRangeDesc_v1;
typedef nvtxMemCuArrayRangeDesc_v1 nvtxMemCuArrayRangeDesc_t;

typedef struct nvtxMemMarkInitializedBatch_v1 {
  uint16_t extCompatID;
  uint16_t structSize;
  uint32_t regionType;
  size_t regionDescCount;
  size_t regionDescElementSize;
  const void *regionDescElements;
} nvtxMemMarkInitializedBatch_v1;
typedef nvtxMemMarkInitializedBatch_v1 nvtxMemMarkInitializedBatch_t;

GPUCC_NVTX_QUERY(nvtxMemPermissionsHandle_t, 0,
                 nvtxMemCudaGetProcessWidePermissions, nvtxDomainHandle_t a)
GPUCC_NVTX_QUERY(nvtxMemPermissionsHandle_t, 0,
                 nvtxMemCudaGetDeviceWidePermissions, nvtxDomainHandle_t a,
                 int b)
GPUCC_NVTX_ACTION(nvtxMemCudaSetPeerAccess, nvtxDomainHandle_t a,
                  nvtxMemPermissionsHandle_t b, int c, uint32_t d)
GPUCC_NVTX_ACTION(nvtxMemCudaMarkInitialized, nvtxDomainHandle_t a,
                  cudaStream_t b, uint8_t c,
                  const nvtxMemMarkInitializedBatch_t *d)

#endif
