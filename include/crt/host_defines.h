/* Another name for host_defines.h. */
#ifndef GPUCC_CRT_HOST_DEFINES_H
#define GPUCC_CRT_HOST_DEFINES_H

#pragma GCC system_header

#include "../host_defines.h"

#endif
