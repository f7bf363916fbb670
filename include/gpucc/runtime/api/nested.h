/* The calls that only a kernel can make: a launch with packed parameters. */
#ifndef GPUCC_RUNTIME_API_NESTED_H
#define GPUCC_RUNTIME_API_NESTED_H

#pragma GCC system_header

#include "gpucc/runtime/api/launch.h"

#ifdef __CUDACC__
extern "C" {
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ void *cudaGetParameterBufferV2(void *func, dim3 gridDimension,
                                          dim3 blockDimension,
                                          unsigned int sharedMemSize);
__device__ cudaError_t cudaLaunchDevice(void *func, void *parameterBuffer,
                                        dim3 gridDimension, dim3 blockDimension,
                                        unsigned int sharedMemSize,
                                        cudaStream_t stream);
__device__ cudaError_t cudaLaunchDeviceV2(void *parameterBuffer,
                                          cudaStream_t stream);
}
#endif

#endif
