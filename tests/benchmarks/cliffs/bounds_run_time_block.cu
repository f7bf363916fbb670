// A kernel with launch bounds is about as fast when its 16 x 16 block is known only at run time.
#include "cliff.cuh"

template <int copy> __global__ void __launch_bounds__(256) warp_sums(const float *in, float *out) {
  int i = blockIdx.x * 256 + threadIdx.y * blockDim.x + threadIdx.x;
  float v = in[i];
  for (int bit = 16; bit > 0; bit /= 2) v += __shfl_xor_sync(0xffffffff, v, bit);
  out[i] = v;
}

int main() {
  int n = 1 << 18, side = atoi("16");
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  return compare(out, n, [&] { warp_sums<0><<<n / 256, dim3(16, 16)>>>(in, out); },
                 [&] { warp_sums<1><<<n / 256, dim3(side, side)>>>(in, out); });
}
