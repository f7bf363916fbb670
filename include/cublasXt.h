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

typedef enum {
  CUBLASXT_FLOAT,
  CUBLASXT_DOUBLE,
  CUBLASXT_COMPLEX,
  CUBLASXT_DOUBLECOMPLEX
} cublasXtOpType_t;

typedef enum {
  CUBLASXT_GEMM,
  CUBLASXT_SYRK,
  CUBLASXT_HERK,
  CUBLASXT_SYMM,
  CUBLASXT_HEMM,
  CUBLASXT_TRSM,
  CUBLASXT_SYR2K,
  CUBLASXT_HER2K,
  CUBLASXT_SPMM,
  CUBLASXT_SYRKX,
  CUBLASXT_HERKX,
  CUBLASXT_TRMM,
  CUBLASXT_ROUTINE_MAX
} cublasXtBlasOp_t;

#include "gpucc/libraries/cublasXt_functions.h"

#endif
