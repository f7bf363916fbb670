// A loop over a range is about as fast with blocks of 100 threads.
#include "cliff.cuh"

__device__ float curve(float x) {
  float s = x;
  for (int k = 0; k < 24; k++) s = fmaf(s, x, 0.25f);
  return s;
}
__global__ void each(int n, const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = curve(in[i]);
}

int main() {
  int n = 1 << 19;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n, [&] { each<<<n / 256, 256>>>(n, in, out); },
                 [&] { each<<<n / 100 + 1, 100>>>(n, in, out); });
}
