// Rounding to floating-point formats narrower than float, on their bits. Any
// C++ compiler can use this, with nothing to link.
#ifndef GPUCC_DEVICE_SMALL_FLOAT_H
#define GPUCC_DEVICE_SMALL_FLOAT_H

#pragma GCC system_header

#include "attributes.h"

namespace __gpucc {

enum __rounding { __rn, __rz, __ru, __rd };

template <class _To, class _From>
__GPUCC_HOST_DEVICE_INLINE _To __bit_cast(_From __from) {
  _To __to;
  __builtin_memcpy((void *)&__to, &__from, sizeof __to);
  return __to;
}

template <int _ExponentBits, int _FractionBits> struct __small_float {
  typedef unsigned long long _Wide;
  enum {
    __bias = (1 << (_ExponentBits - 1)) - 1,
    __sign = 1 << (_ExponentBits + _FractionBits),
    __infinity = __sign - (1 << _FractionBits),
    __nan = __sign - 1
  };

  /// The bits of |x| rounded, as if the exponent field were wide enough.
  static __GPUCC_HOST_DEVICE_INLINE _Wide __round_magnitude(double __x,
                                                            bool __nearest,
                                                            bool __upward) {
    const _Wide __bits = __bit_cast<_Wide>(__x) << 1 >> 1;
    const long long __above_subnormal = (__bits >> 52) - (1024 - __bias);
    const long long __excess = __above_subnormal < 0 ? 0 : __above_subnormal;
    const long long __dropped = 52 - _FractionBits + __excess - __above_subnormal;
    const _Wide __shift = __dropped < 60 ? __dropped : 60;
    const _Wide __digits = __bits << 12 >> 12 | (_Wide)(__bits != 0) << 52;
    const _Wide __almost_one = ((_Wide)1 << __shift) - 1;
    const _Wide __increment =
        __nearest ? (__almost_one >> 1) + (__digits >> __shift & 1)
                  : (__upward ? __almost_one : 0);
    return ((__digits + __increment) >> __shift) + (__excess << _FractionBits);
  }

  static __GPUCC_HOST_DEVICE_INLINE unsigned __sign_of(double __x) {
    return (__bit_cast<_Wide>(__x) >> 63) * __sign;
  }

  static __GPUCC_HOST_DEVICE_INLINE unsigned __encode(double __x,
                                                      __rounding __mode) {
    const bool __upward = __mode == (__x < 0 ? __rd : __ru);
    const bool __may_overflow =
        __mode == __rn || __upward || __builtin_fabs(__x) == __builtin_inf();
    const _Wide __largest = __infinity - !__may_overflow;
    const _Wide __bits = __round_magnitude(__x, __mode == __rn, __upward);
    return __x != __x
               ? (unsigned)__nan
               : __sign_of(__x) | (__bits < __largest ? __bits : __largest);
  }

  /// Takes the largest exponent for an ordinary one.
  static __GPUCC_HOST_DEVICE_INLINE float __decode_finite(unsigned __bits) {
    const unsigned __field = (__bits & __nan) >> _FractionBits;
    const unsigned __excess = __field - (__field != 0);
    const int __digits = (__bits & __nan) - (__excess << _FractionBits);
    const float __unit =
        __bit_cast<float>((__excess + 128 - __bias - _FractionBits) << 23);
    return __bits & __sign ? -(__digits * __unit) : __digits * __unit;
  }
};

/// Keeps in the last bit whether __nearest was inexact, so that a second
/// rounding to fewer bits gives the same as one direct rounding.
__GPUCC_HOST_DEVICE_INLINE float __round_to_odd(float __nearest,
                                                float __error) {
  const float __shortfall = __nearest < 0 ? -__error : __error;
  const unsigned __truncated =
      __bit_cast<unsigned>(__nearest) - (__shortfall < 0);
  return __bit_cast<float>(__truncated | (__builtin_fabsf(__error) > 0));
}

/// For operands of at most 12 significant bits, whose product is exact.
__GPUCC_HOST_DEVICE_INLINE float __fma_to_odd(float __a, float __b, float __c) {
  const float __product = __a * __b, __sum = __builtin_fmaf(__a, __b, __c);
  const float __from_c = __sum - __product;
  return __round_to_odd(__sum,
                        (__product - (__sum - __from_c)) + (__c - __from_c));
}

/// A double that rounds to any small format as the integer itself would.
__GPUCC_HOST_DEVICE_INLINE double __to_odd(unsigned long long __n) {
  const unsigned long long __dropped = __n >> 53 ? __n & 0x7ff : 0;
  return (__n - __dropped) | (__dropped ? 0x800 : 0);
}
__GPUCC_HOST_DEVICE_INLINE double __to_odd(long long __n) {
  return __n < 0 ? -__to_odd(-(unsigned long long)__n)
                 : __to_odd((unsigned long long)__n);
}

struct __binary16 : __small_float<5, 10> {
  static __GPUCC_HOST_DEVICE_INLINE unsigned __from_float(float __x) {
    return __encode(__x, __rn);
  }
  static __GPUCC_HOST_DEVICE_INLINE float __to_float(unsigned __bits) {
    if ((__bits & __nan) > __infinity)
      return __bit_cast<float>(0x7fffffff);
    const float __value = __decode_finite(__bits);
    return (__bits & __nan) == __infinity ? __value * __builtin_inff()
                                          : __value;
  }
};

struct __brain16 : __small_float<8, 7> {
  static __GPUCC_HOST_DEVICE_INLINE unsigned __from_float(float __x) {
    const unsigned __bits = __bit_cast<unsigned>(__x);
    return __x != __x ? (unsigned)__nan
                      : (__bits + 0x7fff + (__bits >> 16 & 1)) >> 16;
  }
  static __GPUCC_HOST_DEVICE_INLINE float __to_float(unsigned __bits) {
    return __bit_cast<float>(__bits << 16);
  }
};

/// Has no infinity, and so uses the largest exponent for numbers too.
struct __e4m3 : __small_float<4, 3> {
  enum { __largest = __nan - 1, __overflow = __nan };
  static __GPUCC_HOST_DEVICE_INLINE float __to_float(unsigned __bits) {
    return (__bits & __nan) == __nan ? __bit_cast<float>(0x7fffffff)
                                     : __decode_finite(__bits);
  }
};

/// The upper byte of a half.
struct __e5m2 : __small_float<5, 2> {
  enum { __largest = __infinity - 1, __overflow = __infinity };
  static __GPUCC_HOST_DEVICE_INLINE float __to_float(unsigned __bits) {
    return __binary16::__to_float((__bits & 0xff) << 8);
  }
};

template <class _Format>
__GPUCC_HOST_DEVICE_INLINE unsigned __to_fp8(double __x, bool __saturate) {
  const unsigned long long __bits = _Format::__round_magnitude(__x, true, false);
  const unsigned __limit = __saturate ? _Format::__largest : _Format::__overflow;
  return __x != __x
             ? (unsigned)_Format::__nan
             : _Format::__sign_of(__x) | (__bits < __limit ? __bits : __limit);
}

} // namespace __gpucc

#endif
