// A loop over a range is about as fast with its threads along y as along x.
#include "cliff.cuh"

__device__ float curve(float x) {
  float s = x;
  for (int k = 0; k < 24; k++) s = fmaf(s, x, 0.25f);
  return s;
}
__global__ void along_x(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = curve(in[i]);
}
__global__ void along_y(const float *in, float *out) {
  int i = blockIdx.x * blockDim.y + threadIdx.y;
  out[i] = curve(in[i]);
}

int main() {
  int n = 1 << 19, threads = atoi("128");
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n, [&] { along_x<<<n / threads, threads>>>(in, out); },
                 [&] { along_y<<<n / threads, dim3(1, threads)>>>(in, out); });
}
