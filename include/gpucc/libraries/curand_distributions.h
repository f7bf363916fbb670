// The distributions of cuRAND's device interface. The templates serve the
// pseudorandom generators; overloads stand where a generator differs.
#ifndef GPUCC_LIBRARIES_CURAND_DISTRIBUTIONS_H
#define GPUCC_LIBRARIES_CURAND_DISTRIBUTIONS_H

#pragma GCC system_header

#include "../../curand.h"
#include "curand_engines.h"

#include <math.h>

#define CURAND_2POW32 4294967296.f
#define CURAND_2POW32_DOUBLE 4294967296.
#define CURAND_2POW32_INV (1 / CURAND_2POW32)
#define CURAND_2POW32_INV_DOUBLE (1 / CURAND_2POW32_DOUBLE)
#define CURAND_2POW53_INV_DOUBLE (1 / 9007199254740992.)
#define CURAND_PI_DOUBLE 3.141592653589793
#define CURAND_2PI_DOUBLE (2 * CURAND_PI_DOUBLE)
#define CURAND_2PI 6.2831855f

// Random words as numbers in (0, 1]. Programs call these too.
__GPUCC_RANDOM float _curand_uniform(unsigned __x) {
  return __x * CURAND_2POW32_INV + CURAND_2POW32_INV / 2;
}
__GPUCC_RANDOM float _curand_uniform(unsigned long long __x) {
  return _curand_uniform(unsigned(__x >> 32));
}
__GPUCC_RANDOM double _curand_uniform_double(unsigned __x) {
  return (__x + 1.0) * CURAND_2POW32_INV_DOUBLE;
}
__GPUCC_RANDOM double _curand_uniform_double(unsigned long long __x) {
  return ((long long)(__x >> 11) + 0.5) * CURAND_2POW53_INV_DOUBLE;
}
__GPUCC_RANDOM double _curand_uniform_double_hq(unsigned __x, unsigned __y) {
  return _curand_uniform_double((__x ^ (unsigned long long)__y << 21) << 11);
}

namespace __gpucc {

__GPUCC_RANDOM float2 __box_muller(float __u, float __turns) {
  const float __radius = sqrtf(-2 * logf(__u)), __angle = __turns * CURAND_2PI;
  return {__radius * sinf(__angle), __radius * cosf(__angle)};
}

__GPUCC_RANDOM double2 __box_muller(double __u, double __turns) {
  const double __radius = sqrt(-2 * log(__u));
  const double __angle = __turns * CURAND_2PI_DOUBLE;
  return {__radius * sin(__angle), __radius * cos(__angle)};
}

/// The standard normal quantile of a probability up to one half.
__GPUCC_RANDOM double __lower_quantile(double __p) {
#if defined(__CUDACC__) || defined(__MACACC__)
  return normcdfinv(__p);
#else
  // Abramowitz and Stegun's formula 26.2.22, refined by Halley's method.
  const double __t = sqrt(-2 * log(__p));
  double __x =
      (2.30753 + 0.27061 * __t) / (1 + (0.99229 + 0.04481 * __t) * __t) - __t;
  for (int __step = 0; __step < 2; ++__step) {
    const double __error = (erfc(-__x / sqrt(2.0)) / 2 - __p) *
                           sqrt(CURAND_2PI_DOUBLE) * exp(__x * __x / 2);
    __x -= __error / (1 + __x * __error / 2);
  }
  return __x;
#endif
}

/// A word of __bits bits as a normal value. Mirroring the upper half keeps the
/// precision of both tails.
__GPUCC_RANDOM double __normal_of(unsigned long long __x, int __bits) {
  const long long __range = 1ll << __bits, __word = __x;
  const bool __upper = __word > __range / 2;
  const double __value = __lower_quantile(
      ((__upper ? __range - 1 - __word : __word) + 0.5) / __range);
  return __upper ? -__value : __value;
}

/// Returns the first value of a pair and keeps the second for the next call.
template <class _Real, class _Draw>
__GPUCC_RANDOM _Real __one_of_pair(int &__waiting, int __kind, _Real &__spare,
                                   _Draw __draw) {
  if (__waiting == __kind) {
    __waiting = 0;
    return __spare;
  }
  const auto __pair = __draw();
  __waiting = __kind;
  __spare = __pair.y;
  return __pair.x;
}

enum { __spare_normal = 1, __spare_log_normal = 2 };

} // namespace __gpucc

