/* The driver API's calls for initialisation, devices, contexts, memory, streams
   and events. They act on the same state as the runtime API. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#pragma GCC system_header

#include "gpucc/runtime/types/driver.h"

#include <stdlib.h>

#define CUDA_VERSION 13000
#define CUDAAPI
#define CUDA_CB

#endif
