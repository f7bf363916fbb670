/* Rounding modes of the conversion functions. */
#ifndef GPUCC_DEVICE_TYPES_H
#define GPUCC_DEVICE_TYPES_H

#pragma GCC system_header

#include "host_defines.h"

enum cudaRoundMode {
  cudaRoundNearest,
  cudaRoundZero,
  cudaRoundPosInf,
  cudaRoundMinInf
};

#endif
