// Checks the ways in which the blocks of a cluster reach each other's shared memory.
// FLAGS: -gencode arch=compute_90a,code=sm_90a -lcuda
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda.h>
namespace cg = cooperative_groups;

constexpr int Blocks = 12, Threads = 96;
__managed__ __align__(128) unsigned in[1024], out[Blocks * Threads];

__device__ unsigned address(const void *p) { return __cvta_generic_to_shared(p); }
__device__ unsigned address(const void *p, unsigned rank) {
  unsigned mapped;
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(mapped) : "r"(address(p)), "r"(rank));
  return mapped;
}
__device__ void prepare(unsigned long long *barrier, unsigned arrivals, unsigned bytes) {
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], %1; mbarrier.arrive.expect_tx.shared.b64 _, [%0], %2; fence.mbarrier_init.release.cluster;"
                 ::"r"(address(barrier)), "r"(arrivals), "r"(bytes) : "memory");
  asm volatile("fence.proxy.async; barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;" ::: "memory");
}
__device__ void await(unsigned long long *barrier) {
  asm volatile("{ .reg .pred p; AGAIN: mbarrier.try_wait.parity.acquire.cluster.shared::cta.b64 p, [%0], 0; @!p bra AGAIN; }"
               ::"r"(address(barrier)) : "memory");
}
#define KERNEL(Name, ...) \
  __global__ void __cluster_dims__(4) Name(const __grid_constant__ CUtensorMap map) { \
    __shared__ alignas(128) unsigned mine[Threads], other[Threads]; \
    __shared__ unsigned long long barrier; \
    cg::cluster_group cluster = cg::this_cluster(); \
    unsigned t = threadIdx.x, rank = cluster.block_rank(), next = (rank + 1) % 4; \
    mine[t] = blockIdx.x * 1000 + t, other[t] = 7; \
    __VA_ARGS__ \
    cluster.sync(); \
    out[blockIdx.x * Threads + t] = mine[t] * 3 + other[t]; \
  }

KERNEL(atomics, cluster.sync(); atomicAdd(cluster.map_shared_rank(other, t % 4) + t / 8, t + rank);
       asm volatile("red.relaxed.cluster.shared::cluster.max.u32 [%0], %1;" ::"r"(address(mine + t % 5, next)), "r"(t * 70) : "memory");)
KERNEL(spaces, unsigned *far = cluster.map_shared_rank(mine + t, t % 4), *back = cluster.map_shared_rank(far, rank), owner, generic, near;
       asm("getctarank.shared::cluster.u32 %0, %1;" : "=r"(owner) : "r"(address(mine, next)));
       asm("{ .reg .b64 p; mapa.u64 p, %1, %2; getctarank.u64 %0, p; }" : "=r"(generic) : "l"(far), "r"(t % 3));
       asm("{ .reg .pred p; isspacep.shared::cluster p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(near) : "l"(far));
       other[t] = __isShared(far) + 2 * __isClusterShared(far) + 4 * __isGlobal(far) + 8 * __isCtaShared(far) + 16 * (back == mine + t) +
                  32 * cluster.query_shared_rank(far) + 128 * owner + 512 * generic + 2048 * near + 4096 * __isClusterShared(in);)
KERNEL(split, for (int round = 0; round < 3; ++round) {
         cluster.barrier_arrive(); unsigned own = mine[t]; cluster.barrier_wait();
         unsigned theirs = *cluster.map_shared_rank(mine + Threads - 1 - t, next);
         cluster.sync(); mine[t] = own + 2 * theirs; })
KERNEL(exits, if (t >= 32 + 32 * (rank % 2)) return; cluster.sync(); other[t] = *cluster.map_shared_rank(mine + t % 32, next);)
KERNEL(arrivals, prepare(&barrier, 1 + Threads, 0);
       asm volatile("st.shared::cluster.u32 [%0], %1; mbarrier.arrive.release.cluster.shared::cluster.b64 _, [%2];"
                    ::"r"(address(other + t, next)), "r"(mine[t]), "r"(address(&barrier, next)) : "memory");
       await(&barrier); mine[t] = other[Threads - 1 - t];)
KERNEL(stores, prepare(&barrier, 1, 8 * 16 + Threads * 4);
       if (t < 8) asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [%0], {%1, %2, %1, %2}, [%3];"
                               ::"r"(address(other + 4 * t, next)), "r"(t), "r"(rank), "r"(address(&barrier, next)) : "memory");
       asm volatile("red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.add.u32 [%0], %1, [%2];"
                    ::"r"(address(other + 40 + t % 4, next)), "r"(t), "r"(address(&barrier, next)) : "memory");
       await(&barrier); mine[t] = other[Threads - 1 - t];)
