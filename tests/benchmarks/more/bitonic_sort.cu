// Sorts each block's keys in shared memory by a bitonic network.
#define BLOCK 256
#ifndef HOST
__global__ void bitonic_sort(GLOBAL const unsigned *in, GLOBAL unsigned *out) {
  __shared__ unsigned keys[BLOCK];
  unsigned t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  keys[t] = in[i];
  __syncthreads();
  for (unsigned run = 2; run <= BLOCK; run *= 2)
    for (unsigned gap = run / 2; gap > 0; gap /= 2) {
      unsigned other = t ^ gap;
      if (other > t) {
        unsigned a = keys[t], b = keys[other];
        if ((a > b) == ((t & run) == 0)) {
          keys[t] = b;
          keys[other] = a;
        }
      }
      __syncthreads();
    }
  out[i] = keys[t];
}
#else
void setup(Bench &b) {
  unsigned count = 4096, *in = b.input<unsigned>(count * BLOCK, random_bits), *out = b.output<unsigned>(count * BLOCK);
  b.launch({count}, in, out);
  b.reference = [=] {
#pragma omp parallel for
    for (unsigned g = 0; g < count; g++) std::sort(out + g * BLOCK, std::copy_n(in + g * BLOCK, BLOCK, out + g * BLOCK));
  };
}
#endif
