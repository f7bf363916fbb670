/* Calls of older CUDA versions that CUDA 13 dropped. */
#ifndef GPUCC_RUNTIME_API_LEGACY_H
#define GPUCC_RUNTIME_API_LEGACY_H

#pragma GCC system_header

#include "../declarations.h"

#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrReserved96

GPUCC_BEGIN_C

cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config);

GPUCC_END_C

#endif
