// FFTW's interface to cuFFT. It takes host memory and device memory alike.
#ifndef _CUFFTW_H_
#define _CUFFTW_H_

#pragma GCC system_header

#include "cufft.h"

#include <stdio.h>

#define FFTW_FORWARD -1
#define FFTW_BACKWARD 1
#define FFTW_INVERSE 1

#define FFTW_ESTIMATE 0x01
#define FFTW_MEASURE 0x02
#define FFTW_PATIENT 0x03
#define FFTW_EXHAUSTIVE 0x04
#define FFTW_WISDOM_ONLY 0x05
#define FFTW_DESTROY_INPUT 0x08
#define FFTW_PRESERVE_INPUT 0x0C
#define FFTW_UNALIGNED 0x10

// After complex.h, C's own complex numbers serve.
#if defined(_Complex_I) && defined(complex) && !defined(FFTW_NO_Complex)
typedef float _Complex fftwf_complex;
typedef double _Complex fftw_complex;
#else
typedef float fftwf_complex[2];
typedef double fftw_complex[2];
#endif

typedef void *fftw_plan, *fftwf_plan;

// The extent of an axis, and its strides in the input and the output.
typedef struct {
  int n, is, os;
} fftw_iodim, fftwf_iodim;

typedef struct {
  ptrdiff_t n, is, os;
} fftw_iodim64, fftwf_iodim64;

#include "gpucc/libraries/cufftw_functions.h"

#endif
