// The generators of cuRAND's device interface: states, seeding and skipping.
// They give a GPU's sequences, and libcurand is built on them too.
#ifndef GPUCC_LIBRARIES_CURAND_ENGINES_H
#define GPUCC_LIBRARIES_CURAND_ENGINES_H

#pragma GCC system_header

#include "../../vector_types.h"
#include "../device/attributes.h"

#define __GPUCC_RANDOM static __GPUCC_HOST_DEVICE_INLINE

#include "curand_jumps.h"

// The second value of a Box-Muller pair waits in these fields.
#define __GPUCC_SPARE_NORMALS                                                  \
  int boxmuller_flag;                                                          \
  int boxmuller_flag_double;                                                   \
  float boxmuller_extra;                                                       \
  double boxmuller_extra_double;

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  __GPUCC_SPARE_NORMALS
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  __GPUCC_SPARE_NORMALS
} curandStateMRG32k3a_t;

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE;
  __GPUCC_SPARE_NORMALS
} curandStatePhilox4_32_10_t;

typedef struct curandStateSobol32 {
  unsigned i, x, c, direction_vectors[32];
} curandStateSobol32_t;

typedef struct curandStateScrambledSobol32 {
  unsigned i, x, c, direction_vectors[32];
} curandStateScrambledSobol32_t;

typedef struct curandStateSobol64 {
  unsigned long long i, x, c, direction_vectors[64];
} curandStateSobol64_t;

typedef struct curandStateScrambledSobol64 {
  unsigned long long i, x, c, direction_vectors[64];
} curandStateScrambledSobol64_t;

namespace __gpucc {

template <class _State> __GPUCC_RANDOM void __drop_spares(_State *__state) {
  __state->boxmuller_flag = __state->boxmuller_flag_double = 0;
  __state->boxmuller_extra = 0;
  __state->boxmuller_extra_double = 0;
}

// XORWOW: G. Marsaglia, "Xorshift RNGs", 2003.

enum : unsigned { __weyl_step = 362437 };

__GPUCC_RANDOM void __xorshift(unsigned *__v) {
  const unsigned __t = __v[0] ^ (__v[0] >> 2);
  __v[0] = __v[1], __v[1] = __v[2], __v[2] = __v[3], __v[3] = __v[4];
  __v[4] ^= (__v[4] << 4) ^ __t ^ (__t << 1);
}

/// A jump is a sum of the next 160 states, which its polynomial selects. That
/// needs no matrix, and threads that jump by different amounts stay in step.
__GPUCC_RANDOM void __xorshift_jump(unsigned *__state, bool __by_sequences,
                                    unsigned long long __count) {
  for (int __place = 0; __count; ++__place, __count >>= 4) {
    if (!(__count & 15))
      continue;
    const unsigned *__terms =
        __xorshift_polynomial(__by_sequences, __place, __count & 15);
    unsigned __v[5], __sum[5] = {};
    for (int __k = 0; __k < 5; ++__k)
      __v[__k] = __state[__k];
    for (int __word = 0; __word < 5; ++__word) {
      unsigned __bits = __terms[__word];
      for (int __bit = 0; __bit < 32; ++__bit, __bits >>= 1) {
        for (int __k = 0; __k < 5; ++__k)
          __sum[__k] ^= __v[__k] & -(__bits & 1);
        __xorshift(__v);
      }
    }
    for (int __k = 0; __k < 5; ++__k)
      __state[__k] = __sum[__k];
  }
}

// MRG32k3a: P. L'Ecuyer, "Good parameters and implementations for combined
// multiple recursive random number generators", 1999.

/// The recurrence x[n+3] = (A0 x[n] + A1 x[n+1] + A2 x[n+2]) mod M.
template <unsigned _M, unsigned _A0, unsigned _A1, unsigned _A2>
struct __recurrence {
  typedef unsigned long long __wide;
  static constexpr unsigned __modulus = _M;

