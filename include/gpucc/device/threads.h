// The built-in variables, barriers, fences and control of a thread.
#ifndef GPUCC_DEVICE_THREADS_H
#define GPUCC_DEVICE_THREADS_H

#pragma GCC system_header

#include "../../vector_types.h"
#include "../primitives.h"
#include "attributes.h"

// The translator replaces reads of these; nothing defines them.
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

__GPUCC_DEVICE_INLINE void __syncthreads() { __gpucc_barrier(); }
__GPUCC_DEVICE_INLINE int __syncthreads_count(int __predicate) {
  return __gpucc_barrier_count(__predicate);
}
__GPUCC_DEVICE_INLINE int __syncthreads_and(int __predicate) {
  return __gpucc_barrier_count(!__predicate) == 0;
}
__GPUCC_DEVICE_INLINE int __syncthreads_or(int __predicate) {
  return __gpucc_barrier_count(__predicate) != 0;
}
__GPUCC_DEVICE_INLINE int syncthreads_count(bool __predicate) {
  return __syncthreads_count(__predicate);
}
__GPUCC_DEVICE_INLINE bool syncthreads_and(bool __predicate) {
  return __syncthreads_and(__predicate);
}
__GPUCC_DEVICE_INLINE bool syncthreads_or(bool __predicate) {
  return __syncthreads_or(__predicate);
}
__GPUCC_DEVICE_INLINE void __barrier_sync_count(unsigned __id,
                                                unsigned __threads) {
  __gpucc_named_barrier(__id % 16, __threads, 1, 0);
}
__GPUCC_DEVICE_INLINE void __barrier_sync(unsigned __id) {
  if (__id % 16 == 0)
    __gpucc_barrier();
  else
    __gpucc_named_barrier(__id % 16, 0, 1, 0);
}

// A block lives on one host thread, so only the compiler could reorder.
__GPUCC_DEVICE_INLINE void __threadfence_block() {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}
__GPUCC_DEVICE_INLINE void __threadfence() {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
__GPUCC_DEVICE_INLINE void __threadfence_system() { __threadfence(); }

__GPUCC_DEVICE_INLINE __attribute__((noreturn)) void __trap() {
  __gpucc_trap();
}
__GPUCC_DEVICE_INLINE void __brkpt(int = 0) { __gpucc_trap(); }
// CUDA promises a sleep of anything from zero to twice the time asked for.
__GPUCC_DEVICE_INLINE void __nanosleep(unsigned) { __gpucc_yield(); }
__GPUCC_DEVICE_INLINE long long clock64() { return __gpucc_clock(); }
// A kernel starts only when those before it in its stream have finished, so
// there is nothing left to wait for or to release early.
__GPUCC_DEVICE_INLINE void cudaGridDependencySynchronize() {}
__GPUCC_DEVICE_INLINE void cudaTriggerProgrammaticLaunchCompletion() {}
// Signals a profiler's counter and changes no result.
__GPUCC_DEVICE_INLINE void __prof_trigger(int) {}

#endif
