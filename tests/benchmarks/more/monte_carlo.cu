// Counts random points inside a circle, from an integer generator in each thread.
#define BLOCK 256

__device__ unsigned hits(unsigned state, int samples) {
  unsigned count = 0;
  for (int s = 0; s < samples; s++) {
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
    float x = (state >> 20) * (1.0f / 4096), y = (state & 4095) * (1.0f / 4096);
    if (x * x + y * y < 1.0f) count++;
  }
  return count;
}

#ifndef HOST
__global__ void monte_carlo(int samples, GLOBAL unsigned *total) {
  atomicAdd(total, hits((blockIdx.x * blockDim.x + threadIdx.x) * 2654435761u + 1, samples));
}
#else
void setup(Bench &b) {
  int samples = 1000;
  unsigned count = 400, *total = b.inout<unsigned>(1, [] { return 0; });
  b.launch({count}, samples, total);
  b.reference = [=] {
    unsigned sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (unsigned i = 0; i < count * BLOCK; i++) sum += hits(i * 2654435761u + 1, samples);
    *total = sum;
  };
}
#endif
