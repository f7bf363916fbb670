// A block sum is about as fast with an assert that never fails.
#include "cliff.cuh"
#include <cassert>

template <bool changed> __global__ void block_sums(const float *in, float *out) {
  __shared__ float partial[256];
  int t = threadIdx.x;
  partial[t] = in[blockIdx.x * blockDim.x + t];
  if (changed) assert(partial[t] >= 0);
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half) partial[t] += partial[t + half];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = partial[0];
}

int main() {
  int n = 1 << 20;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n / 256, [&] { block_sums<false><<<n / 256, 256>>>(in, out); },
                 [&] { block_sums<true><<<n / 256, 256>>>(in, out); });
}
