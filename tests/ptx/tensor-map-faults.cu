// A tensor copy that a GPU refuses fails the kernel with the same error. Each line of the recording names its case.
// RUN: gpucc -arch=sm_90 -w -o %t %s -lcuda
// RUN: tr -d : < %S/Inputs/tensor-map-faults.h200.txt | cut -d' ' -f2,4,6,8,10 | xargs -L1 %t 2>/dev/null \
// RUN:   | diff - %S/Inputs/tensor-map-faults.h200.txt
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
__global__ void k(const __grid_constant__ CUtensorMap map, int mode, int x, int y, int place) {
  __shared__ alignas(1024) unsigned m[2048]; __shared__ unsigned long long bar;
  unsigned b = __cvta_generic_to_shared(&bar), t = __cvta_generic_to_shared(m) + place;
  asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async;" ::"r"(b) : "memory");
#define OPS ::"r"(t), "l"(&map), "r"(x), "r"(y), "r"(b) : "memory"
  if (mode == 0) asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];" OPS);
  if (mode == 1) asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%1, {%2, %3}], [%0];" OPS);
  if (mode == 2) asm volatile("cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2}], [%4];" OPS);
  if (mode == 3) asm volatile("cp.reduce.async.bulk.tensor.2d.global.shared::cta.min.bulk_group [%1, {%2, %3}], [%0];" OPS);
  if (mode == 4) asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [%0], [%1, {%2, %3}], [%4], 3;" OPS);
  if (mode == 6) asm volatile("cp.reduce.async.bulk.tensor.2d.global.shared::cta.add.bulk_group [%1, {%2, %3}], [%0];" OPS);
  if (mode == 7) asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, 0}], [%4];" OPS);
  asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;");
  for (int i = 0; i < 100; ++i) __nanosleep(1000);
}
int main(int, char **v) {
  float *g; cudaMalloc(&g, 1 << 20); CUtensorMap map = {};
  cuuint64_t e[] = {64, 64}, p = 512; cuuint32_t box[] = {16, 4}, s[] = {1, 1};
  int type = atoi(v[5]);
  if (type >= 0) cuTensorMapEncodeTiled(&map, CUtensorMapDataType(type), 2, g, e, &p, box, s, {}, {}, {}, {});
  k<<<1, 1>>>(map, atoi(v[1]), atoi(v[2]), atoi(v[3]), atoi(v[4]));
  printf("mode %s x %s y %s place %s type %s: %s\n", v[1], v[2], v[3], v[4], v[5], cudaGetErrorName(cudaDeviceSynchronize()));
}
