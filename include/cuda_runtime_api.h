/* The C interface of the runtime. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#pragma GCC system_header

#include "gpucc/runtime/api/copy.h"
#include "gpucc/runtime/api/device.h"
#include "gpucc/runtime/api/graph.h"
#include "gpucc/runtime/api/interop.h"
#include "gpucc/runtime/api/launch.h"
#include "gpucc/runtime/api/memory.h"
#include "gpucc/runtime/api/nested.h"
#include "gpucc/runtime/api/stream.h"
#include "gpucc/runtime/api/texture.h"
#ifndef __GPUCC_STRICT__
#include "gpucc/runtime/api/legacy.h"
#endif

#define CUDART_VERSION 13000
#define __CUDART_API_VERSION CUDART_VERSION

#include <stdlib.h>

#endif
