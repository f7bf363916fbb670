/* Calls of older CUDA versions that CUDA 13 dropped. */
#ifndef GPUCC_RUNTIME_API_LEGACY_H
#define GPUCC_RUNTIME_API_LEGACY_H

#pragma GCC system_header

#include "../declarations.h"

#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrReserved96

/* A program that was ported to CUDA 13 may define one itself, and its own is
   then preferred to a template. */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define GPUCC_FORMER(name, parameters, arguments)                              \
  extern "C" cudaError_t __gpucc_##name parameters __asm__(#name);             \
  extern "C++" {                                                               \
  template <int = 0> cudaError_t name parameters {                             \
    return __gpucc_##name arguments;                                           \
  }                                                                            \
  }
#else
#define GPUCC_FORMER(name, parameters, arguments)                              \
  GPUCC_BEGIN_C cudaError_t name parameters;                                   \
  GPUCC_END_C
#endif

/* clang-format off */
GPUCC_FORMER(cudaThreadExit, (void), ())
GPUCC_FORMER(cudaThreadSynchronize, (void), ())
GPUCC_FORMER(cudaThreadSetLimit, (enum cudaLimit limit, size_t value), (limit, value))
GPUCC_FORMER(cudaThreadGetLimit, (size_t *value, enum cudaLimit limit), (value, limit))
GPUCC_FORMER(cudaThreadSetCacheConfig, (enum cudaFuncCache config), (config))
GPUCC_FORMER(cudaThreadGetCacheConfig, (enum cudaFuncCache *config), (config))
/* clang-format on */

#undef GPUCC_FORMER

#endif
