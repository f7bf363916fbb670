/* Where this header was before CUDA 12.9. */
#ifndef GPUCC_NVTOOLSEXTCUDART_H
#define GPUCC_NVTOOLSEXTCUDART_H

#pragma GCC system_header

#include "nvtx3/nvToolsExtCudaRt.h"

#endif
