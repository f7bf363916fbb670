/* What cudaTypedefs.h is to cuda.h, for cudaProfiler.h. */
#ifndef GPUCC_CUDAPROFILERTYPEDEFS_H
#define GPUCC_CUDAPROFILERTYPEDEFS_H

#pragma GCC system_header

#include "cudaProfiler.h"

typedef __typeof__(cuProfilerInitialize) *PFN_cuProfilerInitialize_v4000;
typedef __typeof__(cuProfilerStart) *PFN_cuProfilerStart_v4000;
typedef __typeof__(cuProfilerStop) *PFN_cuProfilerStop_v4000;

#endif
