// cuSOLVER's dense interface.
#ifndef CUSOLVERDN_H_
#define CUSOLVERDN_H_

#pragma GCC system_header

#include "cublas_v2.h"
#include "cusolver_common.h"

#include <stdio.h>

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct cusolverDnParams *cusolverDnParams_t;
typedef struct cusolverDnIRSParams *cusolverDnIRSParams_t;
typedef struct cusolverDnIRSInfos *cusolverDnIRSInfos_t;
typedef struct syevjInfo *syevjInfo_t;
typedef struct gesvdjInfo *gesvdjInfo_t;

typedef enum {
  CUSOLVERDN_GETRF,
  CUSOLVERDN_POTRF,
  CUSOLVERDN_SYEVBATCHED
} cusolverDnFunction_t;

typedef void (*cusolverDnLoggerCallback_t)(int level, const char *function,
                                           const char *message);

#include "gpucc/libraries/cusolverDn_functions.h"

#endif
