/* cudaDeviceProp as CUDA 12 lays it out. With GPUCC_USE_CUDA12_LAYOUT, a source
   can share that structure with libraries that were built for CUDA 12. */
#ifndef GPUCC_RUNTIME_CUDA12_H
#define GPUCC_RUNTIME_CUDA12_H

#pragma GCC system_header

#include "../../cuda_runtime_api.h"

/* clang-format off */
#define GPUCC_CUDA12_PROPERTIES(X)                                             \
  X(name) X(uuid) X(luid) X(luidDeviceNodeMask) X(totalGlobalMem)              \
  X(sharedMemPerBlock) X(regsPerBlock) X(warpSize) X(memPitch)                 \
  X(maxThreadsPerBlock) X(maxThreadsDim) X(maxGridSize) X(clockRate)           \
  X(totalConstMem) X(major) X(minor) X(textureAlignment)                       \
  X(texturePitchAlignment) X(deviceOverlap) X(multiProcessorCount)             \
  X(kernelExecTimeoutEnabled) X(integrated) X(canMapHostMemory) X(computeMode) \
  X(maxTexture1D) X(maxTexture1DMipmap) X(maxTexture1DLinear) X(maxTexture2D)  \
  X(maxTexture2DMipmap) X(maxTexture2DLinear) X(maxTexture2DGather)            \
  X(maxTexture3D) X(maxTexture3DAlt) X(maxTextureCubemap)                      \
  X(maxTexture1DLayered) X(maxTexture2DLayered) X(maxTextureCubemapLayered)    \
  X(maxSurface1D) X(maxSurface2D) X(maxSurface3D) X(maxSurface1DLayered)       \
  X(maxSurface2DLayered) X(maxSurfaceCubemap) X(maxSurfaceCubemapLayered)      \
  X(surfaceAlignment) X(concurrentKernels) X(ECCEnabled) X(pciBusID)           \
  X(pciDeviceID) X(pciDomainID) X(tccDriver) X(asyncEngineCount)               \
  X(unifiedAddressing) X(memoryClockRate) X(memoryBusWidth) X(l2CacheSize)     \
  X(persistingL2CacheMaxSize) X(maxThreadsPerMultiProcessor)                   \
  X(streamPrioritiesSupported) X(globalL1CacheSupported)                       \
  X(localL1CacheSupported) X(sharedMemPerMultiprocessor)                       \
  X(regsPerMultiprocessor) X(managedMemory) X(isMultiGpuBoard)                 \
  X(multiGpuBoardGroupID) X(hostNativeAtomicSupported)                         \
  X(singleToDoublePrecisionPerfRatio) X(pageableMemoryAccess)                  \
  X(concurrentManagedAccess) X(computePreemptionSupported)                     \
  X(canUseHostPointerForRegisteredMem) X(cooperativeLaunch)                    \
  X(cooperativeMultiDeviceLaunch) X(sharedMemPerBlockOptin)                    \
  X(pageableMemoryAccessUsesHostPageTables) X(directManagedMemAccessFromHost)  \
  X(maxBlocksPerMultiProcessor) X(accessPolicyMaxWindowSize)                   \
  X(reservedSharedMemPerBlock) X(hostRegisterSupported)                        \
  X(sparseCudaArraySupported) X(hostRegisterReadOnlySupported)                 \
  X(timelineSemaphoreInteropSupported) X(memoryPoolsSupported)                 \
  X(gpuDirectRDMASupported) X(gpuDirectRDMAFlushWritesOptions)                 \
  X(gpuDirectRDMAWritesOrdering) X(memoryPoolSupportedHandleTypes)             \
  X(deferredMappingCudaArraySupported) X(ipcEventSupported) X(clusterLaunch)   \
  X(unifiedFunctionPointers)
/* clang-format on */

struct __gpucc_cuda12_properties {
#define GPUCC_MEMBER(name) __typeof__(((struct cudaDeviceProp *)0)->name) name;
  GPUCC_CUDA12_PROPERTIES(GPUCC_MEMBER)
#undef GPUCC_MEMBER
  int reserved[63];
};

GPUCC_BEGIN_C
cudaError_t __gpucc_cuda12_cudaGetDeviceProperties_v2(
    struct __gpucc_cuda12_properties *properties, int device);
GPUCC_END_C

#ifdef GPUCC_USE_CUDA12_LAYOUT
#define cudaDeviceProp __gpucc_cuda12_properties
#define cudaGetDeviceProperties __gpucc_cuda12_cudaGetDeviceProperties_v2
#endif

#endif
