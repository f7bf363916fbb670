/* Where this header was before CUDA 12.9. */
#ifndef GPUCC_NVTOOLSEXTCUDA_H
#define GPUCC_NVTOOLSEXTCUDA_H

#pragma GCC system_header

#include "nvtx3/nvToolsExtCuda.h"

#endif
