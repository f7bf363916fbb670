/* Says that an NVTX payload is a counter. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTSEMANTICSCOUNTERS_H
#define GPUCC_NVTX3_NVTOOLSEXTSEMANTICSCOUNTERS_H

#pragma GCC system_header

#include "nvToolsExtPayload.h"

#define NVTX_SEMANTIC_ID_COUNTERS_V1 5
#define NVTX_COUNTER_SEMANTIC_VERSION 2
#define NVTX_COUNTER_FLAGS_NONE 0
#define NVTX_COUNTER_FLAG_NORMALIZE 2
#define NVTX_COUNTER_FLAG_LIMIT_MIN 4
#define NVTX_COUNTER_FLAG_LIMIT_MAX 8
#define NVTX_COUNTER_FLAG_LIMITS 12
#define NVTX_COUNTER_FLAG_VALUETYPE_ABSOLUTE 16
#define NVTX_COUNTER_FLAG_VALUETYPE_DELTA 32
#define NVTX_COUNTER_FLAG_VALUETYPE_DELTA_SINCE_START 48
#define NVTX_COUNTER_FLAG_INTERPOLATION_POINT 0x100
#define NVTX_COUNTER_FLAG_INTERPOLATION_SINCE_LAST 0x200
#define NVTX_COUNTER_FLAG_INTERPOLATION_UNTIL_NEXT 0x300
#define NVTX_COUNTER_FLAG_INTERPOLATION_LINEAR 0x400
#define NVTX_COUNTER_LIMIT_UNDEFINED 0
#define NVTX_COUNTER_LIMIT_I64 1
#define NVTX_COUNTER_LIMIT_U64 2
#define NVTX_COUNTER_LIMIT_F64 3

typedef union {
  int64_t i64;
  uint64_t u64;
  double f64;
} nvtxCounterLimit_t;

typedef struct nvtxSemanticsCounter_v1 {
  struct nvtxSemanticsHeader_v1 header;
  uint64_t flags;
  const char *unit;
  uint64_t unitScaleNumerator;
  uint64_t unitScaleDenominator;
  int64_t limitType;
  nvtxCounterLimit_t min;
  nvtxCounterLimit_t max;
} nvtxSemanticsCounter_t;

#endif