  /// (a b + c) mod M. M is just below 2^32, so the high word folds into the low
  /// one, and vector units need no division.
  __GPUCC_RANDOM unsigned __mad(unsigned __a, unsigned __b, unsigned __c) {
    __wide __x = (__wide)__a * __b + __c;
    __x = (__x >> 32) * (0u - _M) + (unsigned)__x;
    __x = (__x >> 32) * (0u - _M) + (unsigned)__x;
    return __x >= _M ? __x - _M : __x;
  }

  __GPUCC_RANDOM unsigned __step(unsigned *__x) {
    unsigned __next = __mad(_A0, __x[0], 0);
    __next = _A1 ? __mad(_A1, __x[1], __next) : __next;
    __next = _A2 ? __mad(_A2, __x[2], __next) : __next;
    __x[0] = __x[1], __x[1] = __x[2];
    return __x[2] = __next;
  }

  /// Multiplies a polynomial by t, modulo the characteristic polynomial.
  __GPUCC_RANDOM uint3 __shift(uint3 __p) {
    return {__mad(_A0, __p.z, 0), __mad(_A1, __p.z, __p.x),
            __mad(_A2, __p.z, __p.y)};
  }

  __GPUCC_RANDOM uint3 __add_times(uint3 __sum, unsigned __c, uint3 __p) {
    return {__mad(__c, __p.x, __sum.x), __mad(__c, __p.y, __sum.y),
            __mad(__c, __p.z, __sum.z)};
  }

  /// Makes __count jumps, each by the polynomial __p.
  __GPUCC_RANDOM void __jump(unsigned *__x, uint3 __p, __wide __count) {
    for (; __count; __count >>= 1) {
      if (__count & 1) {
        uint3 __sum = __add_times({}, __p.x, {__x[0], __x[1], __x[2]});
        __step(__x);
        __sum = __add_times(__sum, __p.y, {__x[0], __x[1], __x[2]});
        __step(__x);
        __sum = __add_times(__sum, __p.z, {__x[0], __x[1], __x[2]});
        __x[0] = __sum.x, __x[1] = __sum.y, __x[2] = __sum.z;
      }
      uint3 __square = __shift(__add_times({}, __p.z, __p));
      __square = __shift(__add_times(__square, __p.y, __p));
      __p = __add_times(__square, __p.x, __p);
    }
  }
};

typedef __recurrence<4294967087u, 4294967087u - 810728, 1403580, 0> __mrg1;
typedef __recurrence<4294944443u, 4294944443u - 1370589, 0, 527612> __mrg2;

/// The next value, from 1 to the first modulus.
__GPUCC_RANDOM double __mrg_next(curandStateMRG32k3a *__state) {
  const unsigned __a = __mrg1::__step(__state->s1);
  const unsigned __b = __mrg2::__step(__state->s2);
  return __a - __b + (__a > __b ? 0 : __mrg1::__modulus);
}

// Philox4x32-10: J. Salmon and others, "Parallel random numbers: as easy as
// 1, 2, 3", 2011.

__GPUCC_RANDOM uint4 __philox(uint4 __c, uint2 __key) {
  for (int __round = 0; __round < 10; ++__round) {
    const unsigned long long __p = 0xD2511F53ull * __c.x;
    const unsigned long long __q = 0xCD9E8D57ull * __c.z;
    __c = {(unsigned)(__q >> 32) ^ __c.y ^ __key.x, (unsigned)__q,
           (unsigned)(__p >> 32) ^ __c.w ^ __key.y, (unsigned)__p};
    __key = {__key.x + 0x9E3779B9u, __key.y + 0xBB67AE85u};
  }
  return __c;
}

/// Adds to the two halves of the counter and computes its block.
__GPUCC_RANDOM void __philox_advance(curandStatePhilox4_32_10 *__state,
                                     unsigned long long __blocks,
                                     unsigned long long __sequences) {
  const uint4 __c = __state->ctr;
  const unsigned long long __low =
      ((unsigned long long)__c.y << 32 | __c.x) + __blocks;
  const unsigned long long __high = ((unsigned long long)__c.w << 32 | __c.z) +
                                    __sequences + (__low < __blocks);
  __state->ctr = {(unsigned)__low, (unsigned)(__low >> 32), (unsigned)__high,
                  (unsigned)(__high >> 32)};
  __state->output = __philox(__state->ctr, __state->key);
}

/// Word __k of two blocks, by selection so that both stay in registers.
__GPUCC_RANDOM unsigned __word_of(uint4 __a, uint4 __b, unsigned __k) {
  const unsigned __x = __k & 4 ? __b.x : __a.x, __y = __k & 4 ? __b.y : __a.y;
  const unsigned __z = __k & 4 ? __b.z : __a.z, __w = __k & 4 ? __b.w : __a.w;
  return __k & 2 ? (__k & 1 ? __w : __z) : (__k & 1 ? __y : __x);
}

// Sobol sequences in Gray-code order. A scrambled one starts from a constant.

template <class _State, class _Word>
__GPUCC_RANDOM void __sobol_skip(_State *__state, _Word __count) {
  __state->i += __count;
  __state->x = __state->c;
  _Word __gray = __state->i ^ (__state->i >> 1);
  for (int __k = 0; __gray; ++__k, __gray >>= 1)
    __state->x ^= __state->direction_vectors[__k] & -(__gray & 1);
}

template <class _State, class _Word>
__GPUCC_RANDOM void __sobol_init(_State *__state, const _Word *__directions,
                                 _Word __constant, _Word __offset) {
  for (unsigned __k = 0; __k < 8 * sizeof(_Word); ++__k)
    __state->direction_vectors[__k] = __directions[__k];
  __state->i = 0;
  __state->c = __constant;
  __sobol_skip(__state, __offset);
}

} // namespace __gpucc

