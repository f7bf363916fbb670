// What clangd reads ahead of a GPU source, in place of dialect.h. It needs
// Clang's CUDA mode for the syntax of launches. That mode has other rules than
// nvcc for execution spaces, so the qualifiers stay empty and all is host code.
#ifndef GPUCC_EDITOR_H
#define GPUCC_EDITOR_H

#pragma GCC system_header

// Keeps Clang from adding operators for the device, which would then clash.
#include <new>
#define __CLANG_CUDA_WRAPPERS_NEW

#ifndef __CUDACC__
#define __CUDACC__
#endif
#define __CUDACC_EXTENDED_LAMBDA__
#define __CUDACC_RELAXED_CONSTEXPR__
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#include "../cuda_runtime.h"

// What some versions of Clang make a launch call.
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0,
                                         cudaStream_t = 0);

#endif
