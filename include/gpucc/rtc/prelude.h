// The translator includes this header ahead of every source of NVRTC's.
#ifndef GPUCC_RTC_PRELUDE_H
#define GPUCC_RTC_PRELUDE_H

#pragma GCC system_header

#include "library.h"

#include "../dialect.h"

// For launches from a kernel.
extern "C" __host__ __device__ unsigned
__cudaPushCallConfiguration(dim3, dim3, size_t = 0, struct CUstream_st * = 0);

// NVRTC is no host compiler and has no operating system. libcu++ and others
// test these before they test for it.
#undef __clang__
#undef __llvm__
#undef __GNUC__
#undef __GNUG__
#undef __linux__
#undef __linux
#undef __unix__
#undef __unix
#undef __x86_64__
#undef __aarch64__
#undef __SSE__
#undef __SSE2__
#undef __ARM_NEON

#endif
