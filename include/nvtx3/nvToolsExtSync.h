/* NVTX's marks for a program's own locks. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTSYNC_H
#define GPUCC_NVTX3_NVTOOLSEXTSYNC_H

#pragma GCC system_header

#include "nvToolsExt.h"

#define NVTX_RESOURCE_CLASS_SYNC_OS 2
#define NVTX_RESOURCE_CLASS_SYNC_PTHREAD 3
#define NVTX_SYNCUSER_ATTRIB_STRUCT_SIZE                                       \
  ((uint16_t)sizeof(nvtxSyncUserAttributes_t))

typedef enum nvtxResourceSyncPosixThreadType_t {
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_MUTEX = 0x30001,
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_CONDITION = 0x30002,
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_RWLOCK = 0x30003,
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_BARRIER = 0x30004,
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_SPINLOCK = 0x30005,
  NVTX_RESOURCE_TYPE_SYNC_PTHREAD_ONCE = 0x30006
} nvtxResourceSyncPosixThreadType_t;

typedef enum nvtxResourceSyncWindowsType_t {
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_MUTEX = 0x20001,
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_SEMAPHORE = 0x20002,
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_EVENT = 0x20003,
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_CRITICAL_SECTION = 0x20004,
  NVTX_RESOURCE_TYPE_SYNC_WINDOWS_SRWLOCK = 0x20005
} nvtxResourceSyncWindowsType_t;

typedef enum nvtxResourceSyncLinuxType_t {
  NVTX_RESOURCE_TYPE_SYNC_LINUX_MUTEX = 0x20001,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_FUTEX = 0x20002,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_SEMAPHORE = 0x20003,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_COMPLETION = 0x20004,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_SPINLOCK = 0x20005,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_SEQLOCK = 0x20006,
  NVTX_RESOURCE_TYPE_SYNC_LINUX_RCU = 0x20007
} nvtxResourceSyncLinuxType_t;
typedef enum nvtxResourceSyncLinuxType_t nvtxResourceSyncAndroidType_t;

typedef struct nvtxSyncUser *nvtxSyncUser_t;

typedef struct nvtxSyncUserAttributes_v0 {
  uint16_t version;
  uint16_t size;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxSyncUserAttributes_v0;
typedef struct nvtxSyncUserAttributes_v0 nvtxSyncUserAttributes_t;

GPUCC_NVTX_QUERY(nvtxSyncUser_t, 0, nvtxDomainSyncUserCreate,
                 nvtxDomainHandle_t a, const nvtxSyncUserAttributes_t *b)
GPUCC_NVTX_ACTION(nvtxDomainSyncUserDestroy, nvtxSyncUser_t a)
GPUCC_NVTX_ACTION(nvtxDomainSyncUserAcquireStart, nvtxSyncUser_t a)
GPUCC_NVTX_ACTION(nvtxDomainSyncUserAcquireFailed, nvtxSyncUser_t a)
GPUCC_NVTX_ACTION(nvtxDomainSyncUserAcquireSuccess, nvtxSyncUser_t a)
GPUCC_NVTX_ACTION(nvtxDomainSyncUserReleasing, nvtxSyncUser_t a)

#endif
