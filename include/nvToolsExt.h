/* Where this header was before CUDA 12.9. */
#ifndef GPUCC_NVTOOLSEXT_H
#define GPUCC_NVTOOLSEXT_H

#pragma GCC system_header

#include "nvtx3/nvToolsExt.h"

#endif
