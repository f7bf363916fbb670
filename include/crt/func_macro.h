/* All that this header is included for is part of host_defines.h. */
#ifndef GPUCC_CRT_FUNC_MACRO_H
#define GPUCC_CRT_FUNC_MACRO_H

#pragma GCC system_header

#include "../host_defines.h"

#endif
