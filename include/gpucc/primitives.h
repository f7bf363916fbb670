// Declares the primitives and services for device code. The device headers,
// the device library and inline PTX all reduce to these, to LLVM's atomics and
// fences, and to ordinary arithmetic.
#ifndef GPUCC_PRIMITIVES_H
#define GPUCC_PRIMITIVES_H

#pragma GCC system_header

#include "warp_scratch.h"

extern "C" {

/// Folds to true in device code and to false in host code, and the branch not
/// taken is dropped. Headers use it because testing __CUDA_ARCH__ would cost a
/// second parse.
bool __gpucc_on_device();

#define __GPUCC_PRIMITIVE(__id, __kind, __uniformity, __result, __name, ...)   \
  __result __gpucc_##__name(__VA_ARGS__);
#define __GPUCC_INSERTED(...)
#define __GPUCC_TRANSIENT(...)
#include "primitives.def"

/// Fails the kernel, for an operation that needs more alignment than its parts.
void __gpucc_service_misaligned_access();

/// Starts a copy from global to shared memory, in which the bytes past
/// __source_bytes become zero. The addresses and the size must be multiples of
/// the alignment, which is 4 or more.
void __gpucc_service_async_copy(void *__to, const void *__from,
                                unsigned __bytes, unsigned __source_bytes,
                                unsigned __alignment);
/// Makes a group of the thread's copies since its last commit.
void __gpucc_service_async_commit();
/// Completes all but the thread's newest groups.
void __gpucc_service_async_wait(unsigned __groups_left);
/// Arrives at a barrier object once the thread's present copies are complete.
/// With __increments, the phase first expects one more arrival.
void __gpucc_service_async_arrive(void *__barrier, unsigned __increments);
/// Completes the copies that this phase of a barrier object waits for.
void __gpucc_service_async_test(void *__barrier, unsigned __parity);

// Any other function __gpucc_service_NAME is a call of the runtime's
// __gpucc_rt_NAME with the thread first, made lane by lane. A function
// __gpucc_native_NAME is a plain call of the runtime's function of that name.
}

#endif
