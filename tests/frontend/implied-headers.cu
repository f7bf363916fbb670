// Sources that rely on what CUDA's headers include.
// RUN: gpucc --exec=fiber --extended-lambda -c -o %t.o %s
#include <cooperative_groups.h>

std::function<int()> callback;

__global__ void kernel(std::uint32_t *word, float *largest) {
  assert(*word < INT_MAX);
  *largest = FLT_MAX;
  printf("%u\n", *word);
}
