// cuFFT's plans that are described by data types.
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#pragma GCC system_header

#include "cufft.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "gpucc/libraries/cufftXt_functions.h"

#ifdef __cplusplus
}
#endif

#endif
