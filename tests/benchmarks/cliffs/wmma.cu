// A matrix product through WMMA is not much slower than one with a thread for each element.
#include "cliff.cuh"
#include <mma.h>

using namespace nvcuda::wmma;
__global__ void by_thread(int n, const half *a, const half *b, float *c) {
  int col = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += __half2float(a[row * n + k]) * __half2float(b[k * n + col]);
  c[row * n + col] = sum;
}
__global__ void by_warp(int n, const half *a, const half *b, float *c) {
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  fragment<matrix_b, 16, 16, 16, half, row_major> right;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0.0f);
  for (int k = 0; k < n; k += 16) {
    load_matrix_sync(left, a + blockIdx.y * 16 * n + k, n);
    load_matrix_sync(right, b + k * n + blockIdx.x * 16, n);
    mma_sync(sum, left, right, sum);
  }
  store_matrix_sync(c + blockIdx.y * 16 * n + blockIdx.x * 16, sum, n, mem_row_major);
}

int main() {
  int n = 256;
  std::vector<float> values = pattern(n * n);
  half *a = upload(std::vector<half>(values.begin(), values.end()));
  float *c = upload(values);
  return compare(c, n * n, [&] { by_thread<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(n, a, a, c); },
                 [&] { by_warp<<<dim3(n / 16, n / 16), 32>>>(n, a, a, c); });
}
