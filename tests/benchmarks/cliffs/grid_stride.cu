// A loop over a range is about as fast as a grid-stride loop with 64-bit indices.
#include "cliff.cuh"

__global__ void each(int n, const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 2 * in[i];
}
__global__ void strides(size_t n, const float *in, float *out) {
  for (size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x; i < n; i += size_t(gridDim.x) * blockDim.x) out[i] = 2 * in[i];
}

int main() {
  int n = 1 << 21;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n, [&] { each<<<n / 256, 256>>>(n, in, out); },
                 [&] { strides<<<96, 256>>>(n, in, out); });
}
