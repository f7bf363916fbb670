/* All that this header is included for is part of cuda_runtime.h. */
#ifndef GPUCC_SM_32_ATOMIC_FUNCTIONS_H
#define GPUCC_SM_32_ATOMIC_FUNCTIONS_H

#pragma GCC system_header

#include "cuda_runtime.h"

#endif
