/* Rounding modes of the conversion functions. */
#ifndef __DEVICE_TYPES_H__
#define __DEVICE_TYPES_H__

#pragma GCC system_header

#include "host_defines.h"

enum cudaRoundMode {
  cudaRoundNearest,
  cudaRoundZero,
  cudaRoundPosInf,
  cudaRoundMinInf
};

#endif