__GPUCC_RANDOM unsigned curand(curandStateXORWOW *__state) {
  __gpucc::__xorshift(__state->v);
  return __state->v[4] + (__state->d += __gpucc::__weyl_step);
}

__GPUCC_RANDOM void skipahead(unsigned long long __count,
                              curandStateXORWOW *__state) {
  __gpucc::__xorshift_jump(__state->v, false, __count);
  __state->d += __gpucc::__weyl_step * (unsigned)__count;
}

/// A sequence is 2^67 values, which leave the Weyl counter as it was.
__GPUCC_RANDOM void skipahead_sequence(unsigned long long __count,
                                       curandStateXORWOW *__state) {
  __gpucc::__xorshift_jump(__state->v, true, __count);
}

__GPUCC_RANDOM void curand_init(unsigned long long __seed,
                                unsigned long long __subsequence,
                                unsigned long long __offset,
                                curandStateXORWOW *__state) {
  const unsigned __low = 1099087573u * ((unsigned)__seed ^ 0xaad26b49u);
  const unsigned __high = 2591861531u * (unsigned(__seed >> 32) ^ 0xf7dcefddu);
  curandStateXORWOW __fresh = {6615241 + __high + __low,
                               {123456789 + __low, 362436069 ^ __low,
                                521288629 + __high, 88675123 ^ __high,
                                5783321 + __low}};
  skipahead_sequence(__subsequence, &__fresh);
  skipahead(__offset, &__fresh);
  *__state = __fresh;
}

__GPUCC_RANDOM unsigned curand(curandStateMRG32k3a *__state) {
  // The factor stretches the modulus to the range of a word.
  return __gpucc::__mrg_next(__state) * 1.000000048662;
}

#define __GPUCC_MRG_SKIP(name, first, second)                                  \
  __GPUCC_RANDOM void name(unsigned long long __count,                         \
                           curandStateMRG32k3a *__state) {                     \
    __gpucc::__mrg1::__jump(__state->s1, first, __count);                      \
    __gpucc::__mrg2::__jump(__state->s2, second, __count);                     \
  }
__GPUCC_MRG_SKIP(skipahead, __GPUCC_MRG1_JUMP_0, __GPUCC_MRG2_JUMP_0)
__GPUCC_MRG_SKIP(skipahead_subsequence, __GPUCC_MRG1_JUMP_76,
                 __GPUCC_MRG2_JUMP_76)
__GPUCC_MRG_SKIP(skipahead_sequence, __GPUCC_MRG1_JUMP_127,
                 __GPUCC_MRG2_JUMP_127)

