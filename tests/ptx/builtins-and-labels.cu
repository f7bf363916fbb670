// Functions of NVIDIA's device compiler, and branches between asm statements.
// RUN: %{both-modes}
#include <cstdio>

extern "C" {
__device__ float __nv_sqrtf(float);
__device__ double __nv_exp2(double);
__device__ float __nv_fast_exp10f(float);
__device__ int __nv_popc(int);
__device__ int __nv_float2int_ru(float);
__device__ int __nv_isnand(double);
__device__ unsigned __nv_umin(unsigned, unsigned);
__device__ unsigned short __nv_float2half_rn(float);
__device__ float __nvvm_fmax_f(float, float);
__device__ double __nvvm_fma_rn_d(double, double, double);
__device__ int __nvvm_mulhi_i(int, int);
__device__ int __nvvm_f2i_rn(float);
__device__ void __nvvm_membar_gl();
}

__global__ void builtins(float four, int bits) {
  printf("%g %g %.0f %d %d %d %u %x\n", __nv_sqrtf(four), __nv_exp2(four), __nv_fast_exp10f(four / 2), __nv_popc(bits),
         __nv_float2int_ru(four + 0.1f), __nv_isnand(four), __nv_umin(bits, -1), __nv_float2half_rn(four));
  // CHECK: 2 16 100 3 5 0 7 4400
  __nvvm_membar_gl();
  printf("%g %g %d %d\n", __nvvm_fmax_f(four, 5), __nvvm_fma_rn_d(four, 2, 1), __nvvm_mulhi_i(bits << 28, 16), __nvvm_f2i_rn(four + 1.5f));
  // CHECK-NEXT: 5 9 7 6
}

__global__ void labels(int *out) {
  int rounds, marked;
  asm volatile("{ .reg .pred more; .reg .u32 count; mov.u32 count, 0;");
  asm volatile("AGAIN: add.u32 count, count, 1;");
  asm volatile("setp.le.u32 more, count, %0; @more bra AGAIN;" ::"r"(threadIdx.x));
  asm volatile("mov.u32 %0, count; }" : "=r"(rounds));

  // The same label in another scope, and a branch from a statement with an output.
  asm volatile("{ .reg .pred odd; mov.u32 %0, 10; setp.ne.u32 odd, %1, 0; @odd bra AGAIN;" : "=r"(marked) : "r"(threadIdx.x & 1));
  asm volatile("st.u32 [%0], 1;" ::"l"(out + 4 + threadIdx.x) : "memory");
  asm volatile("AGAIN: }");
  out[threadIdx.x] = rounds + marked;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 8 * sizeof *out);
  cudaMemset(out, 0, 8 * sizeof *out);
  builtins<<<1, 1>>>(4, 7);
  labels<<<1, 4>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 8; ++i)
    printf("%d ", out[i]);
  // CHECK-NEXT: 11 12 13 14 1 0 1 0
}