KERNEL(copies, prepare(&barrier, 1, 256);
       if (t == 0) asm volatile("cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes [%0], [%1], 128, [%2];"
                                "cp.reduce.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes.add.u32 [%0 + 128], [%1], 128, [%2];"
                                ::"r"(address(other, next)), "r"(address(mine)), "r"(address(&barrier, next)) : "memory");
       await(&barrier);)
KERNEL(multicast, prepare(&barrier, 1, rank % 2 ? 4 * 64 + 128 : 4 * 64);
       if (t == 0) asm volatile("cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [%0], [%1, {%2}], [%3], %4;"
                                ::"r"(address(other + 32 * (rank / 2))), "l"(&map), "r"(blockIdx.x * 32), "r"(address(&barrier)),
                                "h"((unsigned short)(5 << rank % 2)) : "memory");
       if (t == 0 && rank == 2)
         asm volatile("cp.async.bulk.prefetch.L2.global [%1], 128;"
                      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [%0], [%1], 128, [%2], %3;"
                      ::"r"(address(mine)), "l"(in + 500), "r"(address(&barrier)), "h"((unsigned short)10) : "memory");
       await(&barrier);)

// The block edits a copy of the map, publishes it, and loads through it.
__device__ CUtensorMap edited[Blocks];
KERNEL(editing, __shared__ CUtensorMap draft; prepare(&barrier, 1, 256);
       if (t < 32) {
         ((unsigned *)&draft)[t] = ((const unsigned *)&map)[t];
         __syncwarp();
         if (t == 0)
           asm volatile("tensormap.replace.tile.global_address.shared::cta.b1024.b64 [%0], %1; tensormap.replace.tile.rank.shared::cta.b1024.b32 [%0], 1;"
                        "tensormap.replace.tile.global_dim.shared::cta.b1024.b32 [%0], 0, 13; tensormap.replace.tile.global_dim.shared::cta.b1024.b32 [%0], 1, 7;"
                        "tensormap.replace.tile.global_stride.shared::cta.b1024.b64 [%0], 0, 96; tensormap.replace.tile.box_dim.shared::cta.b1024.b32 [%0], 0, 16;"
                        "tensormap.replace.tile.box_dim.shared::cta.b1024.b32 [%0], 1, 8; tensormap.replace.tile.element_stride.shared::cta.b1024.b32 [%0], 1, 2;"
                        "tensormap.replace.tile.elemtype.shared::cta.b1024.b32 [%0], 7; tensormap.replace.tile.fill_mode.shared::cta.b1024.b32 [%0], 1;"
                        ::"r"(address(&draft)), "l"(in + 4 * blockIdx.x) : "memory");
         __syncwarp();
         asm volatile("tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [%0], [%1], 128;"
                      "fence.proxy.tensormap::generic.acquire.gpu [%0], 128;" ::"l"(edited + blockIdx.x), "r"(address(&draft)) : "memory");
         if (t == 0) asm volatile("prefetch.tensormap [%1]; cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {0, %3}], [%2];"
                                  ::"r"(address(other)), "l"(edited + blockIdx.x), "r"(address(&barrier)), "r"(rank) : "memory");
       }
       await(&barrier);)

int main() {
  for (int i = 0; i < 1024; ++i) in[i] = i * 17 + 5;
  CUtensorMap map;
  cuuint64_t extent = 1024, pitch = 4096;
  cuuint32_t box = 32, step = 1;
  cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_UINT32, 1, in, &extent, &pitch, &box, &step, {}, {}, {}, {});
  auto run = [&](const char *name, void (*kernel)(CUtensorMap)) {
    kernel<<<Blocks, Threads>>>(map);
    cudaError_t status = cudaDeviceSynchronize();
    unsigned hash = 0, sample[] = {out[0], out[1], out[Threads + 13]};
    for (unsigned &each : out) hash = hash * 33 + each, each = 0;
    printf("%s: %s %08x %u %u %u\n", name, cudaGetErrorName(status), hash, sample[0], sample[1], sample[2]);
  };
#define RUN(Name) run(#Name, Name);
  RUN(atomics) RUN(spaces) RUN(split) RUN(exits) RUN(arrivals) RUN(stores) RUN(copies) RUN(multicast) RUN(editing)
}
