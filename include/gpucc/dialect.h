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

#define __CUDA_ARCH_HAS_FEATURE__(feature) __CUDA_ARCH_FEAT_##feature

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

// A repair edits the text of a template, and so all its instances. It writes
// `(Tag(), operand)`, where the comma is overloaded for the types that need the
// repair. For any other type it is the built-in one, which changes nothing.
#define __GPUCC_REPAIR __host__ __device__ __forceinline__

// Arithmetic on a void pointer counts bytes.
struct __gpucc_void_operand {};
template <class _Reference, class _Pointer> struct __gpucc_byte_pointer {
  _Reference __pointer;

  __GPUCC_REPAIR _Pointer operator+(long __count) const {
    return (char *)__pointer + __count;
  }
  friend __GPUCC_REPAIR _Pointer operator+(long __count,
                                           __gpucc_byte_pointer __bytes) {
    return __bytes + __count;
  }
  __GPUCC_REPAIR _Pointer operator-(long __count) const {
    return (char *)__pointer - __count;
  }
  template <class... _Other>
  __GPUCC_REPAIR long operator-(__gpucc_byte_pointer<_Other...> __from) const {
    return (char *)__pointer - (char *)__from.__pointer;
  }
  __GPUCC_REPAIR _Reference operator+=(long __count) const {
    return __pointer = *this + __count;
  }
  __GPUCC_REPAIR _Reference operator-=(long __count) const {
    return __pointer = *this - __count;
  }
  __GPUCC_REPAIR _Reference operator++() const { return *this += 1; }
  __GPUCC_REPAIR _Reference operator--() const { return *this -= 1; }
  __GPUCC_REPAIR _Pointer operator++(int) const { return (char *)++*this - 1; }
  __GPUCC_REPAIR _Pointer operator--(int) const { return (char *)--*this + 1; }
};
template <class> struct __gpucc_if_void;
template <> struct __gpucc_if_void<const volatile void> {
  typedef void __type;
};
template <class _Void,
          class = typename __gpucc_if_void<const volatile _Void>::__type>
_Void *__gpucc_void_pointer(_Void *);
template <class _Operand>
__GPUCC_REPAIR auto operator,(__gpucc_void_operand, _Operand &&__pointer)
    -> __gpucc_byte_pointer<_Operand &&,
                            decltype(::__gpucc_void_pointer(__pointer))> {
  return {static_cast<_Operand &&>(__pointer)};
}

// A pointer that is cast to _Integer, or compared with zero.
template <class _Integer, bool = __is_integral(_Integer)>
struct __gpucc_address_operand {};
template <class _Integer, class _Pointee>
__GPUCC_REPAIR _Integer operator,(__gpucc_address_operand<_Integer, true>,
                                  _Pointee *__pointer) {
  return (_Integer)(unsigned long)__pointer;
}
#undef __GPUCC_REPAIR

// Stands for an object that a constant expression names only to reach a static
// member. Unlike a parameter or `this`, it has a constant address.
template <class _Object> struct __gpucc_unknown {
  static __remove_reference_t(_Object) __object;
};

// A variable-length array with an initializer is declared without it, and then
// goes through these.
template <class _Element>
inline auto __gpucc_assign(_Element &__to, _Element &__from, int)
    -> decltype((void)(__to = static_cast<_Element &&>(__from))) {
  __to = static_cast<_Element &&>(__from);
}
template <class _Element>
inline void __gpucc_assign(_Element &__to, _Element &__from, long) {
  static_assert(__is_trivially_destructible(_Element),
                "cannot initialize a variable-length array of this type");
  __builtin_memcpy((void *)&__to, (void *)&__from, sizeof __to);
}
template <class _Element, __SIZE_TYPE__ _Count>
inline void __gpucc_fill_array(_Element *__array, __SIZE_TYPE__ __bytes,
                               _Element (&__first)[_Count]);
template <class _Element, __SIZE_TYPE__ _Count>
inline void __gpucc_assign(_Element (&__to)[_Count], _Element (&__from)[_Count],
                           int) {
  ::__gpucc_fill_array(__to, sizeof __to, __from);
}
template <class _Element, __SIZE_TYPE__ _Count>
inline void __gpucc_fill_array(_Element *__array, __SIZE_TYPE__ __bytes,
                               _Element (&__first)[_Count]) {
  for (__SIZE_TYPE__ __i = 0; __i < _Count && __i < __bytes / sizeof(_Element);
       ++__i)
    ::__gpucc_assign(__array[__i], __first[__i], 0);
}
// The constructor of an aggregate leaves unset what an initializer would zero.
template <class _Element, bool = __is_aggregate(_Element) &&
                                 !__is_trivially_constructible(_Element)>
struct __gpucc_element {
  static void __clear(_Element &__element) {
    if (__is_trivially_constructible(_Element))
      __builtin_memset((void *)&__element, 0, sizeof __element);
  }
};
template <class _Element> struct __gpucc_element<_Element, true> {
  static void __clear(_Element &__element) {
    _Element __empty{};
    ::__gpucc_assign(__element, __empty, 0);
  }
};
template <class _Element>
inline void __gpucc_clear_array(_Element *__array, __SIZE_TYPE__ __bytes) {
  for (__SIZE_TYPE__ __i = 0; __i < __bytes / sizeof(_Element); ++__i)
    __gpucc_element<_Element>::__clear(__array[__i]);
}

#endif
