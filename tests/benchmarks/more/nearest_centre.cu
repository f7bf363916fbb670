// The assignment step of k-means: points are rows, so a thread's features lie side by side.
#define BLOCK 256
#ifndef HOST
__global__ void nearest_centre(int n, int features, int k, GLOBAL const float *points, GLOBAL const float *centres, GLOBAL int *nearest) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float best = INFINITY;
  int choice = 0;
  for (int c = 0; c < k; c++) {
    float distance = 0.0f;
    for (int f = 0; f < features; f++) {
      float d = points[i * features + f] - centres[c * features + f];
      distance += d * d;
    }
    if (distance < best) best = distance, choice = c;
  }
  nearest[i] = choice;
}
#else
void setup(Bench &b) {
  int n = 100'000, features = 16, k = 32, *nearest = b.output<int>(n);
  float *points = b.input<float>(n * features, uniform(0, 1)), *centres = b.input<float>(k * features, uniform(0, 1));
  b.may_differ = 0.001;  // near ties depend on which operations are fused
  b.launch({blocks(n, BLOCK)}, n, features, k, points, centres, nearest);
  b.reference = [=] {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
      float best = INFINITY;
      for (int c = 0; c < k; c++) {
        float distance = 0;
        for (int f = 0; f < features; f++) distance += (points[i * features + f] - centres[c * features + f]) * (points[i * features + f] - centres[c * features + f]);
        if (distance < best) best = distance, nearest[i] = c;
      }
    }
  };
}
#endif
