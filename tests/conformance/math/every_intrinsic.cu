// Every exactly specified intrinsic and math function of integers, float and double.
#include <cuComplex.h>

#include "Inputs/rows.h"

#define SIZES(X, f, ...) X(f##2(__VA_ARGS__)) X(f##4(__VA_ARGS__))
#define SIGNS(X, f) SIZES(X, f##s, a, b) SIZES(X, f##u, a, b)
#define COMPARISONS(X, f) SIZES(X, f##eq, a, b) SIZES(X, f##ne, a, b) SIGNS(X, f##lt) SIGNS(X, f##le) SIGNS(X, f##gt) SIGNS(X, f##ge)
#define FORMS(X, f) \
  X(f##_s32(a, b, c)) X(f##_u32(a, b, c)) X(f##_s32_relu(a, b, c)) X(f##_s16x2(a, b, c)) X(f##_u16x2(a, b, c)) X(f##_s16x2_relu(a, b, c))
#define EXTREMA(X, m) \
  FORMS(X, __vi##m##3) FORMS(X, __viadd##m) X(__vi##m##_s32_relu(a, b)) X(__vi##m##_s16x2_relu(a, b)) \
  X(w = __vib##m##_s32(a, b, &p), 2 * w + p) X(w = __vib##m##_u32(a, b, &p), 2 * w + p) \
  X(w = __vib##m##_s16x2(a, b, &p, &q), 4 * w + 2 * p + q) X(w = __vib##m##_u16x2(a, b, &p, &q), 4 * w + 2 * p + q)
#define INTEGERS(X) \
  X(a) X(b) X(c) X(abs(int(a | 1))) X(llabs(w | 1)) X(__fns(a, b % 32, int(c % 13) - 6)) X(__byte_perm(a, b, c)) \
  X(__nv_bswap16(a)) X(__nv_bswap32(a)) X(__nv_bswap64(w)) X(__brevll(w)) X(__mul64hi(w, ~w)) X(__umul64hi(w, ~w)) \
  MODES(X, __int2float, a) MODES(X, __uint2float, a) MODES(X, __ll2float, w) MODES(X, __ull2float, w) \
  MODES(X, __ll2double, w) MODES(X, __ull2double, w) X(__int2double_rn(a)) X(__uint2double_rn(a)) X(__hiloint2double(a, b)) \
  X(__dp2a_lo(int(a), int(b), int(c))) X(__dp2a_hi(int(a), int(b), int(c))) X(__dp2a_hi(a, b, c)) \
  X(__dp4a(make_char4(a, b, c, 7), make_char4(b, c, -9, a), 3)) X(__dp2a_lo(make_ushort2(a, b), make_uchar4(b, c, 9, a), c)) \
  SIZES(X, __vabs, a) SIZES(X, __vabsss, a) SIZES(X, __vneg, a) SIZES(X, __vnegss, a) SIZES(X, __vhaddu, a, b) \
  SIZES(X, __vadd, a, b) SIZES(X, __vaddss, a, b) SIZES(X, __vaddus, a, b) \
  SIZES(X, __vsub, a, b) SIZES(X, __vsubss, a, b) SIZES(X, __vsubus, a, b) \
  SIGNS(X, __vavg) SIGNS(X, __vabsdiff) SIGNS(X, __vsad) SIGNS(X, __vmin) SIGNS(X, __vmax) \
  COMPARISONS(X, __vcmp) COMPARISONS(X, __vset) EXTREMA(X, min) EXTREMA(X, max)

__global__ void __launch_bounds__(Threads) integers(Word *out) {
  const unsigned edges[] = {0, 1, 0x7fffffff, 0x80000000, 0xffffffff, 0x00800080, 0x7f7f8080, 0x80007fff, 0x01000001};
  const unsigned t = threadIdx.x, a = operand(0, edges, mix(t)), b = operand(1, edges, mix(~t) >> t % 32),
                 c = operand(2, edges, mix(t + 5000));
  Word w = (Word)b << 32 | a;
  bool p, q;
  INTEGERS(EVALUATE)
}

#define REALS(X, T, op, f) \
  X(x) X(y) X(z) MODES(X, op##add, x, y) MODES(X, op##sub, x, y) MODES(X, op##mul, x, y) MODES(X, op##div, x, y) \
  MODES(X, op##rcp, x) MODES(X, op##sqrt, x) MODES(X, __fma##f, x, y, z) MODES(X, __fma##f, x, y, -op##mul_rn(x, y)) \
  MODES(X, __##T##2int, x) MODES(X, __##T##2uint, x) MODES(X, __##T##2ll, x) MODES(X, __##T##2ull, x) \
  X(lrint##f(x)) X(llrint##f(x)) X(lround##f(x)) X(llround##f(x)) X(round##f(x)) X(ilogb##f(x)) X(logb##f(x)) \
  X(fmin##f(x, y)) X(fmax##f(x, y)) X(min(x, y)) X(fdim##f(x, y)) X(fmod##f(x, y)) X(remainder##f(x, y)) \
  X(remquo##f(x, y, &n), n % 8) X(nextafter##f(x, y)) X(frexp##f(x, &n)) X(n) X(modf##f(x, &whole)) X(whole) \
  X(ldexp##f(x, int(t % 600) - 300)) X(scalbn##f(x, int(mix(t)) >> 20)) X(scalbln##f(x, 1L << t % 40)) \
  X(isnan(x) + 2 * isinf(x) + 4 * isfinite(x) + 8 * (x < 0 && signbit(x)))
#define FLOATS(X) \
  REALS(X, float, __f, f) MODES(X, __fmaf_ieee, x, y, z) X(__saturatef(x)) X(__frsqrt_rn(x)) \
  X(__fdividef(x, 0x1.8p126f)) X(isnan(__powf(-2, y))) X(cuCdivf(u, v).x) X(cuCdivf(u, v).y) X(cuCabsf(u))
#define DOUBLES(X) \
  REALS(X, double, __d, ) MODES(X, __double2float, x) X(__double2hiint(x == x ? x : 0)) X(__double2loint(x == x ? x : 0))

// Random numbers near 1 in half the threads, and of any size in the others.
template <class T> __device__ T real(int which, T smallest, T smallest_normal, T largest, int exponents) {
  const T edges[] = {0, -T(0), 1, -1, 0.5, 2.5, -3.5, smallest, -smallest, smallest_normal, largest, -largest,
                     INFINITY, -INFINITY, NAN, 0x1p31, 0x1p63, -0x1p63};
  const unsigned seed = threadIdx.x * 3 + which;
  const T digits = (long long)((Word)mix(seed) << 32 | mix(~seed)) * T(0x1p-63);
  return operand(which, edges, ldexp(digits, int(mix(seed + 77777)) % (threadIdx.x % 2 ? 40 : exponents)));
}

__global__ void __launch_bounds__(Threads) floats(Word *out) {
  auto draw = [](int which) { return real<float>(which, 0x1p-149, 0x1p-126, 0x1.fffffep127, 145); };
  const unsigned t = threadIdx.x;
  const float x = draw(0), y = draw(1), z = draw(2);
  const cuComplex u = make_cuComplex(x, y), v = make_cuComplex(z, 1.7f);
  float whole;
  int n = 0;
  FLOATS(EVALUATE)
}

__global__ void __launch_bounds__(Threads) doubles(Word *out) {
  auto draw = [](int which) { return real<double>(which, 0x1p-1074, 0x1p-1022, 0x1.fffffffffffffp1023, 1070); };
  const unsigned t = threadIdx.x;
  const double x = draw(0), y = draw(1), z = draw(2);
  double whole;
  int n = 0;
  DOUBLES(EVALUATE)
}

#define SHUFFLES(X, f) X(f(~0u, w, int(mix(t)) >> 24)) X(f(~0u, w, mix(t) % 40, 1 << t / 32 % 6))
#define WARPS(X) \
  SHUFFLES(X, __shfl_sync) SHUFFLES(X, __shfl_up_sync) SHUFFLES(X, __shfl_down_sync) SHUFFLES(X, __shfl_xor_sync) \
  X(__uni_sync(~0u, t % 96 < 48)) X(__match_any_sync(~0u, w % 5 * 0.5)) X(__match_all_sync(~0u, t / 48, &n)) X(n) \
  X(t % 32 < 16 ? __match_all_sync(0xffff, t / 48, &n) : 0) X(syncthreads_count(t % 3 == 0)) X(syncthreads_and(t > 0))

__global__ void __launch_bounds__(Threads) warps(Word *out) {
  const unsigned t = threadIdx.x;
  const Word w = (Word)mix(t) << 32 | t;
  int n;
  WARPS(EVALUATE)
}

int main(int argc, char **) {
  report(integers, {INTEGERS(NAME)}, argc > 1);
  report(floats, {FLOATS(NAME)}, argc > 1);
  report(doubles, {DOUBLES(NAME)}, argc > 1);
  report(warps, {WARPS(NAME)}, argc > 1);
}
