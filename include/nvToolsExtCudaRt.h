/* Where this header was before CUDA 12.9. */
#ifndef GPUCC_NVTOOLSEXTCUDART_H
#define GPUCC_NVTOOLSEXTCUDART_H

#pragma GCC system_header

#ifdef __GPUCC_STRICT__
#error "CUDA 13 does not have this header [--strict]"
#endif

#include "nvtx3/nvToolsExtCudaRt.h"

#endif
