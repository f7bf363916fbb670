/* NVTX's counters. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTCOUNTERS_H
#define GPUCC_NVTX3_NVTOOLSEXTCOUNTERS_H

#pragma GCC system_header

#include "nvToolsExtPayload.h"

#define NVTX_EXT_COUNTERS_COMPATID 0x102
#define NVTX_EXT_COUNTERS_MODULEID 4
#define NVTX_COUNTER_ID_NONE 0
#define NVTX_COUNTER_ID_STATIC_START 0x1000000
#define NVTX_COUNTER_ID_DYNAMIC_START 0x100000000
#define NVTX_COUNTER_SAMPLE_ZERO 0
#define NVTX_COUNTER_SAMPLE_UNCHANGED 1
#define NVTX_COUNTER_SAMPLE_UNAVAILABLE 2
#define NVTX_COUNTER_BATCH_FLAG_BEGINTIME_INTERVAL_PAIR 0x100000000
#define NVTX_COUNTER_BATCH_FLAG_ENDTIME_INTERVAL_PAIR 0x200000000

typedef struct nvtxCounterAttr_v1 {
  size_t structSize;
  uint64_t schemaId;
  const char *name;
  const char *description;
  uint64_t scopeId;
  const nvtxSemanticsHeader_t *semantics;
  uint64_t counterId;
} nvtxCounterAttr_t;

typedef struct nvtxCounterBatch_v1 {
  uint64_t counterId;
  const void *counters;
  size_t countersSize;
  uint64_t flags;
  const int64_t *timestamps;
  size_t timestampsSize;
} nvtxCounterBatch_t;

GPUCC_NVTX_QUERY(uint64_t, 0, nvtxCounterRegister, nvtxDomainHandle_t a,
                 const nvtxCounterAttr_t *b)
GPUCC_NVTX_ACTION(nvtxCounterSampleInt64, nvtxDomainHandle_t a, uint64_t b,
                  int64_t c)
GPUCC_NVTX_ACTION(nvtxCounterSampleFloat64, nvtxDomainHandle_t a, uint64_t b,
                  double c)
GPUCC_NVTX_ACTION(nvtxCounterSample, nvtxDomainHandle_t a, uint64_t b,
                  const void *c, size_t d)
GPUCC_NVTX_ACTION(nvtxCounterSampleNoValue, nvtxDomainHandle_t a, uint64_t b,
                  uint8_t c)
GPUCC_NVTX_ACTION(nvtxCounterBatchSubmit, nvtxDomainHandle_t a,
                  const nvtxCounterBatch_t *b)

#endif
