// Checks the math functions of half and bfloat16 on every argument, by a hash of their results.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__managed__ unsigned short results[65536];

void report(const char *type, const char *function) {
  cudaDeviceSynchronize();
  unsigned hash = 0;
  for (unsigned short each : results)
    hash = hash * 16777619u + each;
  printf("%s %s %08x\n", type, function, hash);
}

#define FUNCTIONS(X) \
  X(hsin) X(hcos) X(htanh) X(hexp) X(hexp2) X(hexp10) X(hlog) X(hlog2) X(hlog10) X(hrcp) X(hrsqrt) X(hsqrt)

#define DEFINE(function) \
  template <class T, class Raw> __global__ void every_##function() { \
    Raw argument; \
    argument.x = blockIdx.x * blockDim.x + threadIdx.x; \
    results[argument.x] = Raw(function(T(argument))).x; \
  }
FUNCTIONS(DEFINE)

#define RUN(function) \
  every_##function<__half, __half_raw><<<256, 256>>>(); \
  report("half", #function); \
  every_##function<__nv_bfloat16, __nv_bfloat16_raw><<<256, 256>>>(); \
  report("bfloat16", #function);
int main() { FUNCTIONS(RUN) }
