// cuDNN.
#ifndef CUDNN_H_
#define CUDNN_H_

#pragma GCC system_header

#include "cuda_runtime.h"
#include "cudnn_version.h"
#include "library_types.h"

#include <stdint.h>

#define CUDNNWINAPI
#define CUDNN_DIM_MAX 8
#define CUDNN_BN_MIN_EPSILON 0.0
#define CUDNN_LRN_MIN_N 1
#define CUDNN_LRN_MAX_N 16
#define CUDNN_LRN_MIN_K 1e-5
#define CUDNN_LRN_MIN_BETA 0.01
#define CUDNN_STATUS_CATEGORY(status) ((status) / 1000 * 1000)
#define CUDNN_STATUS_SPECIFIC_ERROR(status) ((status) % 1000)
#define CUDNN_STATUS_FULL_ERROR_CODE(category, error)                          \
  ((cudnnStatus_t)((category) + (error)))

#include "gpucc/libraries/cudnn_types.h"

#include "gpucc/libraries/cudnn_refused_types.h"

#include "gpucc/libraries/cudnn_functions.h"

#endif
