// Checks the arithmetic, conversions, atomics and bulk reductions that sm_90 added, on edge cases and random bits.
// With the argument FILE it also writes each thread's operands and results there.
// FLAGS: -arch=sm_90
#include <cstdint>
#include <cstdio>
#include <vector>

constexpr int Count = 1024;
struct alignas(16) Cell { unsigned word[4]; };
__managed__ Cell in[Count], out[Count];

// The text has a, b and c in 32 bits, their low halves x, y and z, a and b together as w, and the address of the result
// as %7. It sets d, h or both.
#define CASES(X) \
  X("add.rn.bf16 h, x, y;") X("sub.bf16x2 d, a, b;") X("mul.rn.bf16x2 d, a, b;") \
  X("fma.rn.oob.f16x2 d, a, b, c;") X("fma.rn.oob.relu.bf16x2 d, a, b, c;") \
  X("setp.ltu.bf16 p, x, y; selp.b32 d, 1, 2, p;") X("setp.ge.bf16x2 p|q, a, b; selp.b32 d, 1, 2, p; selp.b16 h, 1, 2, q;") \
  X("set.le.bf16x2.bf16x2 d, a, b;") X("set.ne.u32.bf16x2 d, a, b;") X("set.gt.s16.bf16 h, x, y;") X("set.lt.u32.bf16 d, x, y;") \
  X("cvt.rn.bf16.s32 h, a;") X("cvt.rp.bf16.u64 h, w;") X("cvt.rn.bf16.s64 h, w;") X("cvt.rz.bf16.u16 h, x;") \
  X("cvt.rni.s32.bf16 d, x;") X("cvt.rmi.u16.bf16 h, x;") X("cvt.rzi.s64.bf16 w, x; mov.b64 {c, d}, w; xor.b32 d, d, c;") \
  X("cvt.rn.bf16.f16 h, x;") X("cvt.rn.f16.bf16 h, x;") X("cvt.rn.bf16.f64 h, w;") X("cvt.rm.bf16.f32 h, a;") X("cvt.rni.bf16.bf16 h, x;") \
  X("cvt.rn.tf32.f32 d, a;") X("cvt.rz.tf32.f32 d, a;") X("cvt.rn.relu.tf32.f32 d, a;") \
  X("add.s16x2 d, a, b;") X("add.u16x2 d, a, b;") X("min.s16x2 d, a, b;") X("max.u16x2 d, a, b;") \
  X("min.relu.s16x2 d, a, b;") X("max.relu.s32 d, a, b;") \
  X("atom.global.add.noftz.bf16 h, [%7], x;") X("red.global.add.noftz.bf16x2 [%7], a;") \
  X("atom.global.v2.f32.add {d, c}, [%7], {a, b};") X("red.global.add.v4.f32 [%7], {a, b, c, a};") \
  X("atom.global.add.noftz.v2.f16 {h, z}, [%7], {x, y};") X("red.global.max.noftz.v8.bf16 [%7], {x, y, z, x, y, z, x, y};") \
  X("atom.global.min.noftz.v4.f16x2 {a, d, b, c}, [%7], {a, b, c, a};") X("red.global.add.noftz.v2.bf16x2 [%7], {a, b};") \
  X("mov.b128 u, {w, w}; atom.global.exch.b128 v, [%7], u; mov.b128 {w, l}, v; cvt.u32.u64 d, l;") \
  X("ld.global.v2.b64 {l, m}, [%7]; and.b64 n, w, 1; xor.b64 m, m, n; mov.b128 u, {l, m}; mov.b128 v, {w, l};" \
    "atom.relaxed.gpu.global.cas.b128 v, [%7], u, v; mov.b128 {w, l}, v; cvt.u32.u64 d, w;") \
  BULK(X, "add.f32") BULK(X, "add.f64") BULK(X, "add.noftz.f16") BULK(X, "add.noftz.bf16") BULK(X, "min.f16") BULK(X, "max.bf16") \
  BULK(X, "min.s64") BULK(X, "add.u64") BULK(X, "dec.u32") BULK(X, "xor.b64")
