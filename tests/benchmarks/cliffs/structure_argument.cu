// A kernel that indexes an array in a structure is about as fast with the structure passed by value as by pointer.
#include "cliff.cuh"

struct Layout {
  long size[24], stride[24];
  int axes;
};
__device__ long offset(const Layout &layout, long i) {
  long at = 0;
  for (int axis = layout.axes - 1; axis > 0; axis--) at += i % layout.size[axis] * layout.stride[axis], i /= layout.size[axis];
  return at + i * layout.stride[0];
}
__global__ void by_pointer(const Layout *from, const Layout *to, const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[offset(*to, i)] = in[offset(*from, i)];
}
__global__ void by_value(Layout from, Layout to, const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[offset(to, i)] = in[offset(from, i)];
}

int main() {
  int n = 1 << 18;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  Layout layout = {{512, 512}, {512, 1}, 2}, *stored = upload(std::vector<Layout>{layout});
  return compare(out, n, [&] { by_pointer<<<n / 256, 256>>>(stored, stored, in, out); },
                 [&] { by_value<<<n / 256, 256>>>(layout, layout, in, out); });
}
