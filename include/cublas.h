// cuBLAS, the first interface, which has no handles.
#ifndef CUBLAS_H_
#define CUBLAS_H_

#pragma GCC system_header

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names to different functions"
#endif

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

#include "gpucc/libraries/cublas_functions.h"

#endif
