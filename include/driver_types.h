/* The types of the runtime API. */
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__

#pragma GCC system_header

#include "gpucc/runtime/types/array.h"
#include "gpucc/runtime/types/device.h"
#include "gpucc/runtime/types/errors.h"
#include "gpucc/runtime/types/graph.h"
#include "gpucc/runtime/types/handles.h"
#include "gpucc/runtime/types/interop.h"
#include "gpucc/runtime/types/launch.h"
#include "gpucc/runtime/types/library.h"
#include "gpucc/runtime/types/memory.h"
#include "host_defines.h"
#include "vector_types.h"

#include <limits.h>

#endif
