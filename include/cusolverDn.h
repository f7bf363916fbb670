// cuSOLVER's dense interface.
#ifndef CUSOLVERDN_H_
#define CUSOLVERDN_H_

#pragma GCC system_header

#include "cublas_v2.h"
#include "cusolver_common.h"

#include <stdio.h>

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct cusolverDnParams *cusolverDnParams_t;
typedef struct syevjInfo *syevjInfo_t;
typedef struct gesvdjInfo *gesvdjInfo_t;

typedef enum {
  CUSOLVERDN_GETRF,
  CUSOLVERDN_POTRF,
  CUSOLVERDN_SYEVBATCHED
} cusolverDnFunction_t;

#include "gpucc/libraries/cusolverDn_functions.h"

#endif
