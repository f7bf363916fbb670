// Arithmetic, comparisons and math of a 16-bit type and its pair; part of
// float16_type.inc. __GPUCC_HAS_OPERATORS and __GPUCC_PAIR_HAS_OPERATORS say
// whether the two get C++ operators.
#pragma GCC system_header

// Each defines a function for the type, and its twin for both halves of a pair.
#define __GPUCC_UNARY(sides, name, twin, ...)                                  \
  sides __GPUCC_ONE name(__GPUCC_ONE __a) { return __VA_ARGS__; }              \
  sides __GPUCC_TWO twin(__GPUCC_TWO __a) { return {name(__a.x), name(__a.y)}; }
#define __GPUCC_BINARY(name, twin, ...)                                        \
  __GPUCC_BOTH_SIDES __GPUCC_ONE name(__GPUCC_ONE __a, __GPUCC_ONE __b) {      \
    return __VA_ARGS__;                                                        \
  }                                                                            \
  __GPUCC_BOTH_SIDES __GPUCC_TWO twin(__GPUCC_TWO __a, __GPUCC_TWO __b) {      \
    return {name(__a.x, __b.x), name(__a.y, __b.y)};                           \
  }

// Float has so many more bits that rounding twice does no harm to these.
#define __GPUCC_IN_FLOAT(op)                                                   \
  __GPUCC_ONE::__nearest(__a.__value() op __b.__value())
#define __GPUCC_SATURATE(value)                                                \
  __GPUCC_ONE::__nearest(__gpucc::__saturate(value))

#ifdef __GPUCC_TRANSLATING
#define __GPUCC_DECLARE_FUSABLE(name)                                          \
  extern "C" __host__ __device__ unsigned short __GPUCC_LIBRARY(name, )(       \
      unsigned short, unsigned short);                                         \
  extern "C" __host__ __device__ unsigned __GPUCC_LIBRARY(name, x2)(unsigned,  \
                                                                    unsigned);
#else
#define __GPUCC_DECLARE_FUSABLE(name)
#endif

