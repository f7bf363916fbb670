/* The driver API's form of cuda_profiler_api.h. */
#ifndef GPUCC_CUDAPROFILER_H
#define GPUCC_CUDAPROFILER_H

#pragma GCC system_header

#include "cuda.h"

typedef enum CUoutput_mode_enum {
  CU_OUT_KEY_VALUE_PAIR = 0,
  CU_OUT_CSV = 1
} CUoutput_mode;

GPUCC_BEGIN_DRIVER_CALLS

CUresult cuProfilerInitialize(const char *settings, const char *output,
                              CUoutput_mode format);
CUresult cuProfilerStart(void);
CUresult cuProfilerStop(void);

GPUCC_END_DRIVER_CALLS

#endif
