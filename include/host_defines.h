/* Execution and memory spaces, and calling conventions. */
#ifndef GPUCC_HOST_DEFINES_H
#define GPUCC_HOST_DEFINES_H

#pragma GCC system_header

#include "gpucc/qualifiers.h"

#define CUDARTAPI_CDECL

#endif
