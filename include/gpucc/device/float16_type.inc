// A 16-bit floating-point type, its pair and their conversions. cuda_fp16.h and
// cuda_bf16.h each include this once, with these macros defined:
//
//   __GPUCC_ONE, __GPUCC_TWO  the type and its pair
//   __GPUCC_FORMAT            its format, from small_float.h
//   __GPUCC_NAME(a, b)        a, the type's part of function names, then b
//   __GPUCC_LIBRARY(a, b)     the same for the device library's symbols
//   __GPUCC_CONVERTS          whether it converts implicitly
#pragma GCC system_header

#define __GPUCC_BOTH_SIDES static __GPUCC_HOST_DEVICE_INLINE
#define __GPUCC_RAW __GPUCC_PASTE(__GPUCC_ONE, _raw)
#define __GPUCC_RAW2 __GPUCC_PASTE(__GPUCC_TWO, _raw)

#ifdef __GPUCC_TRANSLATING
extern "C" {
__host__ __device__ float __GPUCC_LIBRARY(__cvt_, _to_f32)(unsigned short);
__host__ __device__ unsigned short __GPUCC_LIBRARY(__cvt_f32_to_, _rn)(float);
}
#endif

struct __align__(2) __GPUCC_ONE {
protected:
  unsigned short __x;

public:
  __GPUCC_ONE() = default;
  __GPUCC_HOST_DEVICE_INLINE constexpr __GPUCC_ONE(const __GPUCC_RAW &__raw)
      : __x(__raw.x) {}
  __GPUCC_HOST_DEVICE_INLINE __GPUCC_ONE &operator=(const __GPUCC_RAW &__raw) {
    __x = __raw.x;
    return *this;
  }
  __GPUCC_HOST_DEVICE_INLINE volatile __GPUCC_ONE &
  operator=(const __GPUCC_RAW &__raw) volatile {
    __x = __raw.x;
    return *this;
  }
  __GPUCC_HOST_DEVICE_INLINE volatile __GPUCC_ONE &
  operator=(const volatile __GPUCC_RAW &__raw) volatile {
    __x = __raw.x;
    return *this;
  }
  __GPUCC_HOST_DEVICE_INLINE operator __GPUCC_RAW() const { return {__x}; }
  __GPUCC_HOST_DEVICE_INLINE operator __GPUCC_RAW() const volatile {
    return {__x};
  }

  __GPUCC_HOST_DEVICE_INLINE unsigned short __bits() const { return __x; }
  __GPUCC_HOST_DEVICE_INLINE float __value() const {
    return __GPUCC_BY_SIDE(__GPUCC_LIBRARY(__cvt_, _to_f32)(__x),
                           __GPUCC_FORMAT::__to_float(__x));
  }
  __GPUCC_BOTH_SIDES __GPUCC_ONE __from_bits(unsigned short __bits) {
    return __GPUCC_RAW{__bits};
  }
  __GPUCC_BOTH_SIDES __GPUCC_ONE __nearest(float __f) {
    return __from_bits(__GPUCC_BY_SIDE(__GPUCC_LIBRARY(__cvt_f32_to_, _rn)(__f),
                                       __GPUCC_FORMAT::__from_float(__f)));
  }
  template <class _Tp>
  __GPUCC_BOTH_SIDES __GPUCC_ONE
  __rounded(_Tp __number, __gpucc::__rounding __mode = __gpucc::__rn) {
    if (sizeof __number > sizeof(float) && __number != __number)
      return __from_bits(__GPUCC_FORMAT::__nan_for(__number));
    if (__mode == __gpucc::__rn)
      return __nearest(__gpucc::__to_odd_float(__number));
    return __from_bits(
        __GPUCC_FORMAT::__encode(__gpucc::__to_odd_float(__number), __mode));
  }

#if __GPUCC_CONVERTS
#define __GPUCC_FROM(T)                                                        \
  __GPUCC_HOST_DEVICE_INLINE __GPUCC_ONE(T __number)                           \
      : __x(__rounded(__number).__x) {}                                        \
  __GPUCC_HOST_DEVICE_INLINE __GPUCC_ONE &operator=(T __number) {              \
    return *this = __rounded(__number);                                        \
  }
#define __GPUCC_TO(T)                                                          \
  __GPUCC_HOST_DEVICE_INLINE operator T() const {                              \
    return __gpucc::__to_integer<T>(__value(), __gpucc::__rz);                 \
  }
#define __GPUCC_EITHER_SIGN(define, T) define(signed T) define(unsigned T)
  __GPUCC_FROM(float)
  __GPUCC_FROM(double)
  __GPUCC_EITHER_SIGN(__GPUCC_FROM, short)
  __GPUCC_EITHER_SIGN(__GPUCC_FROM, int)
  __GPUCC_EITHER_SIGN(__GPUCC_FROM, long)
  __GPUCC_EITHER_SIGN(__GPUCC_FROM, long long)
  __GPUCC_TO(char)
  __GPUCC_EITHER_SIGN(__GPUCC_TO, char)
  __GPUCC_EITHER_SIGN(__GPUCC_TO, short)
  __GPUCC_EITHER_SIGN(__GPUCC_TO, int)
  __GPUCC_EITHER_SIGN(__GPUCC_TO, long)
  __GPUCC_EITHER_SIGN(__GPUCC_TO, long long)
#undef __GPUCC_EITHER_SIGN
#undef __GPUCC_TO
#undef __GPUCC_FROM
  __GPUCC_HOST_DEVICE_INLINE operator float() const { return __value(); }
  __GPUCC_HOST_DEVICE_INLINE constexpr operator bool() const {
    return (__x & 0x7fff) != 0;
  }
  /// From the other 16-bit type.
  template <class _Other, int = _Other::__is_float16>
  __GPUCC_HOST_DEVICE_INLINE explicit __GPUCC_ONE(const _Other &__other)
      : __x(__nearest(__other.__value()).__x) {}
#endif
  enum { __is_float16 };
};

