// Every exactly specified function of half, bfloat16, fp8, fp6 and fp4, and the fusing of their products and sums.
#include <cuda_fp4.h>

#include "Inputs/rows.h"

#define INTEGER(X, T, name, value) MODES(X, __##T##2##name, a) MODES(X, __##name##2##T, value)
#define COMPARE(X, op) X(__h##op(a, b) + 2 * __hb##op##2(p, q)) X(__h##op##2(p, q)) X(__h##op##2_mask(p, q))
#define ARITHMETIC(X, op) X(__h##op(a, b)) X(__h##op##2(p, q)) X(__h##op##2_rn(p, q)) X(__h##op##2_sat(p, q))
#define SIXTEEN(X, T) \
  X(a) X(b) X(c) X(x) X(d) X(n) MODES(X, __float2##T, x) X(__double2##T(d)) X(__##T##2float(a)) \
  INTEGER(X, T, short, n) INTEGER(X, T, ushort, n) INTEGER(X, T, int, n) INTEGER(X, T, uint, n) INTEGER(X, T, ll, n) \
  INTEGER(X, T, ull, n) X(__##T##2char_rz(a)) X(__##T##2uchar_rz(a)) X(long(a)) X(bool(a)) X(One(long(n))) X(Other(a)) \
  X(__floats2##T##2_rn(x, -x)) X(__lows2##T##2(p, q)) X(__highs2##T##2(p, q)) X(__low2##T##2(p)) X(__high2##T##2(p)) \
  ARITHMETIC(X, add) ARITHMETIC(X, sub) ARITHMETIC(X, mul) X(__hneg(a)) X(__habs2(p)) \
  X(__hfma(a, b, c)) X(__hfma2_sat(p, q, r)) X(__hfma2_relu(p, q, r)) X(__hcmadd(p, q, r)) \
  X(__hmin2(p, q)) X(__hmax2(p, q)) X(__hmin2_nan(p, q)) X(__hmax2_nan(p, q)) X(__hisnan2(p)) X(__hisinf(a)) \
  COMPARE(X, eq) COMPARE(X, ne) COMPARE(X, lt) COMPARE(X, le) COMPARE(X, gt) COMPARE(X, ge) \
  COMPARE(X, equ) COMPARE(X, neu) COMPARE(X, ltu) COMPARE(X, leu) COMPARE(X, gtu) COMPARE(X, geu) \
  X((a != b) + 2 * (p != q) + 4 * (p == q) + 8 * (p < q)) X(h2trunc(p)) X(h2ceil(p)) X(h2floor(p)) X(h2rint(p)) \
  X(a * c + b) X(a - b * c) X(p * r - q) X(q * q + r * r) X(__hmul_rn(c, c) + a) X(__shfl_down_sync(~0u, p, 3)) \
  X(cell[t] = a, atomicAdd(&cell[t], b), cell[t]) X(pair[t] = p, atomicAdd(&pair[t], q), pair[t]) X(++r)
#define HALVES(X) SIXTEEN(X, half)
#define BRAINS(X) SIXTEEN(X, bfloat16)

// A random number whose exponent is within the range, and whose last bits are often zero, which makes ties.
__device__ double number(int seed, int range) {
  const double edges[] = {0, -0.0, 1, -1, 2.5, 448, 464, 465, 57344, 61440, 65504, 65520, 0x1p-24, 0x1p-25, 0x1p-127,
                          0x1.8p-127, 0x1.ffp127, 1e300, 1e-300, INFINITY, -INFINITY, NAN};
  const unsigned t = threadIdx.x;
  const double digits = (int(mix(t + seed * 2000)) >> t % 29) * ldexp(1.0, int(t % 29) - 31) + (t % 7 == 0 ? 0x1p-50 : 0);
  return operand(seed, edges, ldexp(digits, int(mix(~t - seed * 2000)) % (t % 2 ? 4 : range)));
}

#define KERNEL(name, Type, Pair, OtherType, range, rows) \
  __global__ void __launch_bounds__(Threads) name(Word *out) { \
    using One = Type; \
    using Other = OtherType; \
    __shared__ One cell[Threads]; \
    __shared__ Pair pair[Threads]; \
    const unsigned t = threadIdx.x; \
    const double d = number(0, range); \
    const float x = d; \
    const long long n = (long long)((Word)mix(t) << 32 | mix(~t) * (t % 3 != 0)) >> t % 64; \
    const One a = x, b = float(number(1, range)), c = float(number(2, range)); \
    Pair p(a, c), q(b, a), r(c, b); \
    rows(EVALUATE) \
  }
KERNEL(halves, half, half2, nv_bfloat16, 26, HALVES)
KERNEL(brains, nv_bfloat16, nv_bfloat162, half, 135, BRAINS)

#define CONVERT(X, saturation, format) \
  X(__nv_cvt_double_to_fp8(d, saturation, format)) X(__nv_cvt_float2_to_fp8x2(v, saturation, format)) \
  X(__nv_cvt_halfraw2_to_fp8x2(h, saturation, format)) X(__nv_cvt_bfloat16raw2_to_fp8x2(g, saturation, format))
#define SCALE(X, saturation, mode) \
  X(__nv_cvt_double_to_e8m0(d, saturation, mode)) X(__nv_cvt_float2_to_e8m0x2(v, saturation, mode)) \
  X(__nv_cvt_bfloat162raw_to_e8m0x2(g, saturation, mode))
#define FINITE(X, family, format) \
  X(__nv_cvt_double_to_##family(d, format, cudaRoundNearest)) X(__nv_cvt_float2_to_##family##x2(v, format, cudaRoundZero)) \
  X(__nv_cvt_halfraw2_to_##family##x2(h, format, cudaRoundNearest)) X(__nv_cvt_##family##x2_to_halfraw2(mix(t), format))
#define TYPES(X, family, format) \
  X(family##_##format(d)) X(family##_##format(int(t) - 500)) X(family##x2_##format(h)) X(family##x4_##format(g, g)) \
  X(family##x4_##format(make_float4(v.x, 1, v.y, 3))) X(float(stored<family##_##format>(t))) \
  X(int(stored<family##_##format>(t))) X((unsigned char)stored<family##_##format>(t)) X(bool(stored<family##_##format>(t))) \
  X(nv_bfloat16(stored<family##_##format>(t))) X(half2(stored<family##x2_##format>(mix(t)))) \
  X(float4(stored<family##x4_##format>(mix(t))).z)
#define EIGHTS(X) \
  X(d) CONVERT(X, __NV_NOSAT, __NV_E4M3) CONVERT(X, __NV_SATFINITE, __NV_E4M3) CONVERT(X, __NV_NOSAT, __NV_E5M2) \
  CONVERT(X, __NV_SATFINITE, __NV_E5M2) SCALE(X, __NV_NOSAT, cudaRoundZero) SCALE(X, __NV_NOSAT, cudaRoundPosInf) \
  SCALE(X, __NV_SATFINITE, cudaRoundPosInf) X(__nv_cvt_fp8x2_to_halfraw2(t * 257, __NV_E4M3)) \
  X(__nv_cvt_fp8_to_halfraw(t, __NV_E5M2)) X(__nv_cvt_e8m0x2_to_bf162raw(t * 3)) \
  FINITE(X, fp6, __NV_E2M3) FINITE(X, fp6, __NV_E3M2) FINITE(X, fp4, __NV_E2M1) TYPES(X, __nv_fp8, e4m3) \
  TYPES(X, __nv_fp8, e5m2) TYPES(X, __nv_fp8, e8m0) TYPES(X, __nv_fp6, e3m2) TYPES(X, __nv_fp4, e2m1)

template <class T> __device__ T stored(unsigned word) {
  T value;
  value.__x = word;
  return value;
}

__global__ void __launch_bounds__(Threads) eights(Word *out) {
  const unsigned t = threadIdx.x;
  const double d = number(0, 19);
  const float2 v = make_float2(d, number(1, 140));
  const half2 h = __float22half2_rn(v);
  const nv_bfloat162 g = __float22bfloat162_rn(v);
  EIGHTS(EVALUATE)
}

int main(int argc, char **) {
  report(halves, {HALVES(NAME)}, argc > 1);
  report(brains, {BRAINS(NAME)}, argc > 1);
  report(eights, {EIGHTS(NAME)}, argc > 1);
}