#define BULK(X, Operation) \
  X("fence.proxy.async; cp.reduce.async.bulk.global.shared::cta.bulk_group." Operation " [%7], [%6], 16; cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;")

__global__ void apply(int wanted, uint2 *results) {
  __shared__ Cell staged[64];
  int i = blockIdx.x * 64 + threadIdx.x, number = 0;
  Cell own = staged[threadIdx.x] = in[i];
  unsigned d = 0;
  unsigned short h = 0;
#define APPLY(Text) \
  if (number++ == wanted) \
    asm volatile("{ .reg .b32 a, b, c, d; .reg .b16 x, y, z, h; .reg .b64 w, l, m, n; .reg .b128 u, v; .reg .pred p, q;" \
                 "mov.b32 a, %2; mov.b32 b, %3; mov.b32 c, %4; mov.b32 d, %5; mov.b16 h, 0; mov.b64 w, {b, a};" \
                 "cvt.u16.u32 x, a; cvt.u16.u32 y, b; cvt.u16.u32 z, c;" Text "mov.b32 %0, d; mov.b16 %1, h; }" \
                 : "=r"(d), "=h"(h) : "r"(own.word[0]), "r"(own.word[1]), "r"(own.word[2]), "r"(0), \
                   "r"(unsigned(__cvta_generic_to_shared(staged + threadIdx.x))), "l"(out + i) : "memory");
  CASES(APPLY)
  results[i] = {d, h};
}

struct alignas(16) Pair { unsigned long long low, high; };
__global__ void swapPairs(Pair *pairs) {
  for (Pair seen = {}, before;; ) {
    before = seen, seen = atomicCAS(pairs, before, Pair{before.low + 1, before.high + threadIdx.x});
    if (seen.low == before.low && seen.high == before.high) break;
  }
  if (blockIdx.x + threadIdx.x == 0) pairs[2] = atomicExch(pairs + 1, Pair{5, 6});
}

uint64_t state = 1;
unsigned next() { return (state = state * 6364136223846793005u + 1442695040888963407u) >> 32; }
unsigned half() {
  const unsigned edges[] = {0, 1, 0x7f, 0x80, 0x3ff, 0x1000, 0x3000, 0x3c00, 0x3f80, 0x3fc0, 0x4020, 0x7bff, 0x7c00, 0x7f7f, 0x7f80, 0x7ff7, 0x7fff};
  unsigned bits = next();
  return bits % 3 ? bits >> 16 : edges[next() % 17] | (bits >> 16 & 0x8000);
}

int main(int count, char **arguments) {
  FILE *dump = count > 1 ? fopen(arguments[1], "wb") : nullptr;
  uint2 *results;
  cudaMallocManaged(&results, Count * sizeof(uint2));
#define NAME(Text) Text,
  int number = 0;
  for (const char *name : {CASES(NAME)}) {
    for (Cell *cells : {in, out})
      for (int i = 0; i < 4 * Count; ++i) {
        unsigned low = half();
        cells[i / 4].word[i % 4] = half() << 16 | low;
      }
    std::vector<Cell> before(out, out + Count);
    apply<<<Count / 64, 64>>>(number++, results);
    if (cudaError_t status = cudaDeviceSynchronize()) return printf("%s %s\n", name, cudaGetErrorName(status));
    unsigned hash = 0;
    for (int i = 0; i < Count; ++i) {
      for (unsigned word : {results[i].x, results[i].y, out[i].word[0], out[i].word[1], out[i].word[2], out[i].word[3]})
        hash = (hash ^ hash >> 15) * 0x2c1b3c6d + word;
      if (dump) fwrite(in + i, 16, 1, dump), fwrite(&before[i], 16, 1, dump), fwrite(out + i, 16, 1, dump), fwrite(results + i, 8, 1, dump);
    }
    printf("%08x %.100s\n", hash, name);
  }
  Pair *pairs = (Pair *)out;
  pairs[0] = {}, pairs[1] = {3, 4};
  swapPairs<<<4, 40>>>(pairs);
  cudaDeviceSynchronize();
  printf("%llu %llu %llu %llu\n", pairs[0].low, pairs[0].high, pairs[1].high, pairs[2].low);
}