__GPUCC_RANDOM void curand_init(unsigned long long __seed,
                                unsigned long long __subsequence,
                                unsigned long long __offset,
                                curandStateMRG32k3a *__state) {
  const unsigned __low = __seed ? (unsigned)__seed ^ 0x55555555u : 1;
  const unsigned __high = __seed ? unsigned(__seed >> 32) ^ 0xaaaaaaaau : 1;
  for (int __k = 0; __k < 3; ++__k) {
    __state->s1[__k] =
        __gpucc::__mrg1::__mad(12345, __k & 1 ? __high : __low, 0);
    __state->s2[__k] =
        __gpucc::__mrg2::__mad(12345, __k & 1 ? __low : __high, 0);
  }
  skipahead_subsequence(__subsequence, __state);
  skipahead(__offset, __state);
  __gpucc::__drop_spares(__state);
}

__GPUCC_RANDOM unsigned curand(curandStatePhilox4_32_10 *__state) {
  const unsigned __word =
      __gpucc::__word_of(__state->output, __state->output, __state->STATE);
  __state->STATE = (__state->STATE + 1) & 3;
  if (__state->STATE == 0)
    __gpucc::__philox_advance(__state, 1, 0);
  return __word;
}

__GPUCC_RANDOM uint4 curand4(curandStatePhilox4_32_10 *__state) {
  using __gpucc::__word_of;
  const uint4 __a = __state->output;
  __gpucc::__philox_advance(__state, 1, 0);
  const uint4 __b = __state->output;
  const unsigned __k = __state->STATE;
  return {__word_of(__a, __b, __k), __word_of(__a, __b, __k + 1),
          __word_of(__a, __b, __k + 2), __word_of(__a, __b, __k + 3)};
}

__GPUCC_RANDOM void skipahead(unsigned long long __count,
                              curandStatePhilox4_32_10 *__state) {
  const unsigned __words = __state->STATE + (__count & 3);
  __state->STATE = __words & 3;
  __gpucc::__philox_advance(__state, __count / 4 + __words / 4, 0);
}

__GPUCC_RANDOM void skipahead_sequence(unsigned long long __count,
                                       curandStatePhilox4_32_10 *__state) {
  __gpucc::__philox_advance(__state, 0, __count);
}

__GPUCC_RANDOM void curand_init(unsigned long long __seed,
                                unsigned long long __subsequence,
                                unsigned long long __offset,
                                curandStatePhilox4_32_10 *__state) {
  __state->ctr = {};
  __state->key = {(unsigned)__seed, unsigned(__seed >> 32)};
  __state->STATE = __offset & 3;
  __gpucc::__philox_advance(__state, __offset / 4, __subsequence);
  __gpucc::__drop_spares(__state);
}

#define __GPUCC_SOBOL_DRAWS(State, Word)                                       \
  __GPUCC_RANDOM Word curand(State *__state) {                                 \
    const Word __value = __state->x, __last = ~(~(Word)0 >> 1);                \
    __state->x ^=                                                              \
        __state->direction_vectors[__builtin_ctzll(++__state->i | __last)];    \
    return __value;                                                            \
  }                                                                            \
  __GPUCC_RANDOM void skipahead(Word __count, State *__state) {                \
    __gpucc::__sobol_skip(__state, __count);                                   \
  }

#define __GPUCC_SOBOL(Plain, Scrambled, Word)                                  \
  __GPUCC_SOBOL_DRAWS(Plain, Word)                                             \
  __GPUCC_SOBOL_DRAWS(Scrambled, Word)                                         \
  __GPUCC_RANDOM void curand_init(const Word *__directions, Word __offset,     \
                                  Plain *__state) {                            \
    __gpucc::__sobol_init(__state, __directions, (Word)0, __offset);           \
  }                                                                            \
  __GPUCC_RANDOM void curand_init(const Word *__directions, Word __constant,   \
                                  Word __offset, Scrambled *__state) {         \
    __gpucc::__sobol_init(__state, __directions, __constant, __offset);        \
  }
__GPUCC_SOBOL(curandStateSobol32, curandStateScrambledSobol32, unsigned)
__GPUCC_SOBOL(curandStateSobol64, curandStateScrambledSobol64,
              unsigned long long)

#endif
