// A kernel is about as fast when its function is __noinline__.
#include "cliff.cuh"

__device__ float curve(float x) {
  float s = x;
  for (int k = 0; k < 24; k++) s = fmaf(s, x, 0.25f);
  return s;
}
__device__ __noinline__ float kept(float x) { return curve(x); }
template <bool changed> __global__ void each(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = changed ? kept(in[i]) : curve(in[i]);
}

int main() {
  int n = 1 << 19;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n, [&] { each<false><<<n / 256, 256>>>(in, out); },
                 [&] { each<true><<<n / 256, 256>>>(in, out); });
}