struct __align__(4) __GPUCC_TWO {
  __GPUCC_ONE x, y;

  __GPUCC_TWO() = default;
  __GPUCC_HOST_DEVICE_INLINE constexpr __GPUCC_TWO(const __GPUCC_ONE &__low,
                                                   const __GPUCC_ONE &__high)
      : x(__low), y(__high) {}
  __GPUCC_HOST_DEVICE_INLINE __GPUCC_TWO(const __GPUCC_RAW2 &__raw)
      : x(__GPUCC_RAW{__raw.x}), y(__GPUCC_RAW{__raw.y}) {}
  __GPUCC_HOST_DEVICE_INLINE operator __GPUCC_RAW2() const {
    return {x.__bits(), y.__bits()};
  }

  __GPUCC_HOST_DEVICE_INLINE unsigned __bits() const {
    return __gpucc::__bit_cast<unsigned>(*this);
  }
  __GPUCC_BOTH_SIDES __GPUCC_TWO __from_bits(unsigned __bits) {
    return __gpucc::__bit_cast<__GPUCC_TWO>(__bits);
  }
};

// Defines a function of one expression; the name is given around the type's.
#define __GPUCC_DEFINE(Result, prefix, suffix, parameters, ...)                \
  __GPUCC_BOTH_SIDES Result __GPUCC_NAME(prefix, suffix) parameters {          \
    return __VA_ARGS__;                                                        \
  }

#define __GPUCC_IN_EACH_MODE(define, ...)                                      \
  define(_rn, __VA_ARGS__) define(_rz, __VA_ARGS__) define(_ru, __VA_ARGS__)   \
      define(_rd, __VA_ARGS__)
