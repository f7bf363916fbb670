// The sm_90 instructions that CCCL uses, and a modifier pasted in by the constraint "C".
// RUN: %{both-modes} -arch=sm_90
// RUN: gpucc -arch=sm_90 --check -o %t %s && %t > %t.out && FileCheck %s < %t.out
#include <cstdio>

__managed__ __align__(16) int data[32];
constexpr char Parity[] = ".parity";

__global__ void reverse() {
  __shared__ __align__(16) int staged[32];
  __shared__ unsigned long long barrier;
  unsigned at = __cvta_generic_to_shared(&barrier);
  if (threadIdx.x == 0) asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async;" ::"r"(at) : "memory");
  __syncthreads();
  // The phase must outlast its only arrival, until the bytes have come.
  asm volatile("{ .reg .pred p; elect.sync _|p, -1; @!p bra SKIP;"
               "  mbarrier.arrive.expect_tx.release.cta.shared::cta.b64 _, [%0], 128;"
               "  mbarrier.test_wait.parity.shared.b64 p, [%0], 0; @p trap;"
               "  cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%1], [%2], 128, [%0];"
               "SKIP: mbarrier.try_wait%3.shared.b64 p, [%0], 0; @!p bra SKIP; }"
               ::"r"(at), "r"(unsigned(__cvta_generic_to_shared(staged))), "l"(data), "C"(Parity) : "memory");
  data[threadIdx.x] = staged[31 - threadIdx.x];
}

int main() {
  for (int i = 0; i < 32; i++) data[i] = i;
  reverse<<<1, 32>>>();
  // CHECK: cudaSuccess 31 0
  const char *result = cudaGetErrorName(cudaDeviceSynchronize());
  printf("%s %d %d\n", result, data[0], data[31]);
}
