// Kernels that both gpucc and Clang's CUDA mode compile, the latter with no toolkit. Each reads `in` and writes `out`, which
// have Count words each, from a grid of Count threads in blocks of 128.
#ifndef __NVCC__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#include <__clang_cuda_builtin_vars.h>
#define __shfl_xor_sync(mask, value, lanes) __nvvm_shfl_sync_bfly_i32(mask, value, lanes, 31)
#define __ballot_sync __nvvm_vote_ballot_sync
#define __syncthreads_count __nvvm_bar0_popc
#define atomicAdd __nvvm_atom_add_gen_i
#define sinf __nv_sinf
#define sqrtf __nv_sqrtf
#define frexp __nv_frexp
extern "C" __device__ float __nv_sinf(float), __nv_sqrtf(float);
extern "C" __device__ double __nv_frexp(double, int *);
extern "C" __device__ void *malloc(unsigned long), free(void *);
#endif

#define KERNEL(name) extern "C" __global__ void name(int *out, const int *in, int count)
#define INDEX int(blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(integers) {
  const int i = INDEX, x = in[i], y = in[count - 1 - i] | 1;
  const long long wide = (long long)x * y;
  out[i] = x / y + x % 7 + (x >> (y & 31)) + int(wide >> 40) + __builtin_popcount(x) + (short)y * (signed char)x + (unsigned)x / 10;
}

KERNEL(floats) {
  const int i = INDEX;
  float sum = 0, largest = -1e30f;
  for (int k = 0; k < count / 32; k++) {
    const float x = float(in[k * 32 + i % 32] % 1000) / 8;
    sum = __builtin_fmaf(x, 0.5f, sum);
    largest = x > largest ? x : largest;
  }
  int exponent;
  const double fraction = frexp(double(in[i]), &exponent);
  out[i] = __builtin_bit_cast(int, sum + sinf(largest) + sqrtf(i)) ^ int(fraction * 4096) ^ exponent;
}

KERNEL(sharedArrays) {
  __shared__ int even[128], odd[128];
  int *from = even, *to = odd;
  from[threadIdx.x] = in[INDEX] & 0xffff;
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    to[threadIdx.x] = from[threadIdx.x] + (threadIdx.x >= step ? from[threadIdx.x - step] : 0);
    int *swapped = from;
    from = to, to = swapped;
  }
  out[INDEX] = from[threadIdx.x];
}

KERNEL(dynamicShared) {
  extern __shared__ int row[];
  row[threadIdx.x] = in[INDEX];
  const int odd = __syncthreads_count(in[INDEX] & 1);
  out[INDEX] = row[blockDim.x - 1 - threadIdx.x] ^ odd;
}

KERNEL(privateArrays) {
  const int i = INDEX;
  int counts[16] = {};
  short recent[6];
  for (int k = 0; k < 60; k++) {
    const int x = in[(i + k) % count];
    counts[x & 15]++;
    recent[k % 6] = short(x);
  }
  unsigned digest = recent[(unsigned)in[i] % 6];
  for (const int *each = counts; each != counts + (in[i] & 15); ++each)
    digest = digest * 31 + *each;
  out[i] = digest;
}

KERNEL(warps) {
  int x = in[INDEX] & 0xfff;
  const unsigned votes = __ballot_sync(~0u, x & 1);
  for (int lanes = 16; lanes > 0; lanes /= 2)
    x += __shfl_xor_sync(~0u, x, lanes);
  atomicAdd(&out[blockIdx.x], x ^ (votes >> 20));
}

struct Record {
  char tag;
  double weight;
  int values[5];
};
__device__ __attribute__((noinline)) Record mixed(Record record, bool negates, char shift) {
  record.weight = negates ? -record.weight : record.weight;
  record.values[record.tag & 3] += shift;
  return record;
}
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int twice(int n) { return 2 * n; }
__device__ int (*functions[])(int) = {fibonacci, twice};

KERNEL(calls) {
  const int i = INDEX, x = in[i] >> 8;
  const Record result = mixed({char(x), x * 0.25, {1, 2, 3, 4, x}}, x & 4, -3);
  out[i] = int(result.weight) + result.values[i % 5] + functions[x & 1](i % 12);
}

__constant__ short weights[2][3] = {{3, -5, 7}, {11}};
__device__ float scale = 2.5f;
struct __attribute__((packed)) Entry {
  char kind;
  const float *factor;
};
__device__ Entry entry = {2, &scale};

KERNEL(variables) {
  const int i = INDEX;
  int *cell = (int *)malloc(sizeof(int));
  *(volatile int *)cell = weights[i & 1][i % 3] + "letters"[i % 7];
  out[i] = *(volatile int *)cell * int(*entry.factor * entry.kind);
  free(cell);
}

struct alignas(16) Quad {
  float x, y, z, w;
};

KERNEL(vectorsAndSwitches) {
  const int i = INDEX;
  const Quad q = ((const Quad *)in)[i / 4];
  float chosen;
  switch (in[i] & 7) {
  case 0: chosen = q.x; break;
  case 1: chosen = q.y; break;
  case 2: return;
  case 3: chosen = q.z; break;
  case 4: chosen = q.w; break;
  case 5: chosen = float(i); break;
  default: chosen = 1;
  }
  ((float *)out)[i] = chosen;
}
