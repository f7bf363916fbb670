/* What the declarations of the driver API's functions have in common. */
#ifndef GPUCC_DRIVER_DECLARATIONS_H
#define GPUCC_DRIVER_DECLARATIONS_H

#pragma GCC system_header

#include "types/array.h"
#include "types/device.h"
#include "types/graph.h"
#include "types/handles.h"
#include "types/interop.h"
#include "types/launch.h"
#include "types/memory.h"
#include "types/module.h"
#include "types/tensor_map.h"

#ifdef __cplusplus
#define GPUCC_BEGIN_DRIVER_CALLS extern "C" {
#define GPUCC_END_DRIVER_CALLS }
#else
#define GPUCC_BEGIN_DRIVER_CALLS
#define GPUCC_END_DRIVER_CALLS
#endif

#endif