// On the device the plain forms are library calls, which the translator can
// fuse as the GPU's assembler does. The _rn forms never fuse.
#define __GPUCC_ARITHMETIC(name, op)                                           \
  __GPUCC_DECLARE_FUSABLE(__##name##_)                                         \
  __GPUCC_BINARY(__h##name##_rn, __h##name##2_rn, __GPUCC_IN_FLOAT(op))        \
  __GPUCC_BINARY(__h##name##_sat, __h##name##2_sat,                            \
                 __GPUCC_SATURATE(__a.__value() op __b.__value()))             \
  __GPUCC_FUSABLE(__GPUCC_ONE, __h##name, __GPUCC_LIBRARY(__##name##_, ))      \
  __GPUCC_FUSABLE(__GPUCC_TWO, __h##name##2, __GPUCC_LIBRARY(__##name##_, x2))
#define __GPUCC_FUSABLE(T, name, symbol)                                       \
  __GPUCC_BOTH_SIDES T name(T __a, T __b) {                                    \
    return __GPUCC_BY_SIDE(T::__from_bits(symbol(__a.__bits(), __b.__bits())), \
                           name##_rn(__a, __b));                               \
  }
__GPUCC_ARITHMETIC(add, +)
__GPUCC_ARITHMETIC(sub, -)
__GPUCC_ARITHMETIC(mul, *)
#undef __GPUCC_FUSABLE
#undef __GPUCC_ARITHMETIC
#undef __GPUCC_DECLARE_FUSABLE

__GPUCC_BINARY(__hdiv, __h2div, __GPUCC_IN_FLOAT(/))
__GPUCC_UNARY(__GPUCC_BOTH_SIDES, __hneg, __hneg2,
              __GPUCC_ONE::__nearest(-__a.__value()))
__GPUCC_UNARY(__GPUCC_BOTH_SIDES, __habs, __habs2,
              __GPUCC_ONE::__nearest(__builtin_fabsf(__a.__value())))

#define __GPUCC_EXTREMUM(name, is_max)                                         \
  __GPUCC_BINARY(name, name##2,                                                \
                 __GPUCC_ONE::__from_bits(__gpucc::__extremum<__GPUCC_FORMAT>(  \
                     __a.__bits(), __b.__bits(), is_max)))                   \
  __GPUCC_BINARY(name##_nan, name##2_nan,                                      \
                 __builtin_isunordered(__a.__value(), __b.__value())           \
                     ? __GPUCC_ONE::__from_bits(__GPUCC_FORMAT::__nan)         \
                     : name(__a, __b))
__GPUCC_EXTREMUM(__hmin, false)
__GPUCC_EXTREMUM(__hmax, true)
#undef __GPUCC_EXTREMUM

__GPUCC_BOTH_SIDES bool __hisnan(__GPUCC_ONE __a) {
  return (__a.__bits() & 0x7fff) > __GPUCC_FORMAT::__infinity;
}
__GPUCC_BOTH_SIDES __GPUCC_TWO __hisnan2(__GPUCC_TWO __a) {
  return __GPUCC_NAME(__floats2, 2_rn)(__hisnan(__a.x), __hisnan(__a.y));
}
__GPUCC_BOTH_SIDES int __hisinf(__GPUCC_ONE __a) {
  return (__a.__value() == __builtin_inff()) -
         (__a.__value() == -__builtin_inff());
}

#define __GPUCC_COMPARISON(name, condition)                                    \
  __GPUCC_BOTH_SIDES bool __h##name(__GPUCC_ONE __left, __GPUCC_ONE __right) { \
    const float __a = __left.__value(), __b = __right.__value();               \
    return condition;                                                          \
  }                                                                            \
  __GPUCC_BOTH_SIDES unsigned __h##name##2_mask(__GPUCC_TWO __a,               \
                                                __GPUCC_TWO __b) {             \
    return __h##name(__a.x, __b.x) * 0xffffu |                                 \
           __h##name(__a.y, __b.y) * 0xffff0000u;                              \
  }                                                                            \
  __GPUCC_BOTH_SIDES __GPUCC_TWO __h##name##2(__GPUCC_TWO __a,                 \
                                              __GPUCC_TWO __b) {               \
    return __GPUCC_TWO::__from_bits(__h##name##2_mask(__a, __b) &              \
                                    __GPUCC_FORMAT::__one * 0x10001u);         \
  }                                                                            \
  __GPUCC_BOTH_SIDES bool __hb##name##2(__GPUCC_TWO __a, __GPUCC_TWO __b) {    \
    return __h##name(__a.x, __b.x) & __h##name(__a.y, __b.y);                  \
  }
// A comparison, and the form of its opposite that is true of NaNs.
#define __GPUCC_COMPARISONS(name, opposite, condition)                         \
  __GPUCC_COMPARISON(name, condition)                                          \
  __GPUCC_COMPARISON(opposite##u, !(condition))
__GPUCC_COMPARISONS(eq, ne, __a == __b)
__GPUCC_COMPARISONS(ne, eq, __builtin_islessgreater(__a, __b))
__GPUCC_COMPARISONS(lt, ge, __a < __b)
__GPUCC_COMPARISONS(le, gt, __a <= __b)
__GPUCC_COMPARISONS(gt, le, __a > __b)
__GPUCC_COMPARISONS(ge, lt, __a >= __b)
#undef __GPUCC_COMPARISONS
#undef __GPUCC_COMPARISON

#define __GPUCC_ARITHMETIC_OPERATOR(T, op, function)                           \
  __GPUCC_BOTH_SIDES T operator op(const T &__a, const T &__b) {               \
    return function(__a, __b);                                                 \
  }                                                                            \
  __GPUCC_BOTH_SIDES T &operator op## = (T & __a, const T &__b) {              \
    return __a = function(__a, __b);                                           \
  }
#define __GPUCC_STEP_OPERATOR(T, op, ones)                                     \
  __GPUCC_BOTH_SIDES T &operator op##op(T &__a) {                              \
    return __a op## = T::__from_bits(__GPUCC_FORMAT::__one * ones);            \
  }                                                                            \
  __GPUCC_BOTH_SIDES T operator op##op(T &__a, int) {                          \
    const T __old = __a;                                                       \
    op##op __a;                                                                \
    return __old;                                                              \
  }
