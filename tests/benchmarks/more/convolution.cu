// A 5 x 5 filter over a shared tile with a halo; the border is clamped.
#define TILE 16
#define RADIUS 2
#define BLOCK TILE, TILE
#ifndef HOST
__global__ void convolution(int width, int height, GLOBAL const float *weights, GLOBAL const float *in, GLOBAL float *out) {
  __shared__ float tile[TILE + 2 * RADIUS][TILE + 2 * RADIUS];
  int tx = threadIdx.x, ty = threadIdx.y, left = blockIdx.x * TILE, top = blockIdx.y * TILE;
  for (int y = ty; y < TILE + 2 * RADIUS; y += TILE)
    for (int x = tx; x < TILE + 2 * RADIUS; x += TILE)
      tile[y][x] = in[min(max(top + y - RADIUS, 0), height - 1) * width + min(max(left + x - RADIUS, 0), width - 1)];
  __syncthreads();
  float sum = 0.0f;
  for (int y = 0; y <= 2 * RADIUS; y++)
    for (int x = 0; x <= 2 * RADIUS; x++) sum += weights[y * (2 * RADIUS + 1) + x] * tile[ty + y][tx + x];
  if (left + tx < width && top + ty < height) out[(top + ty) * width + left + tx] = sum;
}
#else
void setup(Bench &b) {
  int width = 3000, height = 2000;
  float *weights = b.input<float>(25, uniform(0, 0.1f)), *in = b.input<float>(width * height, uniform(0, 1));
  float *out = b.output<float>(width * height);
  b.launch({blocks(width, TILE), blocks(height, TILE)}, width, height, weights, in, out);
  b.reference = [=] {
#pragma omp parallel for
    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++) {
        float sum = 0;
        for (int k = 0; k < 25; k++)
          sum += weights[k] * in[std::clamp(y + k / 5 - RADIUS, 0, height - 1) * width + std::clamp(x + k % 5 - RADIUS, 0, width - 1)];
        out[y * width + x] = sum;
      }
  };
}
#endif
