// Vector code reads more than the threads do, but never in another page.
// RUN: %{both-modes}
// RUN: gpucc -arch=sm_89 --remarks -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=REMARK
#include <cstdio>
#include <sys/mman.h>
#include <unistd.h>

// Lanes drop out one by one, so the load is masked.
__global__ void runLength(const unsigned char *bytes, int count, int *total) {
  int t = threadIdx.x, length = 0;
  while (t + length < count && bytes[t + length] != 0)
    length++;
  atomicAdd(total, length);
}

// The last pixel is cut short after the field that is read.
__global__ void greenOnly(const unsigned char *bytes, int *total) { atomicAdd(total, bytes[4 * (int)threadIdx.x + 1]); }

__global__ void ownRow(const unsigned char *bytes, int width, int *total) {
  int sum = 0;
  for (int k = 0; k < width; k++)
    sum += bytes[(int)threadIdx.x * width + k];
  atomicAdd(total, sum);
}

// REMARK: 'columnMajor' is vectorised: {{.*}} along y for blocks of 4 x 16 x 1
__global__ void columnMajor(int height, int *matrix) {
  __shared__ int tile[4][16];
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = threadIdx.y;
  tile[threadIdx.x][y] = matrix[x * height + y];
  __syncthreads();
  matrix[x * height + y] = tile[threadIdx.x][15 - y] + 1000 * x;
}

int main() {
  size_t page = sysconf(_SC_PAGESIZE);
  auto *pages = (unsigned char *)mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  unsigned char *end = pages + page;
  mprotect(end, page, PROT_NONE);
  for (size_t i = 0; i < page; i++)
    pages[i] = 1;
  cudaHostRegister(pages, page, cudaHostRegisterMapped);
  int *results;
  cudaMallocManaged(&results, 256 * sizeof(int));
  for (int i = 0; i < 256; i++)
    results[i] = i < 128 ? i : 0;

  runLength<<<1, 64>>>(end - 50, 50, results + 128);
  greenOnly<<<1, 64>>>(end - 254, results + 129);
  ownRow<<<1, 64>>>(end - 64 * 7, 7, results + 130);
  columnMajor<<<2, dim3(4, 16)>>>(16, results);
  // CHECK: cudaSuccess
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
  // CHECK-NEXT: 1275 64 448
  printf("%d %d %d\n", results[128], results[129], results[130]);
  // CHECK-NEXT: 15 1030 7112
  printf("%d %d %d\n", results[0], results[17], results[127]);
}
