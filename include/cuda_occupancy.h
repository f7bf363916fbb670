/* How many blocks fit on a multiprocessor of a described GPU. This is
   arithmetic alone, and needs no device. */
#ifndef __cuda_occupancy_h__
#define __cuda_occupancy_h__

#pragma GCC system_header

#include "gpucc/runtime/types/occupancy.h"

#include <limits.h>
#include <string.h>

/* What a family of GPUs has beyond its properties. */
typedef struct {
  int major, minor; /* A minor of -1 stands for the rest of the family. */
  int blocks, barriers, registerFiles, sharedUnit;
  /* The sizes that shared memory can have, in KiB; none if it has but one. */
  short carveouts[10];
} __gpucc_occ_family;

static __inline__ const __gpucc_occ_family *
__gpucc_occ_family_of(const cudaOccDeviceProp *gpu) {
  static const __gpucc_occ_family families[] = {
      {5, -1, 32, 0, 4, 256, {0}},
      {6, 0, 32, 0, 2, 256, {0}},
      {6, -1, 32, 0, 4, 256, {0}},
      {7, 5, 16, 0, 4, 256, {32, 64}},
      {7, -1, 32, 0, 4, 256, {0, 8, 16, 32, 64, 96}},
      {8, 0, 32, 0, 4, 128, {0, 8, 16, 32, 64, 100, 132, 164}},
      {8, 7, 16, 0, 4, 128, {0, 8, 16, 32, 64, 100, 132, 164}},
      {8, 9, 24, 0, 4, 128, {0, 8, 16, 32, 64, 100}},
      {8, -1, 16, 0, 4, 128, {0, 8, 16, 32, 64, 100}},
      {9, -1, 32, 64, 4, 128, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}},
      {10, -1, 32, 64, 4, 128, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}},
      {11, -1, 24, 24, 4, 128, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}},
      {12, -1, 24, 24, 4, 128, {0, 8, 16, 32, 64, 100}}};
  size_t i;
  for (i = 0; i < sizeof families / sizeof *families; ++i)
    if (families[i].major == gpu->computeMajor &&
        (families[i].minor < 0 || families[i].minor == gpu->computeMinor))
      return &families[i];
  return 0;
}

static __inline__ size_t __gpucc_occ_round(size_t value, size_t unit) {
  return (value + unit - 1) / unit * unit;
}

/* The shared memory of a multiprocessor, where a block needs this much. */
static __inline__ size_t __gpucc_occ_shared(const cudaOccDeviceProp *gpu,
                                            const cudaOccDeviceState *state,
                                            size_t needed) {
  static const int byCacheConfig[] = {100, 100, 0, 50};
  const short *sizes = __gpucc_occ_family_of(gpu)->carveouts;
  const size_t all = gpu->sharedMemPerMultiprocessor;
  size_t wanted, i;
  if (!sizes[1])
    return all;
  wanted =
      all *
      (state->carveoutConfig >= 0 ? state->carveoutConfig
                                  : byCacheConfig[state->cacheConfig & 3]) /
      100;
  for (i = 0; i < 10; ++i)
    if (sizes[i] * 1024U >= wanted && sizes[i] * 1024U >= needed)
      return sizes[i] * 1024U;
  return all;
}

static __inline__ size_t
__gpucc_occ_block_shared(const cudaOccDeviceProp *gpu,
                         const cudaOccFuncAttributes *kernel) {
  return (kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_OPTIN &&
                  gpu->computeMajor >= 7
              ? gpu->sharedMemPerBlockOptin
              : gpu->sharedMemPerBlock) +
         gpu->reservedSharedMemPerBlock;
}

static __inline__ cudaOccError cudaOccMaxActiveBlocksPerMultiprocessor(
    cudaOccResult *result, const cudaOccDeviceProp *gpu,
    const cudaOccFuncAttributes *kernel, const cudaOccDeviceState *state,
    int blockSize, size_t dynamicBytes) {
  const __gpucc_occ_family *family;
  int warps, perWarp, limits[5], i;
  size_t bytes;
  if (!result || !gpu || !kernel || !state || blockSize <= 0 ||
      gpu->warpSize <= 0 || gpu->numSms <= 0 || gpu->maxThreadsPerBlock <= 0 ||
      kernel->maxThreadsPerBlock <= 0 || kernel->numRegs < 0 ||
      state->carveoutConfig < -1 || state->carveoutConfig > 100)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  if (!(family = __gpucc_occ_family_of(gpu)))
    return CUDA_OCC_ERROR_UNKNOWN_DEVICE;

  warps = (blockSize + gpu->warpSize - 1) / gpu->warpSize;
  result->blockLimitWarps =
      blockSize > gpu->maxThreadsPerBlock
          ? 0
          : gpu->maxThreadsPerMultiprocessor / gpu->warpSize / warps;

  /* A warp takes its registers from one file, 256 at a time. */
  perWarp = (int)__gpucc_occ_round(kernel->numRegs * gpu->warpSize, 256);
  result->allocatedRegistersPerBlock = perWarp * warps;
  if (kernel->numRegs > 256 ||
      perWarp * (int)__gpucc_occ_round(warps, 4) > gpu->regsPerBlock)
    result->blockLimitRegs = 0;
  else
    result->blockLimitRegs = perWarp ? gpu->regsPerMultiprocessor /
                                           family->registerFiles / perWarp *
                                           family->registerFiles / warps
                                     : INT_MAX;

  bytes = __gpucc_occ_round(kernel->sharedSizeBytes + dynamicBytes +
                                gpu->reservedSharedMemPerBlock,
                            family->sharedUnit);
  result->allocatedSharedMemPerBlock = bytes;
  if (bytes > __gpucc_occ_block_shared(gpu, kernel) ||
      (kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_OPTIN &&
       dynamicBytes > kernel->maxDynamicSharedSizeBytes))
    result->blockLimitSharedMem = 0;
  else
    result->blockLimitSharedMem =
        bytes ? (int)(__gpucc_occ_shared(gpu, state, bytes) / bytes) : INT_MAX;

  result->blockLimitBlocks = family->blocks;
  result->blockLimitBarriers = family->barriers && kernel->numBlockBarriers
                                   ? family->barriers / kernel->numBlockBarriers
                                   : INT_MAX;
  result->blockLimitVirtual = INT_MAX;
  result->partitionedGCConfig = PARTITIONED_GC_OFF;

  /* In the order of cudaOccLimitingFactor's bits. */
  limits[0] = result->blockLimitWarps;
  limits[1] = result->blockLimitRegs;
  limits[2] = result->blockLimitSharedMem;
  limits[3] = result->blockLimitBlocks;
  limits[4] = result->blockLimitBarriers;
  result->activeBlocksPerMultiprocessor = INT_MAX;
  for (i = 0; i < 5; ++i)
    if (limits[i] < result->activeBlocksPerMultiprocessor)
      result->activeBlocksPerMultiprocessor = limits[i];
  result->limitingFactors = 0;
  for (i = 0; i < 5; ++i)
    if (limits[i] == result->activeBlocksPerMultiprocessor)
      result->limitingFactors |= 1U << i;
  return CUDA_OCC_SUCCESS;
}

