// A computed float NaN is 0x7fffffff wherever it is seen, and a moved one keeps its bits.
// RUN: %{both-modes}
// RUN: gpucc -G -o %t %s && %t | FileCheck %s
#include <cstdio>
#include <cuda_fp16.h>

__device__ __noinline__ int bitsOf(float x) { return __float_as_int(x); }

__global__ void compute(float *out, const float *in, int n) {
  __shared__ float partial[32];
  const int t = threadIdx.x;
  const float zero = in[0], infinity = in[1], carried = in[2];
  float sum = 0, sums[3] = {}, cosine;
  for (int i = 0; i < n; i++)
    sum += zero * infinity, sums[(i + t) % 3] -= carried;
  partial[t] = in[1 + 2 * (t & 1)];
  for (int step = 16; step > 0; step /= 2) {
    __syncthreads();
    if (t < step)
      partial[t] += partial[t + step];
  }
  float shuffled = __shfl_xor_sync(~0u, zero / zero, 1);
  if (t != 0)
    return;
  *out++ = sum, *out++ = sums[n % 3], *out++ = partial[0], *out++ = shuffled;
  *out++ = -(infinity - infinity), *out++ = sqrtf(-infinity), *out++ = logf(-n), *out++ = __fmul_rz(zero, infinity);
  sincosf(infinity, out++, &cosine);
  *out++ = __int_as_float(bitsOf(carried + 1));
  *out = infinity, atomicAdd(out++, -infinity);
  *out++ = __half2float(__ushort_as_half(0xfe30 + n));
  *out++ = n > 0 ? carried : sum;
  *out++ = copysignf(1, zero / zero);
  printf("%f %d\n", zero / zero * 2.0, signbit(zero / zero));
  // CHECK: {{^}}nan 0
}

int main() {
  unsigned *bits;
  cudaMallocManaged(&bits, 32 * sizeof *bits);
  bits[0] = 0, bits[1] = 0x7f800000, bits[2] = 0xffc01234, bits[3] = 0xff800000;
  compute<<<1, 32>>>((float *)bits + 4, (float *)bits, 5);
  cudaDeviceSynchronize();
  for (int i = 4; i < 18; i++)
    printf("%x\n", bits[i]);
  // CHECK-COUNT-12: 7fffffff
  // CHECK-NEXT: ffc01234
  // CHECK-NEXT: 3f800000
}
