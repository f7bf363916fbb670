/* All that this header is included for is part of cuda_runtime.h. */
#ifndef GPUCC_CRT_SM_100_RT_H
#define GPUCC_CRT_SM_100_RT_H

#pragma GCC system_header

#include "../cuda_runtime.h"

#endif
