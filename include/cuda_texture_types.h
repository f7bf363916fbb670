/* All that this header is included for is part of cuda_runtime.h. */
#ifndef GPUCC_CUDA_TEXTURE_TYPES_H
#define GPUCC_CUDA_TEXTURE_TYPES_H

#pragma GCC system_header

#include "cuda_runtime.h"

#endif