#define __GPUCC_ROUND_FROM(mode, T, prefix)                                    \
  __GPUCC_DEFINE(__GPUCC_ONE, prefix, mode, (T __number),                      \
                 __GPUCC_ONE::__rounded(__number, __gpucc::_##mode))
#define __GPUCC_ROUND_TO(mode, T, suffix)                                      \
  __GPUCC_DEFINE(T, __, suffix##mode, (__GPUCC_ONE __a),                       \
                 __gpucc::__to_integer<T>(__a.__value(), __gpucc::_##mode))
// Pasted at once, since programs define macros named uint or ll.
#define __GPUCC_INTEGER_CONVERSIONS(T, name)                                   \
  __GPUCC_IN_EACH_MODE(__GPUCC_ROUND_FROM, T, __##name##2)                     \
  __GPUCC_IN_EACH_MODE(__GPUCC_ROUND_TO, T, 2##name)
__GPUCC_IN_EACH_MODE(__GPUCC_ROUND_FROM, float, __float2)
__GPUCC_INTEGER_CONVERSIONS(short, short)
__GPUCC_INTEGER_CONVERSIONS(unsigned short, ushort)
__GPUCC_INTEGER_CONVERSIONS(int, int)
__GPUCC_INTEGER_CONVERSIONS(unsigned, uint)
__GPUCC_INTEGER_CONVERSIONS(long long, ll)
__GPUCC_INTEGER_CONVERSIONS(unsigned long long, ull)
__GPUCC_ROUND_TO(_rz, signed char, 2char)
__GPUCC_ROUND_TO(_rz, unsigned char, 2uchar)
#undef __GPUCC_INTEGER_CONVERSIONS
#undef __GPUCC_ROUND_TO
#undef __GPUCC_ROUND_FROM
#undef __GPUCC_IN_EACH_MODE

// clang-format off
__GPUCC_DEFINE(__GPUCC_ONE, __float2, , (float __f), __GPUCC_ONE::__nearest(__f))
__GPUCC_DEFINE(__GPUCC_ONE, __double2, , (double __d), __GPUCC_ONE::__rounded(__d))
__GPUCC_DEFINE(float, __, 2float, (__GPUCC_ONE __a), __a.__value())
__GPUCC_DEFINE(short, __, _as_short, (__GPUCC_ONE __a), (short)__a.__bits())
__GPUCC_DEFINE(unsigned short, __, _as_ushort, (__GPUCC_ONE __a), __a.__bits())
__GPUCC_DEFINE(__GPUCC_ONE, __short_as_, , (short __n), __GPUCC_ONE::__from_bits(__n))
__GPUCC_DEFINE(__GPUCC_ONE, __ushort_as_, , (unsigned short __n), __GPUCC_ONE::__from_bits(__n))

__GPUCC_DEFINE(__GPUCC_TWO, make_, 2, (__GPUCC_ONE __a, __GPUCC_ONE __b), {__a, __b})
__GPUCC_DEFINE(__GPUCC_TWO, __halves2, 2, (__GPUCC_ONE __a, __GPUCC_ONE __b), {__a, __b})
__GPUCC_DEFINE(__GPUCC_TWO, __, __GPUCC_NAME(2, 2), (__GPUCC_ONE __a), {__a, __a})
__GPUCC_DEFINE(__GPUCC_TWO, __floats2, 2_rn, (float __a, float __b),
               {__GPUCC_ONE::__nearest(__a), __GPUCC_ONE::__nearest(__b)})
__GPUCC_DEFINE(__GPUCC_TWO, __float2, 2_rn, (float __f), __GPUCC_NAME(__floats2, 2_rn)(__f, __f))
__GPUCC_DEFINE(__GPUCC_TWO, __float22, 2_rn, (float2 __f), __GPUCC_NAME(__floats2, 2_rn)(__f.x, __f.y))
__GPUCC_DEFINE(float2, __, 22float2, (__GPUCC_TWO __a), {__a.x.__value(), __a.y.__value()})
__GPUCC_DEFINE(__GPUCC_ONE, __low2, , (__GPUCC_TWO __a), __a.x)
__GPUCC_DEFINE(__GPUCC_ONE, __high2, , (__GPUCC_TWO __a), __a.y)
__GPUCC_DEFINE(__GPUCC_TWO, __low2, 2, (__GPUCC_TWO __a), {__a.x, __a.x})
__GPUCC_DEFINE(__GPUCC_TWO, __high2, 2, (__GPUCC_TWO __a), {__a.y, __a.y})
__GPUCC_DEFINE(__GPUCC_TWO, __lows2, 2, (__GPUCC_TWO __a, __GPUCC_TWO __b), {__a.x, __b.x})
__GPUCC_DEFINE(__GPUCC_TWO, __highs2, 2, (__GPUCC_TWO __a, __GPUCC_TWO __b), {__a.y, __b.y})
// clang-format on
#undef __GPUCC_DEFINE

__GPUCC_BOTH_SIDES float __low2float(__GPUCC_TWO __a) {
  return __a.x.__value();
}
__GPUCC_BOTH_SIDES float __high2float(__GPUCC_TWO __a) {
  return __a.y.__value();
}
__GPUCC_BOTH_SIDES __GPUCC_TWO __lowhigh2highlow(__GPUCC_TWO __a) {
  return {__a.y, __a.x};
}

#include "float16_functions.inc"

#undef __GPUCC_RAW2
#undef __GPUCC_RAW
#undef __GPUCC_BOTH_SIDES
#undef __GPUCC_ONE
#undef __GPUCC_TWO
#undef __GPUCC_FORMAT
#undef __GPUCC_NAME
#undef __GPUCC_LIBRARY
#undef __GPUCC_CONVERTS
#undef __GPUCC_HAS_OPERATORS
#undef __GPUCC_PAIR_HAS_OPERATORS
