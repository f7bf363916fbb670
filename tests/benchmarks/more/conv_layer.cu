// A 3 x 3 layer of a convolutional network, with a flat index taken apart by division.
#define BLOCK 256

#define CONVOLVE \
  int x = i % width, y = i / width % width, filter = i / width / width; \
  float sum = 0.0f; \
  for (int c = 0; c < channels; c++) \
    for (int dy = 0; dy < 3; dy++) \
      for (int dx = 0; dx < 3; dx++) \
        sum += in[(c * (width + 2) + y + dy) * (width + 2) + x + dx] * weights[((filter * channels + c) * 3 + dy) * 3 + dx]; \
  out[i] = sum;

#ifndef HOST
__global__ void conv_layer(int n, int width, int channels, GLOBAL const float *in, GLOBAL const float *weights, GLOBAL float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  CONVOLVE
}
#else
void setup(Bench &b) {
  int width = 56, channels = 32, filters = 64, n = width * width * filters;
  float *in = b.input<float>((width + 2) * (width + 2) * channels, uniform(0, 1));
  float *weights = b.input<float>(filters * channels * 9, uniform(0, 1)), *out = b.output<float>(n);
  b.launch({blocks(n, BLOCK)}, n, width, channels, in, weights, out);
  b.reference = [=] {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
      CONVOLVE
    }
  };
}
#endif
