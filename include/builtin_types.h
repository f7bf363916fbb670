/* Every type that the runtime API uses. */
#ifndef GPUCC_BUILTIN_TYPES_H
#define GPUCC_BUILTIN_TYPES_H

#pragma GCC system_header

#include "device_types.h"
#include "driver_types.h"
#include "surface_types.h"
#include "texture_types.h"
#include "vector_types.h"

#endif
