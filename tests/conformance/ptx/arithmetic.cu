// PTX's arithmetic, logic, comparisons and conversions, on edge cases and on random operands.
#include "../Inputs/rows.h"

// The first 144 threads pair up all edge cases; the others draw at random.
template <class T> __device__ T pick(const T (&edges)[12], unsigned operand, T random) {
  unsigned t = threadIdx.x;
  return t >= 144 ? random : edges[operand == 0 ? t % 12 : operand == 1 ? t / 12 : mix(t) % 12];
}
__device__ unsigned noise(unsigned operand) { return mix(threadIdx.x * 8 + operand); }

__device__ const unsigned words[12] = {0, 1, 2, 31, 32, 255, 0x8000, 0x800000, 0x7fffffff, 0x80000000, 0xfffffffe, ~0u};
__device__ const u64 longs[12] = {0, 1, 2, 63, 64, 0xffffffff, 1ull << 32, 0x20000000000001, ~0ull >> 1, 1ull << 63, ~1ull, ~0ull};
__device__ const unsigned floats[12] = {0, 0x80000000, 0x00000123, 0x80400000, 0x3f000000, 0xbfc00000, 0x40200000,
                                        0x477ff000, 0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000};
__device__ const u64 doubles[12] = {0, 1ull << 63, 5, 0x3fe0ull << 48, 0xbff8ull << 48, 0x4004ull << 48, 0x41e0ull << 48,
                                    0x3800ull << 48, 0x7fefffffffffffff, 0x7ff0ull << 48, 0xfff0ull << 48, 0x7ff8ull << 48};
__device__ const unsigned halves[12] = {0, 0x8000, 1, 0x83ff, 0x3800, 0xbe00, 0x4100, 0x7bff, 0x7c00, 0xfc00, 0x7f80, 0x7fff};

// An operand kind is a type, a constraint and a source of values.
#define KIND(name, Type, ...) typedef Type name##_type; __device__ __noinline__ Type name##_value(unsigned i) { return __VA_ARGS__; }
KIND(r, unsigned, pick(words, i, noise(i)))
KIND(n, unsigned, i == 1 && threadIdx.x < 8 ? 253 + threadIdx.x : noise(i) % 70)
KIND(s, unsigned short, r_value(i))
KIND(l, u64, pick(longs, i, u64(noise(i)) << noise(i + 4) % 33 ^ noise(i + 3)))
KIND(f, float, __uint_as_float(pick(floats, i, (noise(i) & 0x8fffffff) + 0x38000000)))
KIND(d, double, __longlong_as_double(pick(doubles, i, u64((noise(i) & 0x81ffffff) + 0x3f000000) << 32 | noise(i + 3))))
KIND(h, unsigned short, pick(halves, i, noise(i) & 0xdfff))
KIND(p, unsigned, h_value(i) | h_value((i + 1) % 3) << 16)
#define r_code "r"
#define n_code "r"
#define s_code "h"
#define l_code "l"
#define f_code "f"
#define d_code "d"
#define h_code "h"
#define p_code "r"

#define IN(K, i) K##_code(K##_value(i))
#define RUN(D, name, text, ...) { D##_type result; asm(text : "=" D##_code(result) : __VA_ARGS__); rows.add(name, result); }
#define OP1(D, A, op) RUN(D, op, op " %0, %1;", IN(A, 0))
#define OP2(D, A, B, op) RUN(D, op, op " %0, %1, %2;", IN(A, 0), IN(B, 1))
#define OP3(D, A, B, C, op) RUN(D, op, op " %0, %1, %2, %3;", IN(A, 0), IN(B, 1), IN(C, 2))
#define TEXT(D, A, B, C, text) RUN(D, text, "{ .reg .pred p, q; .reg .b32 t<2>; " text " }", IN(A, 0), IN(B, 1), IN(C, 2))
#define SAME1(K, op) OP1(K, K, op)
#define SAME2(K, op) OP2(K, K, K, op)
#define SAME3(K, op) OP3(K, K, K, K, op)
#define TEST(K, op) TEXT(r, K, K, r, op " p, %1, %2; selp.u32 %0, 1, 0, p;")
#define CLASS(K, op) TEXT(r, K, K, r, op " p, %1; selp.u32 %0, 1, 0, p;")

