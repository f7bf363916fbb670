// The translator includes this header ahead of every source file. It brings the
// runtime's declarations, and what the translator's own rewrites refer to.
#ifndef GPUCC_DIALECT_H
#define GPUCC_DIALECT_H

#pragma GCC system_header

// The C library takes Clang for GCC, and would use a built-in that Clang lacks.
#include <features.h>
#undef __va_arg_pack
#undef __va_arg_pack_len

#ifdef __MACACC__
#include <mc_runtime.h>
#else
#include "../cuda_runtime.h"
#endif

extern "C" {
cudaError_t __cudaPopCallConfiguration(dim3 *, dim3 *, size_t *, void *);

// What the host stub of a kernel calls.
inline __attribute__((nodebug)) void __gpucc_launch(const void *__kernel,
                                                    void **__arguments) {
  dim3 __grid, __block;
  size_t __shared_bytes;
  cudaStream_t __stream;
  if (__cudaPopCallConfiguration(&__grid, &__block, &__shared_bytes,
                                 &__stream) == cudaSuccess)
    cudaLaunchKernel(__kernel, __grid, __block, __arguments, __shared_bytes,
                     __stream);
}
}

// The translator marks an instance final where the trait holds.
template <class> struct __gpucc_device_lambda {};
template <class> struct __gpucc_host_device_lambda {};
template <class> struct __gpucc_typed_device_lambda {};
#define __nv_is_extended_device_lambda_closure_type(...)                       \
  __is_final(::__gpucc_device_lambda<__VA_ARGS__>)
#define __nv_is_extended_host_device_lambda_closure_type(...)                  \
  __is_final(::__gpucc_host_device_lambda<__VA_ARGS__>)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)         \
  __is_final(::__gpucc_typed_device_lambda<__VA_ARGS__>)

// Arithmetic on a void pointer counts bytes.
__forceinline__ char *&__gpucc_bytes(void *&__pointer) {
  return (char *&)__pointer;
}
__forceinline__ const char *&__gpucc_bytes(const void *&__pointer) {
  return (const char *&)__pointer;
}
__forceinline__ char *__gpucc_bytes(void *const &__pointer) {
  return (char *)__pointer;
}
__forceinline__ const char *__gpucc_bytes(const void *const &__pointer) {
  return (const char *)__pointer;
}

// A variable-length array with an initializer is declared without it, and then
// goes through these.
template <class _Element>
inline void __gpucc_clear_array(_Element *__array, __SIZE_TYPE__ __bytes) {
  if (__is_trivially_constructible(_Element))
    __builtin_memset((void *)__array, 0, __bytes);
}
template <class _Element>
inline void __gpucc_assign(_Element &__to, _Element &__from) {
  __to = static_cast<_Element &&>(__from);
}
template <class _Element, __SIZE_TYPE__ _Count>
inline void __gpucc_fill_array(_Element *__array, __SIZE_TYPE__ __bytes,
                               _Element (&__first)[_Count]);
template <class _Element, __SIZE_TYPE__ _Count>
inline void __gpucc_assign(_Element (&__to)[_Count],
                           _Element (&__from)[_Count]) {
  ::__gpucc_fill_array(__to, sizeof __to, __from);
}
template <class _Element, __SIZE_TYPE__ _Count>
inline void __gpucc_fill_array(_Element *__array, __SIZE_TYPE__ __bytes,
                               _Element (&__first)[_Count]) {
  for (__SIZE_TYPE__ __i = 0; __i < _Count && __i < __bytes / sizeof(_Element);
       ++__i)
    ::__gpucc_assign(__array[__i], __first[__i]);
}

#endif
