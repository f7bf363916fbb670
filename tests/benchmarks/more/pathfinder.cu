// The cheapest path down each block's strip of a grid, row by row between barriers.
#define BLOCK 256
#ifndef HOST
__global__ void pathfinder(int width, int height, GLOBAL const int *wall, GLOBAL int *cost) {
  __shared__ int above[BLOCK];
  int t = threadIdx.x, x = blockIdx.x * BLOCK + t, best = wall[x];
  for (int y = 1; y < height; y++) {
    above[t] = best;
    __syncthreads();
    best = min(best, min(above[max(t - 1, 0)], above[min(t + 1, BLOCK - 1)])) + wall[y * width + x];
    __syncthreads();
  }
  cost[x] = best;
}
#else
void setup(Bench &b) {
  int strips = 800, width = strips * BLOCK, height = 100;
  int *wall = b.input<int>(width * height, below(10)), *cost = b.output<int>(width);
  b.launch({unsigned(strips)}, width, height, wall, cost);
  b.reference = [=] {
#pragma omp parallel for
    for (int left = 0; left < width; left += BLOCK) {
      int *best = cost + left, above[BLOCK];
      std::copy_n(wall + left, BLOCK, best);
      for (int y = 1; y < height; y++) {
        std::copy_n(best, BLOCK, above);
        for (int t = 0; t < BLOCK; t++)
          best[t] = std::min({above[t], above[std::max(t - 1, 0)], above[std::min(t + 1, BLOCK - 1)]}) + wall[y * width + left + t];
      }
    }
  };
}
#endif
