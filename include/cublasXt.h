// cuBLASXt: blocking level 3 routines that also take host memory.
#ifndef CUBLAS_XT_H_
#define CUBLAS_XT_H_

#pragma GCC system_header

#include "cublas_v2.h"

typedef struct cublasXtContext *cublasXtHandle_t;

typedef enum {
  CUBLASXT_PINNING_DISABLED,
  CUBLASXT_PINNING_ENABLED
} cublasXtPinnedMemMode_t;

#include "gpucc/libraries/cublasXt_functions.h"

#endif