template <class _State> __GPUCC_RANDOM float curand_uniform(_State *__state) {
  return _curand_uniform(curand(__state));
}

template <class _State>
__GPUCC_RANDOM double curand_uniform_double(_State *__state) {
  return _curand_uniform_double(curand(__state));
}

__GPUCC_RANDOM double curand_uniform_double(curandStateXORWOW *__state) {
  const unsigned __first = curand(__state);
  return _curand_uniform_double_hq(__first, curand(__state));
}

__GPUCC_RANDOM double curand_uniform_double(curandStateMRG32k3a *__state) {
  return __gpucc::__mrg_next(__state) * (1.0 / __gpucc::__mrg1::__modulus);
}

__GPUCC_RANDOM float curand_uniform(curandStateMRG32k3a *__state) {
  return curand_uniform_double(__state);
}

__GPUCC_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10 *__state) {
  const uint4 __w = curand4(__state);
  return {_curand_uniform(__w.x), _curand_uniform(__w.y),
          _curand_uniform(__w.z), _curand_uniform(__w.w)};
}

__GPUCC_RANDOM double2
curand_uniform2_double(curandStatePhilox4_32_10 *__state) {
  const uint4 __w = curand4(__state);
  return {_curand_uniform_double_hq(__w.x, __w.y),
          _curand_uniform_double_hq(__w.z, __w.w)};
}

template <class _State> __GPUCC_RANDOM float2 curand_normal2(_State *__state) {
  const float __first = curand_uniform(__state);
  return __gpucc::__box_muller(__first, curand_uniform(__state));
}

template <class _State>
__GPUCC_RANDOM double2 curand_normal2_double(_State *__state) {
  const double __first = curand_uniform_double(__state);
  return __gpucc::__box_muller(__first, curand_uniform_double(__state));
}

__GPUCC_RANDOM double2
curand_normal2_double(curandStatePhilox4_32_10 *__state) {
  const double2 __u = curand_uniform2_double(__state);
  return __gpucc::__box_muller(__u.x, __u.y);
}

__GPUCC_RANDOM float4 curand_normal4(curandStatePhilox4_32_10 *__state) {
  const float4 __u = curand_uniform4(__state);
  const float2 __a = __gpucc::__box_muller(__u.x, __u.y);
  const float2 __b = __gpucc::__box_muller(__u.z, __u.w);
  return {__a.x, __a.y, __b.x, __b.y};
}

// What follows from the pairs, in one precision.
#define __GPUCC_NORMALS(suffix, Real, exponential)                             \
  template <class _State>                                                      \
  __GPUCC_RANDOM Real curand_normal##suffix(_State *__state) {                 \
    return __gpucc::__one_of_pair(                                             \
        __state->boxmuller_flag##suffix, __gpucc::__spare_normal,              \
        __state->boxmuller_extra##suffix,                                      \
        [=] { return curand_normal2##suffix(__state); });                      \
  }                                                                            \
  template <class _State>                                                      \
  __GPUCC_RANDOM Real##2 curand_log_normal2##suffix(                           \
      _State *__state, Real __mean, Real __deviation) {                        \
    const Real##2 __n = curand_normal2##suffix(__state);                       \
    return {exponential(__mean + __deviation * __n.x),                         \
            exponential(__mean + __deviation * __n.y)};                        \
  }                                                                            \
  template <class _State>                                                      \
  __GPUCC_RANDOM Real curand_log_normal##suffix(_State *__state, Real __mean,  \
                                                Real __deviation) {            \
    return __gpucc::__one_of_pair(                                             \
        __state->boxmuller_flag##suffix, __gpucc::__spare_log_normal,          \
        __state->boxmuller_extra##suffix, [=] {                                \
          return curand_log_normal2##suffix(__state, __mean, __deviation);     \
        });                                                                    \
  }                                                                            \
  __GPUCC_RANDOM Real##4 curand_log_normal4##suffix(                           \
      curandStatePhilox4_32_10 *__state, Real __mean, Real __deviation) {      \
    const Real##2 __a =                                                        \
        curand_log_normal2##suffix(__state, __mean, __deviation);              \
    const Real##2 __b =                                                        \
        curand_log_normal2##suffix(__state, __mean, __deviation);              \
    return {__a.x, __a.y, __b.x, __b.y};                                       \
  }
