/* All that this header is included for is part of mma.h. */
#ifndef GPUCC_CRT_MMA_H
#define GPUCC_CRT_MMA_H

#pragma GCC system_header

#include "../mma.h"

#endif
