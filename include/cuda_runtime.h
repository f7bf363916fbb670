/* The runtime API with its C++ overloads. Every CUDA file includes it
 * implicitly. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#pragma GCC system_header

#include "builtin_types.h"
#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

#if defined(__cplusplus) && !defined(GPUCC_RTC_PRELUDE_H)
#include "gpucc/runtime/overloads.h"
#ifndef __GPUCC_STRICT__
#include "gpucc/runtime/former_overloads.h"
#if __cplusplus >= 201103L
#include "gpucc/texture_references.h"
#endif
#endif
#endif

#if defined(__CUDACC__) || defined(__MACACC__)
#include "gpucc/device/all.h"
#endif

/* CUDA's header brings this, and sources lean on what it includes. */
#ifdef __CUDACC_EXTENDED_LAMBDA__
#include <functional>
#endif

#endif
