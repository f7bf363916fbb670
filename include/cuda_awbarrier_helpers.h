/* All that this header is included for is part of cuda_awbarrier_primitives.h.
 */
#ifndef GPUCC_CUDA_AWBARRIER_HELPERS_H
#define GPUCC_CUDA_AWBARRIER_HELPERS_H

#pragma GCC system_header

#include "cuda_awbarrier_primitives.h"

#endif
