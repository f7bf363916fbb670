// Accesses that land in valid memory, but not where their pointer may lead.
// RUN: gpucc -arch=sm_89 --check -w -o %t %s
// RUN: %t right 2>&1 | count 0
// RUN: gpucc -arch=sm_89 -w -o %t.plain %s
// RUN: %t.plain right
// RUN: not %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <array>
#include <cstdlib>
#include <vector>

__device__ int sink, *published;

__global__ void allocation(int *first, long index) {
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: out-of-bounds: write of 4 bytes at offset {{.*}} of a device allocation of 64 bytes, which lands in a device allocation of 512 bytes
  first[index] = 1;
}

struct Cell { int items[4], count; };
struct Packet { int length, data[2]; };

__global__ void parts(Cell *cells, Packet *packet, int four) {
  __shared__ int tile[4][4];
  for (int i = 0; i < 16; i++) (&tile[0][0])[i] = tile[0][i] = 0;
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: out-of-bounds: read of 4 bytes at offset 16 of a row or member of 'tile' of 16 bytes
  sink = tile[1][four];
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: out-of-bounds: {{.*}} at offset -4 of a row or member of 'tile'
  atomicAdd(&tile[2][3 - four], 1);
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: out-of-bounds: write of 4 bytes at offset 16 of a row or member of 16 bytes
  cells[1].items[four] = 1;
  for (int *at = &tile[1][0]; at != &tile[1][4]; at++) *at = 1;
  packet->data[four] = 1;
}

__global__ void chosen(int rounds, int index) {
  __shared__ int even[8], odd[8], other[8];
  int *from = even, *to = odd, *table[2] = {even, odd};
  for (int i = 0; i < 8; i++) even[i] = odd[i] = other[i] = 0;
  for (int round = 0; round < rounds; round++) {
    // CHECK: neighbours.cu:[[#@LINE+1]]: error: out-of-bounds: read of 4 bytes at offset 32 of shared variable '{{even|odd}}' of 32 bytes
    to[0] = from[index];
    int *swapped = from;
    from = to;
    to = swapped;
  }
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: out-of-bounds: write of 4 bytes at offset 32 of shared variable 'even' of 32 bytes
  table[1 - rounds % 2][index] = other[rounds];
}

__device__ int *window(int *outer, bool right) {
  int inner[4] = {1, 2, 3, 4};
  return right ? outer : inner;
}
__device__ int *recurse(int depth, int *outer) {
  int inner = depth;
  return depth == 0 ? (outer ? outer : &inner) : recurse(depth - 1, outer);
}

__global__ void dangling(bool right, int one) {
  int outer[4] = {}, *latest = outer;
  int *values = window(outer, right);
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: use-after-free: read of 4 bytes at local variable 'inner', whose scope has ended
  sink = values[one];
  if (!right) {
    int scoped = one;
    latest = &scoped;
  }
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: use-after-free: write of 4 bytes at local variable 'scoped'
  *latest = 1;
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: use-after-free: read of 4 bytes at a local variable, whose scope has ended
  sink = *recurse(one, right ? outer : nullptr);
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: local-atomic: atomic operation on
  atomicAdd(right ? &sink : &outer[one], 1);
}

__global__ void publish(int *lasting) {
  int mine = 1;
  published = lasting ? lasting : &mine;
}
__global__ void follow() {
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: use-after-free: read of 4 bytes at local variable 'mine' of another thread
  sink = *published;
}

int table[8];

void download(int *to, const int *from, int count) {
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: out-of-bounds: write of 36 bytes at offset 0 of host variable 'onStack' of 32 bytes by a copy
  cudaMemcpy(to, from, count * sizeof(int), cudaMemcpyDeviceToHost);
}

int main(int argc, char **) {
  bool right = argc > 1;
  int *first, *second, count = right ? 8 : 9;
  cudaMalloc(&first, 64);
  cudaMalloc(&second, 512);
  cudaMemset(second, 0, 512);
  allocation<<<1, 1>>>(first, right ? 0 : second - first + 20);
  parts<<<1, 1>>>((Cell *)second, (Packet *)first, right ? 3 : 4);
  chosen<<<1, 1>>>(3, count - 1);
  dangling<<<1, 1>>>(right, 1);
  publish<<<1, 1>>>(right ? second : nullptr);
  follow<<<1, 1>>>();
  cudaDeviceSynchronize();

  std::array<int, 8> onStack;
  download(onStack.data(), second, count);
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: out-of-bounds: read of 36 bytes at offset 0 of host variable 'table'
  cudaMemcpy(second, table, 4 * count, cudaMemcpyHostToDevice);
  int *block = (int *)calloc(10, 4);
  // CHECK: neighbours.cu:[[#@LINE+2]]: error: out-of-bounds: read of 36 bytes at offset 8 of a host allocation of 40 bytes
  // CHECK-NEXT: neighbours.cu:[[#@LINE-2]]: note: allocated here
  cudaMemcpyAsync(second, block + 2, 4 * count, cudaMemcpyHostToDevice);
  std::vector<int> values(8);
  // CHECK: neighbours.cu:[[#@LINE+1]]: error: out-of-bounds: write of 36 bytes at offset 0 of a host allocation of 32 bytes
  cudaMemcpy(values.data(), second, 4 * count, cudaMemcpyDeviceToHost);
  free(block);
  cudaDeviceReset();
}
