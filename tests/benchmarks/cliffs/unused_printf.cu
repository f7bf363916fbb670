// A kernel is about as fast with a printf that never runs.
#include "cliff.cuh"

__device__ float curve(float x) {
  float s = x;
  for (int k = 0; k < 24; k++) s = fmaf(s, x, 0.25f);
  return s;
}
template <bool changed> __global__ void each(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (changed && in[i] < 0) printf("%d is negative\n", i);
  out[i] = curve(in[i]);
}

int main() {
  int n = 1 << 19;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n, [&] { each<false><<<n / 256, dim3(256)>>>(in, out); },
                 [&] { each<true><<<n / 256, dim3(256)>>>(in, out); });
}
