/* Says which clock an NVTX payload was read from. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTSEMANTICSTIME_H
#define GPUCC_NVTX3_NVTOOLSEXTSEMANTICSTIME_H

#pragma GCC system_header

#include "nvToolsExtPayload.h"

#define NVTX_SEMANTIC_ID_TIME_V1 2
#define NVTX_TIME_SEMANTIC_VERSION 1

typedef struct nvtxSemanticsTime_v1 {
  struct nvtxSemanticsHeader_v1 header;
  uint64_t timeDomainId;
} nvtxSemanticsTime_t;

#endif
