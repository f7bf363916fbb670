// Rounding to floating-point formats narrower than float, on their bits. Any
// C++ compiler can use this, with nothing to link.
#ifndef GPUCC_DEVICE_SMALL_FLOAT_H
#define GPUCC_DEVICE_SMALL_FLOAT_H

#pragma GCC system_header

#include "attributes.h"

#if defined(__CUDACC__) || defined(__MACACC__)
#include "all.h"
#define __GPUCC_TRANSLATING
#define __GPUCC_BY_SIDE(device, host) (__gpucc_on_device() ? (device) : (host))
#else
#define __GPUCC_BY_SIDE(device, host) (host)
#endif

#define __GPUCC_PASTE(a, b) __GPUCC_PASTE_EXPANDED(a, b)
#define __GPUCC_PASTE_EXPANDED(a, b) a##b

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
    __nan = __sign - 1,
    __one = __bias << _FractionBits
  };

  /// The GPU has one NaN for each format, but from a double it makes the
  /// ordinary quiet NaN of those that have the exponent of a half.
  template <class _Tp>
  static __GPUCC_HOST_DEVICE_INLINE unsigned __nan_for(_Tp) {
    return sizeof(_Tp) == sizeof(double) && _ExponentBits == 5
               ? __infinity | 1 << (_FractionBits - 1)
               : __nan;
  }

  /// The bits of |x| rounded, as if the exponent field were wide enough.
  static __GPUCC_HOST_DEVICE_INLINE _Wide __round_magnitude(double __x,
                                                            bool __nearest,
                                                            bool __upward) {
    const _Wide __bits = __bit_cast<_Wide>(__x) << 1 >> 1;
    const long long __above_subnormal = (__bits >> 52) - (1024 - __bias);
    const long long __excess = __above_subnormal < 0 ? 0 : __above_subnormal;
    const long long __dropped =
        52 - _FractionBits + __excess - __above_subnormal;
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

// A float that rounds to any small format as the number itself would.
__GPUCC_HOST_DEVICE_INLINE float __to_odd_float(float __x) { return __x; }
__GPUCC_HOST_DEVICE_INLINE float __to_odd_float(double __x) {
  const float __nearest = __x;
  const bool __too_large = __builtin_fabs(__nearest) > __builtin_fabs(__x);
  return __bit_cast<float>((__bit_cast<unsigned>(__nearest) - __too_large) |
                           (__nearest != __x));
}
template <class _Integer>
__GPUCC_HOST_DEVICE_INLINE float __to_odd_float(_Integer __n) {
  if (sizeof __n < sizeof(float))
    return __n;
  // The lowest bits of a large number only matter as one sticky bit.
  const _Integer __sticky = sizeof __n > 4 ? 0x800 : 0x100;
  const bool __is_large =
      __builtin_fabsf((float)__n) >= (sizeof __n > 4 ? 1e15f : 16777216);
  const _Integer __dropped = __is_large ? __n & (__sticky - 1) : 0;
  const _Integer __shortened = (__n - __dropped) | (__dropped ? __sticky : 0);
  return sizeof __n > 4 ? __to_odd_float((double)__shortened)
                        : (float)__shortened;
}

/// Clamps to the range of the integer type, as the GPU does.
template <class _Integer>
__GPUCC_HOST_DEVICE_INLINE _Integer __to_integer(float __x, __rounding __mode) {
  const _Integer __top_bit = (_Integer)(1ULL << (8 * sizeof(_Integer) - 1));
  const _Integer __lowest = __top_bit < 0 ? __top_bit : 0,
                 __highest = ~__lowest;
  if (__x != __x)
    return sizeof(_Integer) == 8 ? __top_bit : 0;
  if (__mode != __rz)
    __x = __mode == __rn   ? __builtin_rintf(__x)
          : __mode == __ru ? __builtin_ceilf(__x)
                           : __builtin_floorf(__x);
  if (__x >= (float)__highest)
    return __highest;
  return __x <= (float)__lowest ? __lowest : (_Integer)__x;
}

/// Clamps to [0, 1]; a NaN gives zero.
__GPUCC_HOST_DEVICE_INLINE float __saturate(float __x) {
  return __x > 0 ? (__x < 1 ? __x : 1) : 0;
}

/// For 16 bits. Prefers a number to a NaN, and orders -0 below +0.
template <class _Format>
__GPUCC_HOST_DEVICE_INLINE unsigned short __extremum(short __a, short __b,
                                                     bool __is_max) {
  const bool __a_is_nan = short(__a & 0x7fff) > short(_Format::__infinity),
             __b_is_nan = short(__b & 0x7fff) > short(_Format::__infinity);
  const bool __a_is_less = (__a < __b) != (short(__a & __b) < 0);
  const short __of_numbers = __a_is_less == __is_max ? __b : __a;
  return __b_is_nan   ? (__a_is_nan ? short(_Format::__nan) : __a)
         : __a_is_nan ? __b
                      : __of_numbers;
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

/// _Overflow follows the largest finite number.
template <int _ExponentBits, unsigned _Overflow>
struct __fp8 : __small_float<_ExponentBits, 7 - _ExponentBits> {
  enum { __stride = 8 };
  template <class _Real>
  static __GPUCC_HOST_DEVICE_INLINE unsigned
  __from_float(_Real __x, bool __clamps = true) {
    const unsigned __bits = __fp8::__round_magnitude(__x, true, false),
                   __limit = _Overflow - __clamps;
    return __x != __x
               ? __fp8::__nan_for(__x)
               : __fp8::__sign_of(__x) | (__bits < __limit ? __bits : __limit);
  }
};

/// Has no infinity, and so uses the largest exponent for numbers too.
struct __e4m3 : __fp8<4, 0x7f> {
  static __GPUCC_HOST_DEVICE_INLINE float __to_float(unsigned __bits) {
    return (__bits & __nan) == __nan ? __bit_cast<float>(0x7fffffff)
                                     : __decode_finite(__bits);
  }
};

/// The upper byte of a half.
struct __e5m2 : __fp8<5, 0x7c> {
  static __GPUCC_HOST_DEVICE_INLINE float __to_float(unsigned __bits) {
    return __binary16::__to_float((__bits & 0xff) << 8);
  }
};

} // namespace __gpucc

#endif
