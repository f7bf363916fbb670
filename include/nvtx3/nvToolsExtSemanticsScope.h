/* Says where an NVTX payload was measured. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTSEMANTICSSCOPE_H
#define GPUCC_NVTX3_NVTOOLSEXTSEMANTICSSCOPE_H

#pragma GCC system_header

#include "nvToolsExtPayload.h"

#define NVTX_SEMANTIC_ID_SCOPE_V1 1

typedef struct nvtxSemanticsScope_v1 {
  struct nvtxSemanticsHeader_v1 header;
  uint64_t scopeId;
} nvtxSemanticsScope_t;

#endif
