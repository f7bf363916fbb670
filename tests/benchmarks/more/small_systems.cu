// Each thread solves its own system of eight equations in double precision, by elimination with pivoting, as chemistry codes do.
#define BLOCK 64
#define N 8
#ifdef HOST
#define GLOBAL
using std::fabs;
#endif
__device__ void solve(int cell, GLOBAL const double *matrices, GLOBAL const double *sides, GLOBAL double *out) {
  double a[N][N], x[N];
  for (int i = 0; i < N; i++) {
    x[i] = sides[cell * N + i];
    for (int j = 0; j < N; j++) a[i][j] = matrices[(cell * N + i) * N + j];
  }
  for (int k = 0; k < N; k++) {
    int pivot = k;
    for (int i = k + 1; i < N; i++)
      if (fabs(a[i][k]) > fabs(a[pivot][k])) pivot = i;
    if (pivot != k) {
      for (int j = k; j < N; j++) {
        double swapped = a[k][j];
        a[k][j] = a[pivot][j], a[pivot][j] = swapped;
      }
      double swapped = x[k];
      x[k] = x[pivot], x[pivot] = swapped;
    }
    for (int i = k + 1; i < N; i++) {
      double factor = a[i][k] / a[k][k];
      for (int j = k + 1; j < N; j++) a[i][j] -= factor * a[k][j];
      x[i] -= factor * x[k];
    }
  }
  for (int i = N - 1; i >= 0; i--) {
    for (int j = i + 1; j < N; j++) x[i] -= a[i][j] * x[j];
    out[cell * N + i] = x[i] /= a[i][i];
  }
}
#ifndef HOST
__global__ void small_systems(int n, GLOBAL const double *matrices, GLOBAL const double *sides, GLOBAL double *out) {
  int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell < n) solve(cell, matrices, sides, out);
}
#else
void setup(Bench &b) {
  int n = 40'000;
  double *matrices = b.input<double>(n * N * N, uniform(-1, 1)), *sides = b.input<double>(n * N, uniform(-1, 1)), *out = b.output<double>(n * N);
  b.launch({blocks(n, BLOCK)}, n, matrices, sides, out);
  b.reference = [=] {
#pragma omp parallel for
    for (int cell = 0; cell < n; cell++) solve(cell, matrices, sides, out);
  };
}
#endif
