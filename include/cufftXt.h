// cuFFT's plans that are described by data types, and its callbacks.
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#pragma GCC system_header

#include "cudalibxt.h"
#include "cufft.h"

typedef enum cufftXtCallbackType_t {
  CUFFT_CB_LD_COMPLEX,
  CUFFT_CB_LD_COMPLEX_DOUBLE,
  CUFFT_CB_LD_REAL,
  CUFFT_CB_LD_REAL_DOUBLE,
  CUFFT_CB_ST_COMPLEX,
  CUFFT_CB_ST_COMPLEX_DOUBLE,
  CUFFT_CB_ST_REAL,
  CUFFT_CB_ST_REAL_DOUBLE,
  CUFFT_CB_UNDEFINED
} cufftXtCallbackType;

typedef enum cufftXtCopyType_t {
  CUFFT_COPY_HOST_TO_DEVICE,
  CUFFT_COPY_DEVICE_TO_HOST,
  CUFFT_COPY_DEVICE_TO_DEVICE,
  CUFFT_COPY_UNDEFINED
} cufftXtCopyType;

// The parameters are the data, an offset in elements, for a store the element,
// the caller's pointer, and shared memory.
#define __GPUCC_FFT_CALLBACKS(letter, Element)                                 \
  typedef Element (*cufftCallbackLoad##letter)(void *, size_t, void *,         \
                                               void *);                        \
  typedef void (*cufftCallbackStore##letter)(void *, size_t, Element, void *,  \
                                             void *);
__GPUCC_FFT_CALLBACKS(C, cufftComplex)
__GPUCC_FFT_CALLBACKS(Z, cufftDoubleComplex)
__GPUCC_FFT_CALLBACKS(R, cufftReal)
__GPUCC_FFT_CALLBACKS(D, cufftDoubleReal)

#include "gpucc/libraries/cufftXt_functions.h"

#endif