// A carry passes from one function to the next.
__device__ unsigned addLow(unsigned a, unsigned b) { asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
__device__ unsigned addHigh(unsigned a, unsigned b) { asm volatile("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
__device__ u64 addLong(u64 a, u64 b) {
  unsigned low = addLow(a, b);
  return u64(addHigh(a >> 32, b >> 32)) << 32 | low;
}

__global__ void integers(Rows rows) {
  SAME2(s, "add.u16") SAME2(l, "sub.s64") SAME2(r, "sub.sat.s32") SAME2(s, "mul.hi.s16") SAME2(r, "mul.hi.s32")
  SAME2(l, "mul.hi.u64") SAME2(l, "mul.hi.s64") SAME2(l, "mul.lo.u64") OP2(r, s, s, "mul.wide.s16") OP2(l, r, r, "mul.wide.s32")
  SAME2(r, "mul24.lo.s32") SAME2(r, "mul24.hi.s32") SAME2(r, "mul24.hi.u32") SAME3(r, "mad24.lo.u32") SAME3(r, "mad24.hi.sat.s32")
  SAME3(r, "mad.lo.s32") SAME3(r, "mad.hi.sat.s32") OP3(l, r, r, l, "mad.wide.u32") SAME3(r, "sad.s32") SAME3(l, "sad.u64")
  SAME2(r, "div.s32") SAME2(r, "div.u32") SAME2(r, "rem.s32") SAME2(r, "rem.u32")
  SAME2(l, "div.s64") SAME2(l, "rem.u64") SAME2(s, "div.s16")
  SAME1(r, "abs.s32") SAME1(l, "neg.s64") SAME2(s, "min.s16") SAME2(l, "max.u64")
  SAME3(r, "dp4a.s32.u32") SAME3(r, "dp2a.lo.u32.s32") SAME3(r, "dp2a.hi.s32.s32")
  TEXT(r, r, r, r, "sub.cc.u32 t0, %1, %2; subc.cc.u32 t1, %3, %1; subc.u32 %0, t0, t1;")
  TEXT(r, r, r, r, "sub.cc.u32 t0, %1, %2; addc.u32 %0, %3, 0;")
  TEXT(r, r, r, r, "add.cc.u32 t0, %1, %2; subc.u32 %0, %3, 0;")
  TEXT(r, r, r, r, "mad.lo.cc.u32 t0, %1, %2, %3; madc.hi.cc.u32 t1, %1, %2, %3; addc.u32 %0, t0, t1;")
  TEXT(l, l, l, l, ".reg .b64 w; add.cc.u64 w, %1, %2; madc.hi.u64 %0, w, %2, %3;")
  ROW(addLong(l_value(0), l_value(1)));
  TEXT(r, r, r, r, "mad.lo.s32 %0, %1, (3 << 4) - 010 * -0x2 / 5, 0b101 > 2 ? ~7 : WARP_SZ; /* ; */ // ;\n")
}

__global__ void bits(Rows rows) {
  SAME1(s, "cnot.b16") OP2(s, s, n, "shl.b16") OP2(s, s, n, "shr.s16") OP2(l, l, n, "shl.b64") OP2(l, l, n, "shr.s64")
  OP3(r, r, r, n, "shf.l.clamp.b32") OP3(r, r, r, n, "shf.r.wrap.b32") OP1(r, l, "popc.b64") OP1(r, l, "clz.b64")
  SAME1(r, "bfind.s32") OP1(r, l, "bfind.shiftamt.s64") SAME1(r, "bfind.shiftamt.u32") SAME1(l, "brev.b64")
  OP3(r, r, n, n, "bfe.s32") OP3(l, l, n, n, "bfe.s64") OP3(l, l, n, n, "bfe.u64")
  TEXT(l, l, n, n, "bfi.b64 %0, %1, 0x123456789abcdef0, %2, %3;") TEXT(r, r, n, n, "bfi.b32 %0, %1, 0x9abcdef0, %2, %3;")
  OP2(r, r, n, "szext.clamp.s32") OP2(r, r, n, "szext.wrap.s32") OP2(r, r, n, "szext.wrap.u32")
  OP2(r, n, n, "bmsk.clamp.b32") OP2(r, n, n, "bmsk.wrap.b32")
  TEXT(r, r, n, n, "and.b32 t0, %2, 31; rem.u32 t1, %3, 9; sub.s32 t1, t1, 4; fns.b32 %0, %1, t0, t1;")
  SAME3(r, "prmt.b32.f4e") SAME3(r, "prmt.b32.b4e") SAME3(r, "prmt.b32.rc8") SAME3(r, "prmt.b32.ecl") SAME3(r, "prmt.b32.ecr")
  SAME3(r, "prmt.b32.rc16") TEXT(r, r, r, r, "lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) | ~0xaa & 0xff;")
  TEXT(r, r, r, r, ".reg .b8 b<4>; mov.b32 {b0, b1, b2, b3}, %1; mov.b32 %0, {b2, b0, b3, b1};")
  TEXT(r, l, r, r, "mov.b64 {_, %0}, %1;")
  TEXT(l, r, r, r, ".reg .v2 .u32 v; mov.u32 v.x, %1; mov.u32 v.y, %2; mov.b64 %0, v;")
  TEST(s, "setp.le.s16") TEST(l, "setp.hi.u64") OP2(f, r, r, "set.gt.f32.s32") OP2(r, l, l, "set.ne.u32.b64")
  TEXT(r, r, r, r, "setp.lo.u32 q, %3, 9; setp.ge.xor.s32 p|q, %1, %2, !q; selp.u32 t0, 1, 0, p; selp.u32 %0, 2, t0, q;")
  TEXT(r, r, r, r, "setp.eq.u32 p, %1, 1; not.pred q, p; or.pred p, q, 0; mov.u32 %0, 5; @p mov.u32 %0, %2;")
  SAME3(r, "slct.u32.s32") OP3(r, r, r, f, "slct.b32.f32") OP3(r, r, r, f, "slct.ftz.b32.f32")
}

__global__ void video(Rows rows) {
  SAME2(r, "vadd.s32.u32.s32.sat") SAME3(r, "vsub.u32.u32.u32.sat.add") SAME3(r, "vabsdiff.s32.s32.s32.min")
  TEXT(r, r, r, r, "vmax.s32.s32.u32.sat %0.b2, %1.h1, %2.b1, %3;") TEXT(r, r, r, r, "vmin.u32.s32.s32.max %0, %1.b3, %2.h0, %3;")
  OP3(r, r, n, r, "vshr.u32.u32.u32.clamp.add") OP3(r, r, n, r, "vshl.u32.u32.u32.clamp.add") OP2(r, r, n, "vshr.s32.s32.u32.wrap")
  OP2(r, r, n, "vshl.s32.s32.u32.sat.wrap") SAME3(r, "vset.s32.u32.lt.add")
  SAME3(r, "vmad.u32.u32.u32.sat") SAME3(r, "vmad.s32.s32.s32.po.shr7") TEXT(r, r, r, r, "vmad.s32.s32.u32.sat.shr15 %0, -%1.h0, %2, %3;")
  TEXT(r, r, r, r, "vmad.s32.u32.u32 %0, %1.b1, %2.h1, -%3;")
  SAME3(r, "vadd2.s32.s32.u32.sat") SAME3(r, "vavrg2.s32.s32.s32") SAME3(r, "vabsdiff4.u32.u32.u32.add") SAME3(r, "vsub4.s32.s32.s32.add")
  TEXT(r, r, r, r, "vmin2.u32.u32.u32 %0.h1, %1.h21, %2.h03, %3;") TEXT(r, r, r, r, "vmax4.s32.s32.u32.sat %0.b310, %1.b7250, %2.b1436, %3;")
  SAME3(r, "vset4.s32.s32.ge") SAME3(r, "vset2.u32.u32.eq.add")
}

// Approximations are held to their error bounds, not to their bits.
#define NEAR(op, exact) { float x = 0.1f + threadIdx.x / 100.0f, y; asm(op " %0, %1;" : "=f"(y) : "f"(x)); rows.add(op, fabs(y - exact) < 1e-5 * (1 + fabs(exact))); }

__global__ void reals(Rows rows) {
  SAME2(f, "add.f32") SAME2(f, "add.rz.ftz.f32") SAME2(f, "sub.rm.sat.f32") SAME2(f, "mul.rp.f32") SAME2(f, "mul.ftz.f32")
  SAME2(d, "add.rp.f64") SAME2(d, "mul.f64") SAME3(f, "fma.rn.f32") SAME3(f, "fma.rm.ftz.sat.f32") SAME3(d, "mad.rz.f64")
  SAME2(f, "div.rn.f32") SAME2(f, "div.rz.ftz.f32") SAME2(d, "div.rm.f64") SAME1(f, "rcp.rp.f32") SAME1(d, "rcp.rn.f64")
  SAME1(f, "sqrt.rz.f32") SAME1(d, "sqrt.rp.f64") SAME1(f, "abs.ftz.f32") SAME1(d, "neg.f64")
  TEXT(f, f, f, f, "abs.f32 t0, %1; max.f32 t0, %1, -1.5; copysign.f32 %0, t0, %2;")
  SAME2(f, "min.f32") SAME2(f, "max.ftz.f32") SAME2(f, "max.NaN.f32") SAME2(f, "min.xorsign.abs.f32") SAME2(d, "min.f64")
  TEXT(f, f, f, f, "fma.rn.f32 %0, %1, 0f3fb8aa3b, 1e-3;") TEXT(d, d, d, d, "add.rn.f64 %0, %1, 0d3ff0000000000001;")
  TEST(f, "setp.ltu.f32") TEST(f, "setp.ne.f32") TEST(f, "setp.eq.ftz.f32") TEST(d, "setp.nan.f64") OP2(f, d, d, "set.geu.f32.f64")
  CLASS(f, "testp.normal.f32") CLASS(f, "testp.subnormal.f32") CLASS(d, "testp.finite.f64") CLASS(d, "testp.number.f64")
  NEAR("rcp.approx.ftz.f32", 1 / x) NEAR("sqrt.approx.f32", sqrt(x)) NEAR("rsqrt.approx.f32", 1 / sqrt(x)) NEAR("sin.approx.f32", sin(x))
  NEAR("cos.approx.f32", cos(x)) NEAR("lg2.approx.f32", log2(x)) NEAR("ex2.approx.ftz.f32", exp2(x)) NEAR("tanh.approx.f32", tanh(x))
  SAME2(h, "add.f16") SAME2(p, "sub.ftz.sat.f16x2") SAME2(p, "mul.rn.f16x2") SAME2(h, "mul.ftz.f16") SAME3(p, "fma.rn.f16x2")
  SAME3(h, "fma.rn.relu.f16") SAME3(p, "fma.rn.bf16x2") SAME3(h, "fma.rn.relu.bf16") SAME1(p, "neg.f16x2") SAME1(h, "abs.bf16")
  SAME2(p, "min.f16x2") SAME2(p, "max.NaN.bf16x2") SAME2(h, "max.xorsign.abs.f16") TEST(h, "setp.gt.f16")
  OP2(p, p, p, "set.le.f16x2.f16x2") OP2(r, p, p, "set.equ.u32.f16x2") OP2(s, h, h, "set.lt.u16.f16")
  TEXT(r, p, p, r, "setp.lt.f16x2 p|q, %1, %2; selp.u32 t0, 1, 0, p; selp.u32 %0, 2, t0, q;")
}

__global__ void conversions(Rows rows) {
  OP1(r, r, "cvt.s32.s8") OP1(r, r, "cvt.s8.s32") OP1(r, r, "cvt.sat.u8.s32") OP1(r, l, "cvt.sat.s16.u64") OP1(l, r, "cvt.sat.u64.s32")
  OP1(r, r, "cvt.sat.s32.u32") OP1(l, s, "cvt.u64.s16")
  OP1(r, f, "cvt.rzi.u32.f32") OP1(r, f, "cvt.rmi.ftz.s32.f32") OP1(r, f, "cvt.rpi.s32.f32") OP1(r, f, "cvt.rni.u8.f32")
  OP1(r, f, "cvt.rni.s8.f32") OP1(s, f, "cvt.rzi.s16.f32") OP1(l, f, "cvt.rni.s64.f32") OP1(l, f, "cvt.rzi.u64.f32")
  OP1(r, d, "cvt.rni.s32.f64") OP1(r, d, "cvt.rzi.u32.f64") OP1(s, d, "cvt.rmi.u16.f64") OP1(l, d, "cvt.rpi.u64.f64")
  OP1(r, h, "cvt.rni.s32.f16") OP1(l, h, "cvt.rzi.s64.f16")
  OP1(f, r, "cvt.rn.f32.s32") OP1(f, r, "cvt.rp.f32.u32") OP1(f, l, "cvt.rz.f32.u64") OP1(d, l, "cvt.rm.f64.s64") OP1(f, r, "cvt.rn.sat.f32.s8")
  OP1(h, r, "cvt.rz.f16.s32") OP1(h, s, "cvt.rn.f16.u16")
  OP1(f, f, "cvt.rni.f32.f32") OP1(f, f, "cvt.sat.f32.f32") OP1(f, f, "cvt.rmi.ftz.f32.f32") OP1(d, d, "cvt.rpi.f64.f64") OP1(h, h, "cvt.rzi.f16.f16")
  OP1(d, f, "cvt.f64.f32") OP1(d, f, "cvt.ftz.f64.f32") OP1(f, d, "cvt.rp.f32.f64") OP1(f, d, "cvt.rn.ftz.f32.f64") OP1(f, h, "cvt.f32.f16")
  OP1(d, h, "cvt.f64.f16") OP1(h, f, "cvt.rn.f16.f32") OP1(h, f, "cvt.rm.f16.f32") OP1(h, f, "cvt.rz.relu.f16.f32")
  OP1(h, f, "cvt.rn.satfinite.f16.f32") OP1(h, f, "cvt.rn.bf16.f32") OP1(f, h, "cvt.f32.bf16") OP2(p, f, f, "cvt.rn.f16x2.f32")
  OP2(p, f, f, "cvt.rz.relu.bf16x2.f32") OP1(r, f, "cvt.rna.tf32.f32")
  OP2(s, f, f, "cvt.rn.satfinite.e4m3x2.f32") OP2(s, f, f, "cvt.rn.satfinite.relu.e5m2x2.f32") OP1(s, p, "cvt.rn.satfinite.e5m2x2.f16x2")
  OP1(p, s, "cvt.rn.f16x2.e4m3x2") OP1(p, s, "cvt.rn.relu.f16x2.e5m2x2")
  OP2(r, r, r, "cvt.pack.sat.s16.s32") SAME3(r, "cvt.pack.sat.u8.s32.b32") SAME3(r, "cvt.pack.sat.s4.s32.b32")
}

int main() {
  record(integers);
  record(bits);
  record(video);
  record(reals);
  record(conversions);
}
