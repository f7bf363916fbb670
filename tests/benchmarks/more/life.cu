// One generation of the game of life on a torus of bytes.
#define BLOCK 16, 16

#define EVOLVE \
  int neighbours = 0; \
  for (int dy = -1; dy <= 1; dy++) \
    for (int dx = -1; dx <= 1; dx++) \
      if (dx || dy) neighbours += in[(y + dy + height) % height * width + (x + dx + width) % width]; \
  out[y * width + x] = neighbours == 3 || (neighbours == 2 && in[y * width + x]);

#ifndef HOST
__global__ void life(int width, int height, GLOBAL const unsigned char *in, GLOBAL unsigned char *out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  EVOLVE
}
#else
void setup(Bench &b) {
  int width = 4000, height = 3000;
  auto *in = b.input<unsigned char>(width * height, below(2)), *out = b.output<unsigned char>(width * height);
  b.launch({blocks(width, 16), blocks(height, 16)}, width, height, in, out);
  b.reference = [=] {
#pragma omp parallel for
    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++) {
        EVOLVE
      }
  };
}
#endif
