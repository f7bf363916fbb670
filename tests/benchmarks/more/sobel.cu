// Edge strength of a byte image, with a flat index taken apart by division.
#define BLOCK 256

#define SOBEL(p, w) \
  int gx = p[i - w + 1] + 2 * p[i + 1] + p[i + w + 1] - p[i - w - 1] - 2 * p[i - 1] - p[i + w - 1]; \
  int gy = p[i + w - 1] + 2 * p[i + w] + p[i + w + 1] - p[i - w - 1] - 2 * p[i - w] - p[i - w + 1]; \
  int strength = (gx < 0 ? -gx : gx) + (gy < 0 ? -gy : gy);

#ifndef HOST
__global__ void sobel(int width, int height, GLOBAL const unsigned char *in, GLOBAL unsigned char *out) {
  int flat = blockIdx.x * blockDim.x + threadIdx.x, x = flat % width, y = flat / width, i = y * width + x;
  if (x < 1 || x >= width - 1 || y < 1 || y >= height - 1) return;
  SOBEL(in, width)
  out[i] = min(strength, 255);
}
#else
void setup(Bench &b) {
  int width = 5000, height = 4000;
  auto *in = b.input<unsigned char>(width * height, below(64)), *out = b.inout<unsigned char>(width * height, [] { return 0; });
  b.launch({blocks(width * height, BLOCK)}, width, height, in, out);
  b.reference = [=] {
#pragma omp parallel for
    for (int y = 1; y < height - 1; y++)
      for (int i = y * width + 1; i < (y + 1) * width - 1; i++) {
        SOBEL(in, width)
        out[i] = std::min(strength, 255);
      }
  };
}
#endif
