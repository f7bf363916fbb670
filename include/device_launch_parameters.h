/* All that this header is included for is part of cuda_runtime.h. */
#ifndef GPUCC_DEVICE_LAUNCH_PARAMETERS_H
#define GPUCC_DEVICE_LAUNCH_PARAMETERS_H

#pragma GCC system_header

#include "cuda_runtime.h"

#endif
