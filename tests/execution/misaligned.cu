// What a GPU refuses for its alignment fails here too, without --check.
// RUN: for mode in vector fiber; do \
// RUN:   gpucc -arch=sm_90 -w --exec=$mode -o %t %s && \
// RUN:   for test in $(seq 0 14); do $GPUCC_TEST_EMULATOR %t $test 2>/dev/null; done \
// RUN:     | FileCheck %s || exit 1; \
// RUN: done
// CHECK-COUNT-14: cudaSuccess, then cudaErrorMisalignedAddress
// Being outside a surface comes first.
// CHECK-NEXT: cudaSuccess, then cudaErrorIllegalAddress
#include <cstdio>
#include <cstdlib>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>

// Each kernel gets an offset of 16 bytes, and then one that is misaligned for it.
#define KERNEL(name) __global__ void name(char *global, int offset, cudaSurfaceObject_t surface)
__shared__ __align__(16) char shared[2048];
__device__ void keep(char *global) { __syncthreads(), global[threadIdx.x] = shared[threadIdx.x]; }

KERNEL(onArray) { atomicAdd((int *)(global + offset) + threadIdx.x, 1); }
KERNEL(onOneWord) { atomicMax((unsigned long long *)(global + offset), threadIdx.x); }
KERNEL(inOneLane) { atomicCAS((int *)(global + (threadIdx.x == 37 ? offset : 0)), 0, 1); }
KERNEL(onFloat) { atomicAdd((float *)(global + offset), 1); }
KERNEL(onHalves) { atomicAdd((__half2 *)(global + offset), __half2(1, 1)); }
KERNEL(onPair) { atomicAdd((float2 *)(global + offset), make_float2(1, 1)); }
KERNEL(inShared) { atomicAdd((int *)(shared + offset) + threadIdx.x % 5, 1), keep(global); }
KERNEL(atFixedOffset) {
  if (offset != 16) atomicExch((int *)(shared + 2), 1);
  keep(global);
}
KERNEL(inPtx) { asm volatile("red.global.add.noftz.f16x2 [%0], %1;" ::"l"(global + offset), "r"(1) : "memory"); }
KERNEL(acquiring) { asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(*(int *)global) : "l"(global + offset)); }
KERNEL(copyAtOnce) {
  __pipeline_memcpy_async(shared + 16 * threadIdx.x, global + offset, 16);
  __pipeline_commit(), __pipeline_wait_prior(0), keep(global + 2048);
}
KERNEL(lateCopy) {
  __pipeline_memcpy_async(shared + 16 * threadIdx.x + offset, global, 16);
  __pipeline_commit(), __syncthreads(), __pipeline_wait_prior(0), keep(global + 2048);
}
KERNEL(matrixRows) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(((int *)global)[threadIdx.x])
               : "r"(unsigned(__cvta_generic_to_shared(shared + threadIdx.x % 8 * (32 + offset)))));
}
KERNEL(onSurface) { surf2Dwrite(1.f, surface, offset, 0); }

int main(int, char **arguments) {
  const struct {
    void (*kernel)(char *, int, cudaSurfaceObject_t);
    int offset;
  } tests[] = {{onArray, 2},  {onOneWord, 4},     {inOneLane, 1}, {onFloat, 2},   {onHalves, 2},   {onPair, 4},
               {inShared, 3}, {atFixedOffset, 0}, {inPtx, 2},     {acquiring, 2}, {copyAtOnce, 8}, {lateCopy, 4},
               {matrixRows, 8}, {onSurface, 1}, {onSurface, 1001}};
  auto test = tests[atoi(arguments[1])];
  char *global;
  cudaMalloc(&global, 4096);
  cudaResourceDesc resource = {cudaResourceTypeArray};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&resource.res.array.array, &format, 16, 16, cudaArraySurfaceLoadStore);
  cudaSurfaceObject_t surface;
  cudaCreateSurfaceObject(&surface, &resource);
  test.kernel<<<2, 64>>>(global, 16, surface);
  printf("%s, ", cudaGetErrorName(cudaDeviceSynchronize()));
  test.kernel<<<2, 64>>>(global, test.offset, surface);
  printf("then %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
