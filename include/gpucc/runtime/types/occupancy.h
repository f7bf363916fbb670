/* The types of cuda_occupancy.h. */
#ifndef GPUCC_RUNTIME_TYPES_OCCUPANCY_H
#define GPUCC_RUNTIME_TYPES_OCCUPANCY_H

#pragma GCC system_header

#include <stddef.h>
#include <string.h>

typedef enum cudaOccError_enum {
  CUDA_OCC_SUCCESS = 0,
  CUDA_OCC_ERROR_INVALID_INPUT = 1,
  CUDA_OCC_ERROR_UNKNOWN_DEVICE = 2
} cudaOccError;

typedef enum cudaOccPartitionedGCConfig_enum {
  PARTITIONED_GC_OFF = 0,
  PARTITIONED_GC_ON = 1,
  PARTITIONED_GC_ON_STRICT = 2
} cudaOccPartitionedGCConfig;

typedef enum cudaOccFuncShmemConfig_enum {
  FUNC_SHMEM_LIMIT_DEFAULT = 0,
  FUNC_SHMEM_LIMIT_OPTIN = 1
} cudaOccFuncShmemConfig;

typedef enum cudaOccCacheConfig_enum {
  CACHE_PREFER_NONE = 0,
  CACHE_PREFER_SHARED = 1,
  CACHE_PREFER_L1 = 2,
  CACHE_PREFER_EQUAL = 3
} cudaOccCacheConfig;

typedef enum cudaOccCarveoutConfig_enum {
  SHAREDMEM_CARVEOUT_DEFAULT = -1,
  SHAREDMEM_CARVEOUT_MAX_SHARED = 100,
  SHAREDMEM_CARVEOUT_MAX_L1 = 0,
  SHAREDMEM_CARVEOUT_HALF = 50
} cudaOccCarveoutConfig;

typedef enum cudaOccLimitingFactor_enum {
  OCC_LIMIT_WARPS = 1,
  OCC_LIMIT_REGISTERS = 2,
  OCC_LIMIT_SHARED_MEMORY = 4,
  OCC_LIMIT_BLOCKS = 8,
  OCC_LIMIT_BARRIERS = 16,
  OCC_LIMIT_VIRTUAL_RESOURCES = 32
} cudaOccLimitingFactor;

typedef enum cudaOccPartitionedGCSupport_enum {
  PARTITIONED_GC_NOT_SUPPORTED = 0,
  PARTITIONED_GC_SUPPORTED = 1
} cudaOccPartitionedGCSupport;

typedef struct cudaOccDeviceProp {
  int computeMajor;
  int computeMinor;
  int maxThreadsPerBlock;
  int maxThreadsPerMultiprocessor;
  int regsPerBlock;
  int regsPerMultiprocessor;
  int warpSize;
  size_t sharedMemPerBlock;
  size_t sharedMemPerMultiprocessor;
  int numSms;
  size_t sharedMemPerBlockOptin;
  size_t reservedSharedMemPerBlock;
#ifdef __cplusplus
  cudaOccDeviceProp() { memset(this, 0, sizeof *this); }
  template <class From> cudaOccDeviceProp(const From &from) {
    computeMajor = from.major;
    computeMinor = from.minor;
    numSms = from.multiProcessorCount;
    maxThreadsPerMultiprocessor = from.maxThreadsPerMultiProcessor;
    maxThreadsPerBlock = from.maxThreadsPerBlock;
    regsPerBlock = from.regsPerBlock;
    regsPerMultiprocessor = from.regsPerMultiprocessor;
    warpSize = from.warpSize;
    sharedMemPerBlock = from.sharedMemPerBlock;
    sharedMemPerMultiprocessor = from.sharedMemPerMultiprocessor;
    sharedMemPerBlockOptin = from.sharedMemPerBlockOptin;
    reservedSharedMemPerBlock = from.reservedSharedMemPerBlock;
  }
#endif
} cudaOccDeviceProp;

typedef struct cudaOccFuncAttributes {
  int maxThreadsPerBlock;
  int numRegs;
  size_t sharedSizeBytes;
  cudaOccPartitionedGCConfig partitionedGCConfig;
  cudaOccFuncShmemConfig shmemLimitConfig;
  size_t maxDynamicSharedSizeBytes;
  int numBlockBarriers;
  int virtualResourceCount;
#ifdef __cplusplus
  cudaOccFuncAttributes() { memset(this, 0, sizeof *this); }
  template <class From> cudaOccFuncAttributes(const From &from) {
    maxThreadsPerBlock = from.maxThreadsPerBlock;
    numRegs = from.numRegs;
    sharedSizeBytes = from.sharedSizeBytes;
    maxDynamicSharedSizeBytes = from.maxDynamicSharedSizeBytes;
    partitionedGCConfig = PARTITIONED_GC_OFF;
    shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    numBlockBarriers = 1;
    virtualResourceCount = 0;
  }
#endif
} cudaOccFuncAttributes;

typedef struct cudaOccDeviceState {
  cudaOccCacheConfig cacheConfig;
  int carveoutConfig;
#ifdef __cplusplus
  cudaOccDeviceState()
      : cacheConfig(CACHE_PREFER_NONE),
        carveoutConfig(SHAREDMEM_CARVEOUT_DEFAULT) {}
#endif
} cudaOccDeviceState;

typedef struct cudaOccResult {
  int activeBlocksPerMultiprocessor;
  unsigned int limitingFactors;
  int blockLimitRegs;
  int blockLimitSharedMem;
  int blockLimitWarps;
  int blockLimitBlocks;
  int blockLimitBarriers;
  int blockLimitVirtual;
  int allocatedRegistersPerBlock;
  size_t allocatedSharedMemPerBlock;
  cudaOccPartitionedGCConfig partitionedGCConfig;
} cudaOccResult;

#endif
