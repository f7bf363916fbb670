/* NVTX's descriptions of heaps and of the regions in them. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTMEM_H
#define GPUCC_NVTX3_NVTOOLSEXTMEM_H

#pragma GCC system_header

#include "nvToolsExt.h"

#define NVTX_EXT_MODULEID_MEM 1
#define NVTX_EXT_COMPATID_MEM 0x102
#define NVTX_MEM_HEAP_USAGE_UNKNOWN 0
#define NVTX_MEM_TYPE_UNKNOWN 0
#define NVTX_MEM_HEAP_USAGE_TYPE_SUB_ALLOCATOR 1
#define NVTX_MEM_HEAP_USAGE_TYPE_LAYOUT 2
#define NVTX_MEM_TYPE_VIRTUAL_ADDRESS 1
#define NVTX_MEM_PERMISSIONS_CREATE_FLAGS_NONE 0
#define NVTX_MEM_PERMISSIONS_CREATE_FLAGS_EXCLUDE_GLOBAL_READ 1
#define NVTX_MEM_PERMISSIONS_CREATE_FLAGS_EXCLUDE_GLOBAL_WRITE 2
#define NVTX_MEM_PERMISSIONS_CREATE_FLAGS_EXCLUDE_GLOBAL_ATOMIC 4
#define NVTX_MEM_REGION_REF_TYPE_UNKNOWN 0
#define NVTX_MEM_REGION_REF_TYPE_POINTER 1
#define NVTX_MEM_REGION_REF_TYPE_HANDLE 2
#define NVTX_MEM_PERMISSIONS_REGION_FLAGS_NONE 0
#define NVTX_MEM_PERMISSIONS_REGION_FLAGS_READ 1
#define NVTX_MEM_PERMISSIONS_REGION_FLAGS_WRITE 2
#define NVTX_MEM_PERMISSIONS_REGION_FLAGS_ATOMIC 4
#define NVTX_MEM_PERMISSIONS_REGION_FLAGS_RESET 8
#define NVTX_MEM_PERMISSIONS_BIND_FLAGS_NONE 0
#define NVTX_MEM_PERMISSIONS_BIND_FLAGS_STRICT_WRITE 2
#define NVTX_MEM_PERMISSIONS_BIND_FLAGS_STRICT_READ 1
#define NVTX_MEM_PERMISSIONS_BIND_FLAGS_STRICT_ATOMIC 4
#define NVTX_MEM_PERMISSIONS_BIND_SCOPE_UNKNOWN 0
#define NVTX_MEM_PERMISSIONS_BIND_SCOPE_CPU_THREAD 1
#define NVTX_MEM_PERMISSIONS_BIND_SCOPE_CUDA_STREAM 2
#define NVTX_MEM_HEAP_HANDLE_NO_TOOL ((nvtxMemHeapHandle_t) - 1)
#define NVTX_MEM_REGION_HANDLE_NO_TOOL ((nvtxMemRegionHandle_t) - 1)
#define NVTX_MEM_PERMISSIONS_HANDLE_NO_TOOL ((nvtxMemPermissionsHandle_t) - 1)
#define NVTX_MEM_HEAP_HANDLE_PROCESS_WIDE ((nvtxMemHeapHandle_t)0)
#define NVTX_MEM_PERMISSIONS_HANDLE_PROCESS_WIDE ((nvtxMemPermissionsHandle_t)0)

typedef struct nvtxMemHeap_v1 nvtxMemHeap_t;

typedef nvtxMemHeap_t *nvtxMemHeapHandle_t;

typedef struct nvtxMemRegion_v1 nvtxMemRegion_t;

typedef nvtxMemRegion_t *nvtxMemRegionHandle_t;

typedef union nvtxMemRegionRef_t {
  const void *pointer;
  nvtxMemRegionHandle_t handle;
} nvtxMemRegionRef_t;

typedef struct nvtxMemPermissions_v1 nvtxMemPermissions_t;

typedef nvtxMemPermissions_t *nvtxMemPermissionsHandle_t;

typedef struct nvtxMemVirtualRangeDesc_v1 {
  size_t size;
  const void *ptr;
} nvtxMemVirtualRangeDesc_v1;
typedef nvtxMemVirtualRangeDesc_v1 nvtxMemVirtualRangeDesc_t;

typedef struct nvtxMemHeapDesc_v1 {
  uint16_t extCompatID;
  uint16_t structSize;
  uint32_t reserved0;
  uint32_t usage;
  uint32_t type;
  size_t typeSpecificDescSize;
  const void *typeSpecificDesc;
  uint32_t category;
  uint32_t messageType;
  nvtxMessageValue_t message;
} nvtxMemHeapDesc_v1;
typedef nvtxMemHeapDesc_v1 nvtxMemHeapDesc_t;

typedef struct nvtxMemRegionsRegisterBatch_v1 {
  uint16_t extCompatID;
  uint16_t structSize;
  uint32_t regionType;
  nvtxMemHeapHandle_t heap;
  size_t regionCount;
  size_t regionDescElementSize;
  const void *regionDescElements;
  nvtxMemRegionHandle_t *regionHandleElementsOut;
} nvtxMemRegionsRegisterBatch_v1;
typedef nvtxMemRegionsRegisterBatch_v1 nvtxMemRegionsRegisterBatch_t;

typedef struct nvtxMemRegionsResizeBatch_v1 {
  uint16_t extCompatID;
  uint16_t structSize;
  uint32_t regionType;
  size_t regionDescCount;
  size_t regionDescElementSize;
  const void *regionDescElements;
} nvtxMemRegionsResizeBatch_v1;
typedef nvtxMemRegionsResizeBatch_v1 nvtxMemRegionsResizeBatch_t;

typedef struct nvtxMemRegionsUnregisterBatch_v1 {
  uint16_t extCompatID;
  uint16_t structSize;
  uint32_t refType;
  size_t refCount;
  size_t refElementSize;
  const nvtxMemRegionRef_t *refElements;
} nvtxMemRegionsUnregisterBatch_v1;
typedef nvtxMemRegionsUnregisterBatch_v1 nvtxMemRegionsUnregisterBatch_t;

typedef struct nvtxMemRegionNameDesc_v1 {
  uint32_t regionRefType;
  uint32_t nameType;
  nvtxMemRegionRef_t region;
  nvtxMessageValue_t name;
  uint32_t category;
  uint32_t reserved0;
} nvtxMemRegionNameDesc_v1;
typedef nvtxMemRegionNameDesc_v1 nvtxMemRegionNameDesc_t;

typedef struct nvtxMemRegionsNameBatch_v1 {
  uint16_t extCompatID;
  uint16_t structSize;
  uint32_t reserved0;
  size_t regionCount;
  size_t regionElementSize;
  const nvtxMemRegionNameDesc_t *regionElements;
  size_t reserved1;
} nvtxMemRegionsNameBatch_v1;
typedef nvtxMemRegionsNameBatch_v1 nvtxMemRegionsNameBatch_t;

typedef struct nvtxMemPermissionsAssignRegionDesc_v1 {
  uint32_t flags;
  uint32_t regionRefType;
  nvtxMemRegionRef_t region;
} nvtxMemPermissionsAssignRegionDesc_v1;
typedef nvtxMemPermissionsAssignRegionDesc_v1
    nvtxMemPermissionsAssignRegionDesc_t;

typedef struct nvtxMemPermissionsAssignBatch_v1 {
  uint16_t extCompatID;
  uint16_t structSize;
  uint32_t reserved0;
  nvtxMemPermissionsHandle_t permissions;
  size_t regionCount;
  size_t regionElementSize;
  const nvtxMemPermissionsAssignRegionDesc_t *regionElements;
  size_t reserved1;
} nvtxMemPermissionsAssignBatch_v1;
typedef nvtxMemPermissionsAssignBatch_v1 nvtxMemPermissionsAssignBatch_t;

GPUCC_NVTX_QUERY(nvtxMemHeapHandle_t, 0, nvtxMemHeapRegister,
                 nvtxDomainHandle_t a, const nvtxMemHeapDesc_t *b)
GPUCC_NVTX_ACTION(nvtxMemHeapUnregister, nvtxDomainHandle_t a,
                  nvtxMemHeapHandle_t b)
GPUCC_NVTX_ACTION(nvtxMemHeapReset, nvtxDomainHandle_t a, nvtxMemHeapHandle_t b)
GPUCC_NVTX_ACTION(nvtxMemRegionsRegister, nvtxDomainHandle_t a,
                  const nvtxMemRegionsRegisterBatch_t *b)
GPUCC_NVTX_ACTION(nvtxMemRegionsResize, nvtxDomainHandle_t a,
                  const nvtxMemRegionsResizeBatch_t *b)
GPUCC_NVTX_ACTION(nvtxMemRegionsUnregister, nvtxDomainHandle_t a,
                  const nvtxMemRegionsUnregisterBatch_t *b)
GPUCC_NVTX_ACTION(nvtxMemRegionsName, nvtxDomainHandle_t a,
                  const nvtxMemRegionsNameBatch_t *b)
GPUCC_NVTX_ACTION(nvtxMemPermissionsAssign, nvtxDomainHandle_t a,
                  const nvtxMemPermissionsAssignBatch_t *b)
GPUCC_NVTX_QUERY(nvtxMemPermissionsHandle_t, 0, nvtxMemPermissionsCreate,
                 nvtxDomainHandle_t a, int32_t b)
GPUCC_NVTX_ACTION(nvtxMemPermissionsDestroy, nvtxDomainHandle_t a,
                  nvtxMemPermissionsHandle_t b)
GPUCC_NVTX_ACTION(nvtxMemPermissionsReset, nvtxDomainHandle_t a,
                  nvtxMemPermissionsHandle_t b)
GPUCC_NVTX_ACTION(nvtxMemPermissionsBind, nvtxDomainHandle_t a,
                  nvtxMemPermissionsHandle_t b, uint32_t c, uint32_t d)
GPUCC_NVTX_ACTION(nvtxMemPermissionsUnbind, nvtxDomainHandle_t a, uint32_t b)

#endif
