// Atomic functions. Like CUDA's they are relaxed: they order nothing else.
#ifndef GPUCC_DEVICE_ATOMICS_H
#define GPUCC_DEVICE_ATOMICS_H

#pragma GCC system_header

#include "../../vector_types.h"
#include "../primitives.h"
#include "attributes.h"

// Every scope gets the widest one's guarantee.
#define __GPUCC_IN_ALL_SCOPES(define, name, ...)                               \
  define(name, __VA_ARGS__) define(name##_block, __VA_ARGS__)                  \
      define(name##_system, __VA_ARGS__)

#define __GPUCC_UPDATE(name, T, builtin)                                       \
  __GPUCC_DEVICE_INLINE T name(T *__address, T __value) {                      \
    return builtin(__address, __value, __ATOMIC_RELAXED);                      \
  }
#define __GPUCC_REPLACEABLE_UPDATE(...)                                        \
  __GPUCC_REPLACEABLE __GPUCC_UPDATE(__VA_ARGS__)
#define __GPUCC_EXCHANGE(name, T)                                              \
  __GPUCC_DEVICE_INLINE T name(T *__address, T __value) {                      \
    T __old;                                                                   \
    __atomic_exchange(__address, &__value, &__old, __ATOMIC_RELAXED);          \
    return __old;                                                              \
  }
#define __GPUCC_COMPARE_AND_SWAP(name, T)                                      \
  __GPUCC_DEVICE_INLINE T name(T *__address, T __expected, T __value) {        \
    __atomic_compare_exchange_n(__address, &__expected, __value, false,        \
                                __ATOMIC_RELAXED, __ATOMIC_RELAXED);           \
    return __expected;                                                         \
  }

#define __GPUCC_ATOMIC(name, T, operation)                                     \
  __GPUCC_IN_ALL_SCOPES(__GPUCC_UPDATE, name, T, __atomic_fetch_##operation)
#define __GPUCC_BITWISE_AND_ORDER_ATOMICS(T)                                   \
  __GPUCC_ATOMIC(atomicMin, T, min)                                            \
  __GPUCC_ATOMIC(atomicMax, T, max)                                            \
  __GPUCC_ATOMIC(atomicAnd, T, and)                                            \
  __GPUCC_ATOMIC(atomicOr, T, or)                                              \
  __GPUCC_ATOMIC(atomicXor, T, xor)
#define __GPUCC_INTEGER_ATOMICS(T)                                             \
  __GPUCC_BITWISE_AND_ORDER_ATOMICS(T)                                         \
  __GPUCC_ATOMIC(atomicAdd, T, add)                                            \
  __GPUCC_IN_ALL_SCOPES(__GPUCC_EXCHANGE, atomicExch, T)                       \
  __GPUCC_IN_ALL_SCOPES(__GPUCC_COMPARE_AND_SWAP, atomicCAS, T)

// Exactly CUDA's overloads: programs define the missing ones themselves.
__GPUCC_INTEGER_ATOMICS(int)
__GPUCC_INTEGER_ATOMICS(unsigned)
__GPUCC_INTEGER_ATOMICS(unsigned long long)
__GPUCC_BITWISE_AND_ORDER_ATOMICS(long long)
__GPUCC_ATOMIC(atomicSub, int, sub)
__GPUCC_ATOMIC(atomicSub, unsigned, sub)
__GPUCC_ATOMIC(atomicInc, unsigned, uinc)
__GPUCC_ATOMIC(atomicDec, unsigned, udec)
__GPUCC_ATOMIC(atomicAdd, float, add)
__GPUCC_IN_ALL_SCOPES(__GPUCC_EXCHANGE, atomicExch, float)
__GPUCC_COMPARE_AND_SWAP(atomicCAS, unsigned short)
__GPUCC_UPDATE(atomicAdd_block, double, __atomic_fetch_add)
__GPUCC_UPDATE(atomicAdd_system, double, __atomic_fetch_add)
__GPUCC_REPLACEABLE_UPDATE(atomicAdd, double, __atomic_fetch_add)

// Each element is a separate atomic operation.
#define __GPUCC_ADD(part) atomicAdd(&__address->part, __value.part)
#define __GPUCC_ADD_EACH(name, T, ...)                                         \
  __GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE T name(T *__address, T __value) {  \
    if ((size_t)__address % sizeof(T) != 0)                                    \
      __gpucc_service_misaligned_access();                                     \
    const T __old = {__VA_ARGS__};                                             \
    return __old;                                                              \
  }
__GPUCC_IN_ALL_SCOPES(__GPUCC_ADD_EACH, atomicAdd, float2, __GPUCC_ADD(x),
                      __GPUCC_ADD(y))
__GPUCC_IN_ALL_SCOPES(__GPUCC_ADD_EACH, atomicAdd, float4, __GPUCC_ADD(x),
                      __GPUCC_ADD(y), __GPUCC_ADD(z), __GPUCC_ADD(w))

namespace __gpucc {
template <class _Tp, bool = sizeof(_Tp) == 16 && __alignof__(_Tp) >= 16 &&
                            __is_trivially_copyable(_Tp)>
struct __if_wide {};
template <class _Tp> struct __if_wide<_Tp, true> {
  typedef _Tp __type;
};
} // namespace __gpucc

#define __GPUCC_WIDE_SWAPS(suffix)                                             \
  template <class _Tp>                                                         \
  __GPUCC_DEVICE_INLINE typename __gpucc::__if_wide<_Tp>::__type               \
  atomicExch##suffix(_Tp *__address, _Tp __value) {                            \
    return __builtin_bit_cast(                                                 \
        _Tp, __atomic_exchange_n((__int128 *)__address,                        \
                                 __builtin_bit_cast(__int128, __value),        \
                                 __ATOMIC_RELAXED));                           \
  }                                                                            \
  template <class _Tp>                                                         \
  __GPUCC_DEVICE_INLINE typename __gpucc::__if_wide<_Tp>::__type               \
  atomicCAS##suffix(_Tp *__address, _Tp __expected, _Tp __value) {             \
    return __builtin_bit_cast(                                                 \
        _Tp,                                                                   \
        __sync_val_compare_and_swap((__int128 *)__address,                     \
                                    __builtin_bit_cast(__int128, __expected),  \
                                    __builtin_bit_cast(__int128, __value)));   \
  }
__GPUCC_WIDE_SWAPS()
__GPUCC_WIDE_SWAPS(_block)
__GPUCC_WIDE_SWAPS(_system)

#undef __GPUCC_WIDE_SWAPS
#undef __GPUCC_ADD_EACH
#undef __GPUCC_ADD
#undef __GPUCC_INTEGER_ATOMICS
#undef __GPUCC_BITWISE_AND_ORDER_ATOMICS
#undef __GPUCC_ATOMIC
#undef __GPUCC_COMPARE_AND_SWAP
#undef __GPUCC_EXCHANGE
#undef __GPUCC_REPLACEABLE_UPDATE
#undef __GPUCC_UPDATE
#undef __GPUCC_IN_ALL_SCOPES

#endif