#define __GPUCC_COMPARISON_OPERATOR(T, op, function)                           \
  __GPUCC_BOTH_SIDES bool operator op(const T &__a, const T &__b) {            \
    return function(__a, __b);                                                 \
  }
#define __GPUCC_OPERATORS(T, n, compare, divide, ones)                         \
  __GPUCC_ARITHMETIC_OPERATOR(T, +, __hadd##n)                                 \
  __GPUCC_ARITHMETIC_OPERATOR(T, -, __hsub##n)                                 \
  __GPUCC_ARITHMETIC_OPERATOR(T, *, __hmul##n)                                 \
  __GPUCC_ARITHMETIC_OPERATOR(T, /, divide)                                    \
  __GPUCC_STEP_OPERATOR(T, +, ones)                                            \
  __GPUCC_STEP_OPERATOR(T, -, ones)                                            \
  __GPUCC_BOTH_SIDES T operator+(const T &__a) { return __a; }                 \
  __GPUCC_BOTH_SIDES T operator-(const T &__a) { return __hneg##n(__a); }      \
  __GPUCC_COMPARISON_OPERATOR(T, ==, compare##eq##n)                           \
  __GPUCC_COMPARISON_OPERATOR(T, !=, compare##neu##n)                          \
  __GPUCC_COMPARISON_OPERATOR(T, <, compare##lt##n)                            \
  __GPUCC_COMPARISON_OPERATOR(T, <=, compare##le##n)                           \
  __GPUCC_COMPARISON_OPERATOR(T, >, compare##gt##n)                            \
  __GPUCC_COMPARISON_OPERATOR(T, >=, compare##ge##n)
#if __GPUCC_HAS_OPERATORS
__GPUCC_OPERATORS(__GPUCC_ONE, , __h, __hdiv, 1)
#endif
#if __GPUCC_PAIR_HAS_OPERATORS
__GPUCC_OPERATORS(__GPUCC_TWO, 2, __hb, __h2div, 0x10001)
#endif
#undef __GPUCC_OPERATORS
#undef __GPUCC_COMPARISON_OPERATOR
#undef __GPUCC_STEP_OPERATOR
#undef __GPUCC_ARITHMETIC_OPERATOR

#ifdef __GPUCC_TRANSLATING
#define __GPUCC_DEVICE_SIDE static __GPUCC_DEVICE_INLINE

extern "C" __device__ unsigned short
    __GPUCC_LIBRARY(__fma_, )(unsigned short, unsigned short, unsigned short);

#define __GPUCC_TERNARY(name, twin, ...)                                       \
  __GPUCC_DEVICE_SIDE __GPUCC_ONE name(__GPUCC_ONE __a, __GPUCC_ONE __b,       \
                                       __GPUCC_ONE __c) {                      \
    const __GPUCC_ONE __sum = __GPUCC_ONE::__from_bits(                        \
        __GPUCC_LIBRARY(__fma_, )(__a.__bits(), __b.__bits(), __c.__bits()));  \
    return __VA_ARGS__;                                                        \
  }                                                                            \
  __GPUCC_DEVICE_SIDE __GPUCC_TWO twin(__GPUCC_TWO __a, __GPUCC_TWO __b,       \
                                       __GPUCC_TWO __c) {                      \
    return {name(__a.x, __b.x, __c.x), name(__a.y, __b.y, __c.y)};             \
  }
__GPUCC_TERNARY(__hfma, __hfma2, __sum)
__GPUCC_TERNARY(__hfma_sat, __hfma2_sat, __GPUCC_SATURATE(__sum.__value()))
__GPUCC_TERNARY(__hfma_relu, __hfma2_relu,
                __hmax_nan(__sum, __GPUCC_ONE::__from_bits(0)))
#undef __GPUCC_TERNARY

/// a * b + c for complex numbers.
__GPUCC_DEVICE_SIDE __GPUCC_TWO __hcmadd(__GPUCC_TWO __a, __GPUCC_TWO __b,
                                         __GPUCC_TWO __c) {
  return {__hfma(__hneg(__a.y), __b.y, __hfma(__a.x, __b.x, __c.x)),
          __hfma(__a.y, __b.x, __hfma(__a.x, __b.y, __c.y))};
}

#define __GPUCC_MATH_AS(name, function)                                        \
  __GPUCC_UNARY(__GPUCC_DEVICE_SIDE, h##name, h2##name,                        \
                __GPUCC_ONE::__nearest(function(__a.__value())))
#define __GPUCC_MATH(name) __GPUCC_MATH_AS(name, ::name##f)
__GPUCC_MATH(trunc)
__GPUCC_MATH(ceil)
__GPUCC_MATH(floor)
__GPUCC_MATH(rint)
__GPUCC_MATH(sqrt)
__GPUCC_MATH(rsqrt)
__GPUCC_MATH_AS(tanh_approx, __tanhf)
__GPUCC_MATH_AS(rcp, __frcp_rn)
#undef __GPUCC_MATH
#undef __GPUCC_MATH_AS

// A GPU rounds these correctly. The float result decides, unless it is within
// its own error of a tie. Fast math does not replace libdevice's functions.
#define __GPUCC_CORRECTLY_ROUNDED(name)                                        \
  extern "C" __device__ float __nv_##name##f(float);                           \
  __GPUCC_DEVICE_SIDE __GPUCC_ONE __gpucc_rounded_##name(__GPUCC_ONE __a) {    \
    const float __estimate = __nv_##name##f(__a.__value());                    \
    const auto __inner = __GPUCC_ONE::__nearest(__estimate * 0.9999997f);      \
    const auto __outer = __GPUCC_ONE::__nearest(__estimate * 1.0000003f);      \
    if (__builtin_expect(__inner.__bits() == __outer.__bits(), 1))             \
      return __inner;                                                          \
    return __GPUCC_ONE::__rounded(::name((double)__a.__value()));              \
  }                                                                            \
  __GPUCC_UNARY(__GPUCC_DEVICE_SIDE, h##name, h2##name,                        \
                __gpucc_rounded_##name(__a))
__GPUCC_CORRECTLY_ROUNDED(log)
__GPUCC_CORRECTLY_ROUNDED(log2)
__GPUCC_CORRECTLY_ROUNDED(log10)
__GPUCC_CORRECTLY_ROUNDED(exp)
__GPUCC_CORRECTLY_ROUNDED(exp2)
__GPUCC_CORRECTLY_ROUNDED(exp10)
__GPUCC_CORRECTLY_ROUNDED(sin)
__GPUCC_CORRECTLY_ROUNDED(cos)
__GPUCC_CORRECTLY_ROUNDED(tanh)
#undef __GPUCC_CORRECTLY_ROUNDED

#define __GPUCC_EXCHANGES(T, Word, add)                                        \
  __GPUCC_SHUFFLES(T)                                                          \
  __GPUCC_READ_ONLY_LOAD(T)                                                    \
  __GPUCC_REPLACEABLE __GPUCC_DEVICE_INLINE T atomicAdd(T *__address,          \
                                                        T __value) {           \
    Word __old = __atomic_load_n((Word *)__address, __ATOMIC_RELAXED);         \
    while (!__atomic_compare_exchange_n(                                       \
        (Word *)__address, &__old,                                             \
        add(T::__from_bits(__old), __value).__bits(), false, __ATOMIC_RELAXED, \
        __ATOMIC_RELAXED)) {                                                   \
    }                                                                          \
    return T::__from_bits(__old);                                              \
  }
__GPUCC_EXCHANGES(__GPUCC_ONE, unsigned short, __hadd_rn)
__GPUCC_EXCHANGES(__GPUCC_TWO, unsigned, __hadd2_rn)
#undef __GPUCC_EXCHANGES
#undef __GPUCC_DEVICE_SIDE
#endif

#undef __GPUCC_SATURATE
#undef __GPUCC_IN_FLOAT
#undef __GPUCC_BINARY
#undef __GPUCC_UNARY
