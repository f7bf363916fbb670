// PTX's warp operations, barriers, atomics and copies.
#include "../Inputs/rows.h"

#include <cuda_pipeline.h>

#define WARP(text) { unsigned r; asm volatile("{ .reg .pred p, q; .reg .b32 t; .reg .b64 w; setp.lt.u32 q, %1, 3; " text " }" \
                                              : "=r"(r) : "r"(small), "r"(large) : "memory"); rows.add(text, r); }
#define FLAG "selp.u32 %0, 1, 0, p;"

__global__ void warps(Rows rows) {
  unsigned large = mix(threadIdx.x), small = threadIdx.x < 32 ? 1 : threadIdx.x < 64 ? 7 : large % 5;
  WARP("mov.u32 t, %%tid.x; mov.u32 %0, %%ntid.x; add.u32 %0, %0, t;")
  WARP("mov.u32 t, %%ctaid.y; mov.u32 %0, %%nctaid.z; add.u32 %0, %0, t;")
  WARP("mov.u32 %0, %%lanemask_eq;") WARP("mov.u32 %0, %%lanemask_le;") WARP("mov.u32 %0, %%lanemask_gt;")
  WARP("mov.u32 %0, %%lanemask_ge;") WARP("mov.u32 %0, %%dynamic_smem_size;")
  WARP("shfl.sync.down.b32 %0|p, %2, %1, 0x181f, -1; @!p mov.u32 %0, 0;")
  WARP("shfl.sync.up.b32 %0|p, %2, 3, 0x1000, -1; @!p mov.u32 %0, 0;")
  WARP("shfl.sync.bfly.b32 %0|p, %2, 9, 0x181f, -1; @!p mov.u32 %0, 0;")
  WARP("shfl.sync.idx.b32 %0, %2, %2, 0x1c1f, -1;") WARP("shfl.sync.idx.b32 %0, %2, %2, 20, -1;")
  WARP("vote.sync.all.pred p, q, -1;" FLAG) WARP("vote.sync.any.pred p, !q, -1;" FLAG) WARP("vote.sync.uni.pred p, q, -1;" FLAG)
  WARP("vote.sync.ballot.b32 %0, q, -1;") WARP("match.any.sync.b32 %0, %1, -1;")
  WARP("cvt.u64.u32 w, %1; match.all.sync.b64 %0|p, w, -1; @p sub.u32 %0, %0, 1;")
  WARP("redux.sync.min.s32 %0, %2, -1;") WARP("redux.sync.add.u32 %0, %2, -1;") WARP("redux.sync.xor.b32 %0, %2, -1;")
  WARP("bar.warp.sync -1; activemask.b32 %0;") WARP("bar.red.popc.u32 %0, 0, !q;") WARP("barrier.cta.red.and.aligned.pred p, 0, q;" FLAG)
  WARP("mov.u32 %0, 0; mov.u32 t, %1; { L: setp.eq.u32 p, t, 0; @p bra DONE; { bra L; L: } add.u32 %0, %0, %2; sub.u32 t, t, 1; bra L; DONE: }")

  // A register and a scope outlive their statement.
  unsigned r;
  asm volatile("{ .reg .pred kept;");
  asm volatile("setp.gt.u32 kept, %0, %1;" ::"r"(small), "n"(2));
  asm volatile("selp.u32 %0, %1, 0, kept; }" : "=r"(r) : "r"(large));
  rows.add("across statements", r);
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %0, 2; @p exit; }" ::"r"(small));
  rows.add("exit", 1);
}

#define MEMORY(text) { cell[0] = cell[1] = 0x3f8038003f804000ull + (t << 12) % 0x7000; u64 r = 0; \
  asm volatile("{ .reg .pred p; .reg .b16 h; .reg .b32 r<4>; .reg .b64 w; mov.b64 {r0, r1}, %2; " text " }" \
               : "+l"(r) : "l"(cell), "l"(operand) : "memory"); rows.add(text, r ^ cell[0] * 3 ^ cell[1] * 5); }

__global__ void memory(Rows rows, u64 *global) {
  __shared__ __align__(16) u64 shared[2 * Columns];
  unsigned t = threadIdx.x;
  u64 operand = (u64(mix(t)) << 32 | mix(~t)) & 0xbfffffffbfffbfff, *cell = (t % 2 ? shared : global) + 2 * t;
  MEMORY("ld.s8 %0, [%1+2];") MEMORY("ld.relaxed.gpu.v2.u32 {r0, r1}, [%1]; mov.b64 %0, {r1, r0};")
  MEMORY("ld.volatile.v2.u64 {w, %0}, [%1];") MEMORY("st.release.sys.u8 [%1+3], r0; fence.sc.gpu; membar.cta;")
  MEMORY("st.v4.u32 [%1], {r0, 7, r1, r0};") MEMORY("st.relaxed.cta.v2.u64 [%1], {%2, 1};")
  MEMORY("atom.add.u64 %0, [%1], %2;") MEMORY("atom.acq_rel.gpu.min.s32 r2, [%1+4], r0; cvt.u64.u32 %0, r2;")
  MEMORY("atom.inc.u32 r2, [%1], r0;") MEMORY("atom.dec.u32 r2, [%1], r0;") MEMORY("atom.exch.b64 %0, [%1+8], %2;")
  MEMORY("atom.cas.b32 r2, [%1], 0x3f804000, r0; cvt.u64.u32 %0, r2;") MEMORY("red.xor.b32 [%1], r1;") MEMORY("red.max.u64 [%1], %2;")
  MEMORY("red.add.f32 [%1], r0;") MEMORY("atom.add.f64 %0, [%1], %2;")
  MEMORY("cvt.u16.u32 h, r0; red.add.noftz.f16 [%1+2], h;")
  MEMORY("isspacep.global p, %1; @p ld.u64 %0, [%1]; @p prefetch.L2 [%1];")
  MEMORY("isspacep.shared p, %1; @p cvta.to.shared.u64 w, %1; @p st.shared.u32 [w+8], r0; @p cvta.shared.u64 w, w; @p ld.u64 %0, [w];")
  MEMORY("createpolicy.fractional.L2::evict_last.b64 w, 0.5; isspacep.global p, %1; @p ld.global.L1::no_allocate.L2::cache_hint.u64 %0, [%1], w;")

  __syncthreads();
  global[2 * t] = operand, global[2 * t + 1] = ~operand;
  __syncthreads();
  unsigned to = __cvta_generic_to_shared(shared + 2 * t);
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2; cp.async.wait_all;" ::"r"(to), "l"(global + 2 * t), "r"(t % 17) : "memory");
  rows.add("cp.async with a size", shared[2 * t] ^ shared[2 * t + 1] * 3);
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %2, 99; cp.async.ca.shared.global [%0], [%1+8], 8, p; cp.async.wait_all; }"
               ::"r"(to), "l"(global + 2 * t), "r"(t) : "memory");
  rows.add("cp.async with a predicate", shared[2 * t]);
  __pipeline_memcpy_async(shared + 2 * t, global + 2 * t, 16, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  rows.add("__pipeline_memcpy_async", shared[2 * t + 1]);
}

int main() {
  u64 *global;
  cudaMalloc(&global, 2 * Columns * sizeof(u64));
  record(warps);
  record(memory, global);
}
