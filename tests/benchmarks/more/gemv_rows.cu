// y = A x with one row for each thread, so that neighbouring threads read far apart.
#define BLOCK 128
#ifndef HOST
__global__ void gemv_rows(int rows, int cols, GLOBAL const float *A, GLOBAL const float *x, GLOBAL float *y) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0.0f;
  for (int c = 0; c < cols; c++) sum += A[row * cols + c] * x[c];
  y[row] = sum;
}
#else
void setup(Bench &b) {
  int rows = 6000, cols = 4000;
  float *A = b.input<float>(rows * cols, uniform(0, 1)), *x = b.input<float>(cols, uniform(0, 1)), *y = b.output<float>(rows);
  b.launch({blocks(rows, BLOCK)}, rows, cols, A, x, y);
  b.reference = [=] {
#pragma omp parallel for
    for (int row = 0; row < rows; row++) {
      float sum = 0;
      for (int c = 0; c < cols; c++) sum += A[row * cols + c] * x[c];
      y[row] = sum;
    }
  };
}
#endif
