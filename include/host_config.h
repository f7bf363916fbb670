/* All that this header is included for is part of host_defines.h. */
#ifndef GPUCC_HOST_CONFIG_H
#define GPUCC_HOST_CONFIG_H

#pragma GCC system_header

#include "host_defines.h"

#endif
