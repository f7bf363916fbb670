// Adds two column-major matrices, so that threadIdx.x runs across memory.
#define BLOCK 16, 16
#ifndef HOST
__global__ void column_major(int n, GLOBAL const float *a, GLOBAL const float *b, GLOBAL float *sum) {
  int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column < n && row < n) sum[column * n + row] = a[column * n + row] + b[column * n + row];
}
#else
void setup(Bench &b) {
  int n = 3000;
  float *x = b.input<float>(n * n, uniform(0, 1)), *y = b.input<float>(n * n, uniform(0, 1)), *sum = b.output<float>(n * n);
  b.launch({blocks(n, 16), blocks(n, 16)}, n, x, y, sum);
  b.reference = [=] {
#pragma omp parallel for
    for (int i = 0; i < n * n; i++) sum[i] = x[i] + y[i];
  };
}
#endif
