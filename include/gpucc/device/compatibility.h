// Functions from CUDA's first releases that nvcc still declares.
#ifndef GPUCC_DEVICE_COMPATIBILITY_H
#define GPUCC_DEVICE_COMPATIBILITY_H

#pragma GCC system_header

#include "../../device_types.h"
#include "intrinsics.h"
#include "warp.h"

#define __GPUCC_BY_MODE(name, ...)                                             \
  (__mode == cudaRoundNearest  ? name##_rn(__VA_ARGS__)                        \
   : __mode == cudaRoundZero   ? name##_rz(__VA_ARGS__)                        \
   : __mode == cudaRoundPosInf ? name##_ru(__VA_ARGS__)                        \
                               : name##_rd(__VA_ARGS__))
#define __GPUCC_ARITHMETIC(name)                                               \
  __GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE double name(                       \
      double __a, double __b, cudaRoundMode __mode = cudaRoundNearest) {       \
    return __GPUCC_BY_MODE(__##name, __a, __b);                                \
  }
#define __GPUCC_CONVERSION(To, name, From, usual_mode, result)                 \
  __GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE To name(                           \
      From __a, cudaRoundMode __mode = usual_mode) {                           \
    return result;                                                             \
  }
#define __GPUCC_FROM_DOUBLE(To, name)                                          \
  __GPUCC_CONVERSION(To, name, double, cudaRoundZero,                          \
                     __GPUCC_BY_MODE(__##name, __a))
#define __GPUCC_TO_DOUBLE(name, From, result)                                  \
  __GPUCC_CONVERSION(double, name, From, cudaRoundNearest, result)

__GPUCC_ARITHMETIC(dadd)
__GPUCC_ARITHMETIC(dsub)
__GPUCC_ARITHMETIC(dmul)
__GPUCC_FROM_DOUBLE(int, double2int)
__GPUCC_FROM_DOUBLE(unsigned, double2uint)
__GPUCC_FROM_DOUBLE(long long, double2ll)
__GPUCC_FROM_DOUBLE(unsigned long long, double2ull)
__GPUCC_TO_DOUBLE(ll2double, long long, __GPUCC_BY_MODE(__ll2double, __a))
__GPUCC_TO_DOUBLE(ull2double, unsigned long long,
                  __GPUCC_BY_MODE(__ull2double, __a))
__GPUCC_TO_DOUBLE(int2double, int, __a)
__GPUCC_TO_DOUBLE(uint2double, unsigned, __a)
__GPUCC_TO_DOUBLE(float2double, float, __a)
__GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE double
fma(double __a, double __b, double __c, cudaRoundMode __mode) {
  return __GPUCC_BY_MODE(__fma, __a, __b, __c);
}
#undef __GPUCC_TO_DOUBLE
#undef __GPUCC_FROM_DOUBLE
#undef __GPUCC_CONVERSION
#undef __GPUCC_ARITHMETIC
#undef __GPUCC_BY_MODE

__GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE bool any(bool __predicate) {
  return __any(__predicate);
}
__GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE bool all(bool __predicate) {
  return __all(__predicate);
}
__GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE unsigned ballot(bool __predicate) {
  return __ballot(__predicate);
}

#endif
