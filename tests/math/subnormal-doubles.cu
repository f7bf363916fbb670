// -ftz flushes floats and no double, however the double comes about, and leaves
// the flushing to the processor where that is safe.
// RUN: rm -rf %t.dir && mkdir %t.dir
// RUN: %{both-modes} --use_fast_math --keep --keep-dir %t.dir
// RUN: FileCheck %s --check-prefix=IR --input-file %t.dir/subnormal-doubles.kernels.ll
#include <cstdio>

// IR: define {{.*}} @floats.kernel({{.*}} #[[FLOATS:[0-9]+]]
// IR: attributes #[[FLOATS]] = {{.*}} "gpucc-processor-flushes"
extern "C" __global__ void floats(float *x, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * 0.3 + sqrt(1.0 / n);
  float y = x[1];
  x[2] = sum + sinf(y) + cosf(y) + powf(y, y) + logf(y) + hypotf(y, y) + coshf(y) + erfinvf(y) + fmodf(y, 3) + cbrtf(y);
  x[3] = x[0] * x[0];
}

__device__ __noinline__ double square(double x) { return x * x; }

#define CASES(X)                                                               \
  X(0, x * 1e-290)                                                             \
  X(1, x / 1e290)                                                              \
  X(2, exp(x - 720.0))                                                         \
  X(3, ldexp((double)x, -970))                                                 \
  X(4, __longlong_as_double(n) * 2)                                            \
  X(5, square(x * 1e-135))                                                     \
  X(6, (n + 1.0) * 0x1p-1022 - n * 0x1.8p-1022)

#define KERNEL(id, ...)                                                        \
  __global__ void tiny##id(float x, int n, long long *bits) {                  \
    bits[0] = __double_as_longlong(__VA_ARGS__);                               \
    bits[1] = __float_as_int(x * x);                                           \
  }
CASES(KERNEL)

int main() {
  float *x;
  long long *bits;
  cudaMallocManaged(&x, 4 * sizeof *x);
  cudaMallocManaged(&bits, 2 * sizeof *bits);
  x[0] = 1e-20f, x[1] = 0.5f;
  floats<<<1, 1>>>(x, 2);
  cudaDeviceSynchronize();
  printf("%g\n", x[3]);
  // CHECK: {{^}}0{{$}}
#define RUN_CASE(id, ...)                                                      \
  tiny##id<<<1, 1>>>(1e-20f, 1, bits), cudaDeviceSynchronize();                \
  printf("subnormal %d, float %lld\n", bits[0] > 0 && bits[0] < 1LL << 52, bits[1]);
  CASES(RUN_CASE)
  // CHECK-COUNT-7: subnormal 1, float 0
}
