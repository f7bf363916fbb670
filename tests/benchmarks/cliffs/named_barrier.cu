// A block sum is about as fast with a numbered barrier for all its threads as with __syncthreads.
#include "cliff.cuh"

template <bool changed> __global__ void block_sums(const float *in, float *out) {
  __shared__ float partial[256];
  int t = threadIdx.x;
  partial[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half) partial[t] += partial[t + half];
    if (changed) asm volatile("bar.sync 1, 256;" ::: "memory");
    else __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = partial[0];
}

int main() {
  int n = 1 << 17;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n / 256, [&] { block_sums<false><<<n / 256, 256>>>(in, out); },
                 [&] { block_sums<true><<<n / 256, 256>>>(in, out); });
}