__GPUCC_NORMALS(, float, expf)
__GPUCC_NORMALS(_double, double, exp)

#define __GPUCC_FOUR_DOUBLES(name)                                             \
  __GPUCC_RANDOM double4 name##4_double(curandStatePhilox4_32_10 * __state) {  \
    const double2 __a = name##2_double(__state),                               \
                  __b = name##2_double(__state);                               \
    return {__a.x, __a.y, __b.x, __b.y};                                       \
  }
__GPUCC_FOUR_DOUBLES(curand_uniform)
__GPUCC_FOUR_DOUBLES(curand_normal)

// A quasirandom generator must spend one word on each value.
#define __GPUCC_QUASI_NORMAL(State, suffix, Real, exponential, shift)          \
  __GPUCC_RANDOM Real curand_normal##suffix(State *__state) {                  \
    return __gpucc::__normal_of(curand(__state) >> shift,                      \
                                8 * sizeof(__state->x) - shift);               \
  }                                                                            \
  __GPUCC_RANDOM Real curand_log_normal##suffix(State *__state, Real __mean,   \
                                                Real __deviation) {            \
    return exponential(__mean + __deviation * curand_normal##suffix(__state)); \
  }
#define __GPUCC_QUASI_NORMALS(State, floatShift, doubleShift)                  \
  __GPUCC_QUASI_NORMAL(State, , float, expf, floatShift)                       \
  __GPUCC_QUASI_NORMAL(State, _double, double, exp, doubleShift)
__GPUCC_QUASI_NORMALS(curandStateSobol32, 0, 0)
__GPUCC_QUASI_NORMALS(curandStateScrambledSobol32, 0, 0)
__GPUCC_QUASI_NORMALS(curandStateSobol64, 32, 11)
__GPUCC_QUASI_NORMALS(curandStateScrambledSobol64, 32, 11)

template <class _State>
__GPUCC_RANDOM unsigned curand_poisson(_State *__state, double __lambda) {
  if (__lambda < 64) { // Knuth's product of uniform values.
    unsigned __count = 0;
    for (float __product = expf(__lambda);
         (__product *= curand_uniform(__state)) > 1;)
      ++__count;
    return __count;
  }
  if (!(__lambda <= 4000))
    return sqrt(__lambda) * curand_normal_double(__state) + __lambda + 0.5;
  // W. Hörmann, "The transformed rejection method for generating Poisson random
  // variables", 1993.
  const double __b = 0.931 + 2.53 * sqrt(__lambda), __a = 0.02483 * __b - 0.059;
  const double __hat = 1.1239 + 1.1328 / (__b - 3.4);
  for (;;) {
    const double __u = curand_uniform_double(__state) - 0.5;
    const double __v = curand_uniform_double(__state), __s = 0.5 - fabs(__u);
    const double __k = floor((2 * __a / __s + __b) * __u + __lambda + 0.43);
    if (__s >= 0.07 && __v <= 0.9277 - 3.6224 / (__b - 2))
      return __k;
    if (__k >= 0 && (__s >= 0.013 || __v <= __s) &&
        log(__v * __hat / (__a / (__s * __s) + __b)) <=
            __k * log(__lambda) - __lambda - lgamma(__k + 1))
      return __k;
  }
}

__GPUCC_RANDOM uint4 curand_poisson4(curandStatePhilox4_32_10 *__state,
                                     double __lambda) {
  return {curand_poisson(__state, __lambda), curand_poisson(__state, __lambda),
          curand_poisson(__state, __lambda), curand_poisson(__state, __lambda)};
}

template <class _State>
__GPUCC_RANDOM unsigned curand_discrete(_State *__state,
                                        curandDiscreteDistribution_t __shape) {
  return curand_poisson(__state, __shape->__lambda);
}

__GPUCC_RANDOM uint4 curand_discrete4(curandStatePhilox4_32_10 *__state,
                                      curandDiscreteDistribution_t __shape) {
  return curand_poisson4(__state, __shape->__lambda);
}

#endif
