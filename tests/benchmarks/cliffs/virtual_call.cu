// A kernel is about as fast when all its threads call one virtual function as when they call it directly.
#include "cliff.cuh"

__device__ float curve(float x) {
  float s = x;
  for (int k = 0; k < 24; k++) s = fmaf(s, x, 0.25f);
  return s;
}
struct Model {
  __device__ virtual float at(float x) const { return x; }
};
struct Curved : Model {
  __device__ float at(float x) const override { return curve(x); }
};
__global__ void create(Model **model, bool curved) { *model = curved ? new Curved : new Model; }
__global__ void direct(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = curve(in[i]);
}
__global__ void dispatched(Model **model, const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = (*model)->at(in[i]);
}

int main() {
  int n = 1 << 19;
  float *in = upload(pattern(n)), *out = upload(pattern(n));
  Model **model = upload(std::vector<Model *>(1));
  create<<<1, 1>>>(model, true);
  return compare(out, n, [&] { direct<<<n / 256, 256>>>(in, out); }, [&] { dispatched<<<n / 256, 256>>>(model, in, out); });
}
