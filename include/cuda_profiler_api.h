/* Marks the part of a run that a profiler should record. */
#ifndef GPUCC_CUDA_PROFILER_API_H
#define GPUCC_CUDA_PROFILER_API_H

#pragma GCC system_header

#include "gpucc/runtime/declarations.h"

GPUCC_BEGIN_C

cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

GPUCC_END_C

#endif
