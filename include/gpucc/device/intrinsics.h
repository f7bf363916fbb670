// Floating-point, conversion, integer and packed intrinsics. The device library
// defines them.
#ifndef GPUCC_DEVICE_INTRINSICS_H
#define GPUCC_DEVICE_INTRINSICS_H

#pragma GCC system_header

#include <math.h>

#include "../../vector_types.h"
#include "attributes.h"

#define __GPUCC_INTRINSIC(Result, name, ...)                                   \
  extern "C" __device__ Result name(__VA_ARGS__) __THROW;
#define __GPUCC_HOST_INTRINSIC(Result, name, ...)                              \
  extern "C" __host__ __device__ Result name(__VA_ARGS__)                      \
  __THROW __GPUCC_LIBRARY_SYMBOL(name);

__GPUCC_INTRINSIC(float, __expf, float)
__GPUCC_INTRINSIC(float, __exp10f, float)
__GPUCC_INTRINSIC(float, __logf, float)
__GPUCC_INTRINSIC(float, __log2f, float)
__GPUCC_INTRINSIC(float, __log10f, float)
__GPUCC_INTRINSIC(float, __sinf, float)
__GPUCC_INTRINSIC(float, __cosf, float)
__GPUCC_INTRINSIC(float, __tanf, float)
__GPUCC_INTRINSIC(float, __tanhf, float)
__GPUCC_INTRINSIC(void, __sincosf, float, float *, float *)
__GPUCC_INTRINSIC(float, __powf, float, float)
__GPUCC_INTRINSIC(float, __fdividef, float, float)
__GPUCC_INTRINSIC(float, fdividef, float, float)
__GPUCC_INTRINSIC(double, fdivide, double, double)
__GPUCC_INTRINSIC(float, __saturatef, float)
__GPUCC_INTRINSIC(float, __frsqrt_rn, float)

