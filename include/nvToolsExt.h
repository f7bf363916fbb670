/* Where this header was before CUDA 12.9. */
#ifndef GPUCC_NVTOOLSEXT_H
#define GPUCC_NVTOOLSEXT_H

#pragma GCC system_header

#ifdef __GPUCC_STRICT__
#error "CUDA 13 does not have this header [--strict]"
#endif

#include "nvtx3/nvToolsExt.h"

#endif
