/* All that this header is included for is part of cuda_pipeline_primitives.h.
 */
#ifndef GPUCC_CUDA_PIPELINE_HELPERS_H
#define GPUCC_CUDA_PIPELINE_HELPERS_H

#pragma GCC system_header

#include "cuda_pipeline_primitives.h"

#endif
