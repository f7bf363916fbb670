// A stencil is about as fast when it splits a 64-bit index as a 32-bit one.
#include "cliff.cuh"

template <class Index> __global__ void stencil(Index width, const float *in, float *out) {
  Index i = Index(blockIdx.x) * blockDim.x + threadIdx.x, x = i % width, y = i / width;
  out[i] = in[y * width + (x + 1) % width] + in[y * width + (x + width - 1) % width];
}

int main() {
  int n = 1000 << 10;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n, [&] { stencil<int><<<n / 256, 256>>>(1000, in, out); },
                 [&] { stencil<size_t><<<n / 256, 256>>>(1000, in, out); });
}