#define __GPUCC_ROUNDED(Result, name, ...)                                     \
  __GPUCC_INTRINSIC(Result, name##_rn, __VA_ARGS__)                            \
  __GPUCC_INTRINSIC(Result, name##_rz, __VA_ARGS__)                            \
  __GPUCC_INTRINSIC(Result, name##_ru, __VA_ARGS__)                            \
  __GPUCC_INTRINSIC(Result, name##_rd, __VA_ARGS__)
#define __GPUCC_ROUNDED_ARITHMETIC(T, prefix)                                  \
  __GPUCC_ROUNDED(T, prefix##add, T, T)                                        \
  __GPUCC_ROUNDED(T, prefix##sub, T, T)                                        \
  __GPUCC_ROUNDED(T, prefix##mul, T, T)                                        \
  __GPUCC_ROUNDED(T, prefix##div, T, T)                                        \
  __GPUCC_ROUNDED(T, prefix##rcp, T)                                           \
  __GPUCC_ROUNDED(T, prefix##sqrt, T)                                          \
  __GPUCC_ROUNDED(int, __##T##2int, T)                                         \
  __GPUCC_ROUNDED(unsigned, __##T##2uint, T)                                   \
  __GPUCC_ROUNDED(long long, __##T##2ll, T)                                    \
  __GPUCC_ROUNDED(unsigned long long, __##T##2ull, T)                          \
  __GPUCC_ROUNDED(T, __ll2##T, long long)                                      \
  __GPUCC_ROUNDED(T, __ull2##T, unsigned long long)
__GPUCC_ROUNDED_ARITHMETIC(float, __f)
__GPUCC_ROUNDED_ARITHMETIC(double, __d)
__GPUCC_ROUNDED(float, __fmaf, float, float, float)
__GPUCC_ROUNDED(float, __fmaf_ieee, float, float, float)
__GPUCC_ROUNDED(double, __fma, double, double, double)
__GPUCC_ROUNDED(float, __int2float, int)
__GPUCC_ROUNDED(float, __uint2float, unsigned)
__GPUCC_ROUNDED(float, __double2float, double)
__GPUCC_INTRINSIC(double, __int2double_rn, int)
__GPUCC_INTRINSIC(double, __uint2double_rn, unsigned)
#undef __GPUCC_ROUNDED_ARITHMETIC
#undef __GPUCC_ROUNDED

__GPUCC_INTRINSIC(int, __float_as_int, float)
__GPUCC_INTRINSIC(unsigned, __float_as_uint, float)
__GPUCC_INTRINSIC(float, __int_as_float, int)
__GPUCC_INTRINSIC(float, __uint_as_float, unsigned)
__GPUCC_INTRINSIC(long long, __double_as_longlong, double)
__GPUCC_INTRINSIC(double, __longlong_as_double, long long)
__GPUCC_INTRINSIC(int, __double2hiint, double)
__GPUCC_INTRINSIC(int, __double2loint, double)
__GPUCC_INTRINSIC(double, __hiloint2double, int, int)

__GPUCC_INTRINSIC(int, __clz, int)
__GPUCC_INTRINSIC(int, __clzll, long long)
__GPUCC_INTRINSIC(int, __ffs, int)
__GPUCC_INTRINSIC(int, __ffsll, long long)
__GPUCC_INTRINSIC(int, __popc, unsigned)
__GPUCC_INTRINSIC(int, __popcll, unsigned long long)
__GPUCC_INTRINSIC(unsigned, __brev, unsigned)
__GPUCC_INTRINSIC(unsigned long long, __brevll, unsigned long long)
__GPUCC_INTRINSIC(unsigned, __fns, unsigned, unsigned, int)
__GPUCC_INTRINSIC(unsigned, __byte_perm, unsigned, unsigned, unsigned)
__GPUCC_INTRINSIC(unsigned, __funnelshift_l, unsigned, unsigned, unsigned)
__GPUCC_INTRINSIC(unsigned, __funnelshift_lc, unsigned, unsigned, unsigned)
__GPUCC_INTRINSIC(unsigned, __funnelshift_r, unsigned, unsigned, unsigned)
__GPUCC_INTRINSIC(unsigned, __funnelshift_rc, unsigned, unsigned, unsigned)
__GPUCC_INTRINSIC(int, __mul24, int, int)
__GPUCC_INTRINSIC(unsigned, __umul24, unsigned, unsigned)
__GPUCC_INTRINSIC(int, __mulhi, int, int)
__GPUCC_INTRINSIC(unsigned, __umulhi, unsigned, unsigned)
__GPUCC_INTRINSIC(long long, __mul64hi, long long, long long)
__GPUCC_INTRINSIC(unsigned long long, __umul64hi, unsigned long long,
                  unsigned long long)
__GPUCC_INTRINSIC(unsigned, __sad, int, int, unsigned)
__GPUCC_INTRINSIC(unsigned, __usad, unsigned, unsigned, unsigned)
__GPUCC_INTRINSIC(int, __hadd, int, int)
__GPUCC_INTRINSIC(int, __rhadd, int, int)
__GPUCC_INTRINSIC(unsigned, __uhadd, unsigned, unsigned)
__GPUCC_INTRINSIC(unsigned, __urhadd, unsigned, unsigned)
__GPUCC_HOST_INTRINSIC(unsigned short, __nv_bswap16, unsigned short)
__GPUCC_HOST_INTRINSIC(unsigned, __nv_bswap32, unsigned)
__GPUCC_HOST_INTRINSIC(unsigned long long, __nv_bswap64, unsigned long long)

// Two 16-bit or four 8-bit elements in a word.
#define __GPUCC_PACKED(name, ...)                                              \
  __GPUCC_INTRINSIC(unsigned, name##2, __VA_ARGS__)                            \
  __GPUCC_INTRINSIC(unsigned, name##4, __VA_ARGS__)
#define __GPUCC_PACKED_BINARY(name) __GPUCC_PACKED(name, unsigned, unsigned)
#define __GPUCC_PACKED_EITHER_SIGN(name)                                       \
  __GPUCC_PACKED_BINARY(name##s) __GPUCC_PACKED_BINARY(name##u)
#define __GPUCC_PACKED_COMPARISONS(prefix)                                     \
  __GPUCC_PACKED_BINARY(prefix##eq)                                            \
  __GPUCC_PACKED_BINARY(prefix##ne)                                            \
  __GPUCC_PACKED_EITHER_SIGN(prefix##lt)                                       \
  __GPUCC_PACKED_EITHER_SIGN(prefix##le)                                       \
  __GPUCC_PACKED_EITHER_SIGN(prefix##gt)                                       \
  __GPUCC_PACKED_EITHER_SIGN(prefix##ge)
__GPUCC_PACKED(__vabs, unsigned)
__GPUCC_PACKED(__vabsss, unsigned)
__GPUCC_PACKED(__vneg, unsigned)
__GPUCC_PACKED(__vnegss, unsigned)
__GPUCC_PACKED_BINARY(__vadd)
__GPUCC_PACKED_BINARY(__vaddss)
__GPUCC_PACKED_BINARY(__vaddus)
__GPUCC_PACKED_BINARY(__vsub)
__GPUCC_PACKED_BINARY(__vsubss)
__GPUCC_PACKED_BINARY(__vsubus)
__GPUCC_PACKED_BINARY(__vhaddu)
__GPUCC_PACKED_EITHER_SIGN(__vavg)
__GPUCC_PACKED_EITHER_SIGN(__vabsdiff)
__GPUCC_PACKED_EITHER_SIGN(__vsad)
__GPUCC_PACKED_EITHER_SIGN(__vmin)
__GPUCC_PACKED_EITHER_SIGN(__vmax)
__GPUCC_PACKED_COMPARISONS(__vcmp)
__GPUCC_PACKED_COMPARISONS(__vset)
#undef __GPUCC_PACKED_COMPARISONS
#undef __GPUCC_PACKED_EITHER_SIGN
#undef __GPUCC_PACKED_BINARY
#undef __GPUCC_PACKED

// The extrema for dynamic programming, of one word or two halves.
#define __GPUCC_EXTREMA(extremum, T, form)                                     \
  __GPUCC_HOST_INTRINSIC(T, __vi##extremum##3##form, T, T, T)                  \
  __GPUCC_HOST_INTRINSIC(T, __viadd##extremum##form, T, T, T)
#define __GPUCC_ALL_EXTREMA(extremum)                                          \
  __GPUCC_EXTREMA(extremum, int, _s32)                                         \
  __GPUCC_EXTREMA(extremum, int, _s32_relu)                                    \
  __GPUCC_EXTREMA(extremum, unsigned, _u32)                                    \
  __GPUCC_EXTREMA(extremum, unsigned, _s16x2)                                  \
  __GPUCC_EXTREMA(extremum, unsigned, _s16x2_relu)                             \
  __GPUCC_EXTREMA(extremum, unsigned, _u16x2)                                  \
  __GPUCC_HOST_INTRINSIC(int, __vi##extremum##_s32_relu, int, int)             \
  __GPUCC_HOST_INTRINSIC(unsigned, __vi##extremum##_s16x2_relu, unsigned,      \
                         unsigned)                                             \
  __GPUCC_HOST_INTRINSIC(int, __vib##extremum##_s32, int, int, bool *)         \
  __GPUCC_HOST_INTRINSIC(unsigned, __vib##extremum##_u32, unsigned, unsigned,  \
                         bool *)                                               \
  __GPUCC_HOST_INTRINSIC(unsigned, __vib##extremum##_s16x2, unsigned,          \
                         unsigned, bool *, bool *)                             \
  __GPUCC_HOST_INTRINSIC(unsigned, __vib##extremum##_u16x2, unsigned,          \
                         unsigned, bool *, bool *)
__GPUCC_ALL_EXTREMA(min)
__GPUCC_ALL_EXTREMA(max)
#undef __GPUCC_ALL_EXTREMA
#undef __GPUCC_EXTREMA

// Dot products of packed elements, given as words or as vectors.
#define __GPUCC_DOT_PRODUCT(name, T, First, Second, symbol)                    \
  __device__ T name(T, T, T) __GPUCC_LIBRARY_SYMBOL(symbol);                   \
  __GPUCC_DEVICE_INLINE T name(First __a, Second __b, T __sum) {               \
    return name(__builtin_bit_cast(T, __a), __builtin_bit_cast(T, __b),        \
                __sum);                                                        \
  }
__GPUCC_DOT_PRODUCT(__dp4a, int, char4, char4, __dp4a_s)
__GPUCC_DOT_PRODUCT(__dp4a, unsigned, uchar4, uchar4, __dp4a_u)
__GPUCC_DOT_PRODUCT(__dp2a_lo, int, short2, char4, __dp2a_lo_s)
__GPUCC_DOT_PRODUCT(__dp2a_lo, unsigned, ushort2, uchar4, __dp2a_lo_u)
__GPUCC_DOT_PRODUCT(__dp2a_hi, int, short2, char4, __dp2a_hi_s)
__GPUCC_DOT_PRODUCT(__dp2a_hi, unsigned, ushort2, uchar4, __dp2a_hi_u)
#undef __GPUCC_DOT_PRODUCT

#undef __GPUCC_HOST_INTRINSIC
#undef __GPUCC_INTRINSIC

#endif
