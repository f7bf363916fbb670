/* What the declarations of the runtime's functions have in common. */
#ifndef GPUCC_RUNTIME_DECLARATIONS_H
#define GPUCC_RUNTIME_DECLARATIONS_H

#pragma GCC system_header

#include "../../builtin_types.h"

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#include "per_thread_names.h"
#endif

#ifdef __cplusplus
#define GPUCC_BEGIN_C extern "C" {
#define GPUCC_END_C }
#define GPUCC_DEFAULT(value) = value
#else
#define GPUCC_BEGIN_C
#define GPUCC_END_C
#define GPUCC_DEFAULT(value)
#endif

#endif
