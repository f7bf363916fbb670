/* All that this header is included for is part of cuda_runtime.h. */
#ifndef GPUCC_DEVICE_DOUBLE_FUNCTIONS_H
#define GPUCC_DEVICE_DOUBLE_FUNCTIONS_H

#pragma GCC system_header

#include "cuda_runtime.h"

#endif
