// Checks stmatrix and ldmatrix on rows in any order.
// FLAGS: -arch=sm_90
#include <cstdio>

__managed__ __align__(16) unsigned out[12][64][4];

#define ONE "{%0}"
#define TWO "{%0, %1}"
#define FOUR "{%0, %1, %2, %3}"
#define MOVE(Modifiers, List) { \
    unsigned r[4] = {t * 0x10003 + 1, t * 0x50007 + 2, t * 0xb000d + 3, t * 0x110013 + 4}; \
    tile[t] = {t, ~t, 3 * t, t << 20}; \
    __syncthreads(); \
    asm volatile("stmatrix.sync.aligned.m8n8" Modifiers ".shared.b16 [%4], " List ";" ::"r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]), "r"(row) : "memory"); \
    __syncthreads(); \
    *(uint4 *)out[next++][t] = tile[t]; \
    asm volatile("ldmatrix.sync.aligned.m8n8" Modifiers ".shared.b16 " List ", [%4];" : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]) : "r"(other) : "memory"); \
    *(uint4 *)out[next++][t] = {r[0], r[1], r[2], r[3]}; \
    __syncthreads(); \
  }

__global__ void move() {
  __shared__ uint4 tile[64];
  unsigned t = threadIdx.x + blockDim.x * threadIdx.y, next = 0;
  unsigned row = __cvta_generic_to_shared(tile + t * 37 % 64), other = __cvta_generic_to_shared(tile + (t ^ t >> 3));
  MOVE(".x1", ONE) MOVE(".x2", TWO) MOVE(".x4", FOUR) MOVE(".x1.trans", ONE) MOVE(".x2.trans", TWO) MOVE(".x4.trans", FOUR)
}

int main() {
  for (dim3 block : {dim3(64), dim3(8, 8)}) {
    move<<<1, block>>>();
    printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
    for (auto &result : out) {
      unsigned hash = 0;
      for (int i = 0; i < 256; ++i) hash = (hash ^ hash >> 15) * 0x2c1b3c6d + result[i / 4][i % 4];
      printf(" %08x", hash);
    }
    printf("\n");
  }
}
