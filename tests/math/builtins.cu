// Built-ins that no recording covers: those that nvcc 13 dropped or that need a newer GPU, those that programs
// define for themselves, and CUDA's own math functions on the host.
// RUN: %{both-modes}
#include <cstdio>
#include <cuda_fp16.h>

__device__ double atomicAdd(double *address, double) { return *address = -1; }
__device__ double __shfl_down(double, unsigned, int = 32) { return -2; }
template <class T> __device__ T __ldg(const T *) { return T{-3}; }

struct Own { int value; };
struct Data { double sum; float4 vector; Own own; unsigned count, peak; half2 pair; };

__global__ void run(Data *data) {
  const int lane = threadIdx.x;
  atomicAdd(&data->sum, 1.0);
  atomicAdd(&data->vector, make_float4(1, 2, 3, lane));
  atomicAdd(&data->pair, __floats2half2_rn(1, 0.25f));
  __nv_atomic_add(&data->count, 2, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_fetch_max(&data->peak, lane, __NV_ATOMIC_RELAXED);
  __syncthreads();
  if (lane % 2) return;

  const unsigned voters = __ballot(lane < 8);
  const int all_even = __all(lane % 2 == 0), any_odd = any(lane % 2), across = __shfl_xor(lane, 6);
  if (lane) return;
  // CHECK: 0x55 1 0 6
  printf("%#x %d %d %d\n", voters, all_even, any_odd, across);
  // CHECK-NEXT: -1 -2 -3
  printf("%g %g %d\n", __ldg(&data->sum), __shfl_down(0.0, 1), __ldg(&data->own).value);
  // CHECK-NEXT: 496 8 64 31
  printf("%g %g %u %u\n", __ldcg(&data->vector).w, __high2float(__ldcv(&data->pair)),
         __nv_atomic_load_n(&data->count, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK), __ldcs(&data->peak));
  // CHECK-NEXT: 0x1.0000000000001p+0 -2 -3
  printf("%a %d %d\n", dadd(1, 1e-30, cudaRoundPosInf), double2int(-2.5), double2int(-2.5, cudaRoundMinInf));

  float (*const table[])(float) = {sqrtf, expf, rsqrtf};
  // CHECK-NEXT: 8 0.125
  printf("%g %g\n", table[data->count - 64](64), table[data->count - 62](64));
  // Whole powers are exact.
  const float ten = data->count - 54;
  // CHECK-NEXT: 1000 -100000 1e+22 3 3 1
  printf("%.9g %.9g %.17g %.9g %.17g %.9g\n", powf(ten, 3), powf(-ten, 5), pow(double(ten), 22), log10f(ten * 100),
         log10(ten * 100.0), erfcf(ten - 10));
}

int main() {
  Data *data;
  cudaMalloc(&data, sizeof *data);
  cudaMemset(data, 0, sizeof *data);
  run<<<1, 32>>>(data);
  cudaDeviceSynchronize();
  // CHECK-NEXT: 0.5 1 0.5 1.95996 13 9
  printf("%g %g %g %g %g %d\n", rsqrtf(4), sinpi(2.5), normcdf(0.0), normcdfinv(0.975), norm3d(3, 4, 12),
         __vimax3_s32(1, 9, -4));
}
