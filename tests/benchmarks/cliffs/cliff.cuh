// Times a kernel beside one that differs by an ordinary edit. That may cost at most three times as much.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

template <class T> T *upload(const std::vector<T> &values) {
  T *p;
  cudaMalloc(&p, values.size() * sizeof(T));
  cudaMemcpy(p, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return p;
}

std::vector<float> pattern(int n) {
  std::vector<float> values(n);
  for (int i = 0; i < n; i++) values[i] = (i * 7 % 13) / 16.0f;
  return values;
}

double now() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

// The best time of several launches; result receives what they wrote.
template <class Launch> double seconds(Launch launch, float *out, std::vector<float> &result) {
  cudaMemset(out, 0, result.size() * sizeof(float));
  double best = 1e9, total = 0;
  for (int run = 0; run < 20 && (run < 2 || total < 0.3); run++) {
    double start = now();
    launch();
    if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) exit(2);
    double time = now() - start;
    best = time < best ? time : best, total += time;
  }
  cudaMemcpy(result.data(), out, result.size() * sizeof(float), cudaMemcpyDeviceToHost);
  return best;
}

template <class Plain, class Changed> int compare(float *out, int n, Plain plain, Changed changed) {
  std::vector<float> a(n), b(n);
  double first = seconds(plain, out, a), second = seconds(changed, out, b);
  printf("%.1f%s\n", second / first, a == b ? "" : ", with other results");
  return a != b || second > 3 * first;
}