static __inline__ cudaOccError
cudaOccAvailableDynamicSMemPerBlock(size_t *bytes, const cudaOccDeviceProp *gpu,
                                    const cudaOccFuncAttributes *kernel,
                                    const cudaOccDeviceState *state, int blocks,
                                    int blockSize) {
  cudaOccResult fit;
  size_t each, unit;
  const cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(
      &fit, gpu, kernel, state, blockSize, 0);
  if (error)
    return error;
  if (!bytes || blocks <= 0 || blocks > fit.activeBlocksPerMultiprocessor)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  /* A block that is alone gets what it asks for, whatever the preference. */
  unit = __gpucc_occ_family_of(gpu)->sharedUnit;
  each = (blocks == 1 ? gpu->sharedMemPerMultiprocessor
                      : __gpucc_occ_shared(gpu, state, 1)) /
         blocks / unit * unit;
  if (each > __gpucc_occ_block_shared(gpu, kernel))
    each = __gpucc_occ_block_shared(gpu, kernel);
  each -= kernel->sharedSizeBytes;
  *bytes = each < kernel->maxDynamicSharedSizeBytes
               ? each
               : kernel->maxDynamicSharedSizeBytes;
  return CUDA_OCC_SUCCESS;
}

/* Finds the largest block among those that keep the most threads active. The
   dynamic shared memory of a block is BYTES, an expression of `size`. */
#define GPUCC_OCC_FIND_BLOCK_SIZE(BYTES)                                       \
  int limit, size, best = 0;                                                   \
  if (!gridSize || !blockSize || !gpu || !kernel || gpu->warpSize <= 0)        \
    return CUDA_OCC_ERROR_INVALID_INPUT;                                       \
  limit = kernel->maxThreadsPerBlock < gpu->maxThreadsPerBlock                 \
              ? kernel->maxThreadsPerBlock                                     \
              : gpu->maxThreadsPerBlock;                                       \
  *gridSize = *blockSize = 0;                                                  \
  size = limit;                                                                \
  do {                                                                         \
    cudaOccResult fit;                                                         \
    const cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(        \
        &fit, gpu, kernel, state, size, BYTES);                                \
    if (error)                                                                 \
      return error;                                                            \
    if (size * fit.activeBlocksPerMultiprocessor > best) {                     \
      best = size * fit.activeBlocksPerMultiprocessor;                         \
      *gridSize = fit.activeBlocksPerMultiprocessor * gpu->numSms;             \
      *blockSize = size;                                                       \
    }                                                                          \
    size = (size - 1) / gpu->warpSize * gpu->warpSize;                         \
  } while (size > 0);                                                          \
  return CUDA_OCC_SUCCESS;

static __inline__ cudaOccError cudaOccMaxPotentialOccupancyBlockSize(
    int *gridSize, int *blockSize, const cudaOccDeviceProp *gpu,
    const cudaOccFuncAttributes *kernel, const cudaOccDeviceState *state,
    size_t (*bytesFor)(int), size_t bytes) {
  GPUCC_OCC_FIND_BLOCK_SIZE(bytesFor ? bytesFor(size) : bytes)
}

#ifdef __cplusplus
static inline cudaOccError cudaOccMaxPotentialOccupancyBlockSize(
    int *gridSize, int *blockSize, const cudaOccDeviceProp *gpu,
    const cudaOccFuncAttributes *kernel, const cudaOccDeviceState *state,
    size_t bytes = 0) {
  return cudaOccMaxPotentialOccupancyBlockSize(gridSize, blockSize, gpu, kernel,
                                               state, 0, bytes);
}

template <class Function>
cudaOccError cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(
    int *gridSize, int *blockSize, const cudaOccDeviceProp *gpu,
    const cudaOccFuncAttributes *kernel, const cudaOccDeviceState *state,
    Function bytesFor) {
  GPUCC_OCC_FIND_BLOCK_SIZE(bytesFor(size))
}
#endif

#undef GPUCC_OCC_FIND_BLOCK_SIZE

#endif
