// The high bits of a product of two shorts keep its sign.
// RUN: %{both-modes}
#include <cstdio>

__global__ void scale(const short *a, const short *b, short *high, short *middle) {
  int i = threadIdx.x;
  high[i] = __mulhi(a[i], b[i]);
  middle[i] = (long long)b[i] * b[i + 32] >> 20;
}

int main() {
  short *memory;
  cudaMallocManaged(&memory, 160 * sizeof(short));
  for (int i = 0; i < 96; i++) memory[i] = i / 32 == 1 ? -20000 : 10000;
  scale<<<1, 32>>>(memory, memory + 32, memory + 96, memory + 128);
  cudaDeviceSynchronize();
  printf("%d %d\n", memory[96], memory[128]); // CHECK: -1 -191
}
