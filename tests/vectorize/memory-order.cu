// Structures give the same results whether or not their fields are sorted into vectors of their own.
// RUN: %{both-modes} --vectorize-at=build
// RUN: gpucc --vectorize-at=build --force-gang=3 -o %t %s && %t | FileCheck %s
#include <cstdio>
#include <cstring>
#include <cuda_fp16.h>

template <class T, int Count> struct alignas(Count * sizeof(T)) Pack {
  T field[Count];
};

enum Kind { Copied, Alike, ByField, Mixed };
template <Kind How, class T, int Count> __host__ __device__ Pack<T, Count> combine(Pack<T, Count> a, Pack<T, Count> b) {
  Pack<T, Count> result;
  for (int k = 0; k < Count; k++) {
    const T x = a.field[k], y = b.field[How == Mixed ? Count - 1 - k : k];
    result.field[k] = How == Copied ? x : How == ByField ? T(x * T(k + 2) + y) : x > y ? T(x * T(3)) : T(y - x);
  }
  return result;
}

// The last gang is partial, and one result is also used alone.
template <Kind How, class P, class T> __global__ void apply(int n, int shift, const P *a, const P *b, P *out, T *last) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    const P result = out[i] = combine<How>(a[i + shift], b[i]);
    if (i % 64 == 5)
      last[i] = result.field[1];
  }
}

constexpr int N = 333, Shift = 3;

template <Kind How, class T, int Count> int errors() {
  using P = Pack<T, Count>;
  P *a;
  cudaMallocManaged(&a, (4 * N + Shift) * sizeof(P));
  P *b = a + N + Shift, *out = b + N;
  T *last = (T *)(out + N);
  for (int i = 0; i < (2 * N + Shift) * Count; i++)
    a[i / Count].field[i % Count] = T(i * 37 % 41);
  apply<How><<<2, 64>>>(N, Shift, a, b, out, last);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < N; i++) {
    const P wanted = combine<How>(a[i + Shift], b[i]);
    wrong += memcmp(&wanted, out + i, sizeof(P)) || (i % 64 == 5 && last[i] != wanted.field[1]);
  }
  return wrong;
}

template <class T, int Count> void test(const char *name) {
  printf("%s: %d %d %d %d\n", name, errors<Copied, T, Count>(), errors<Alike, T, Count>(), errors<ByField, T, Count>(),
         errors<Mixed, T, Count>());
}

int main() {
  // CHECK-COUNT-6: {{.*}}: 0 0 0 0
  test<float, 4>("float4"), test<float, 2>("float2"), test<double, 2>("double2");
  test<half, 2>("half2"), test<half, 8>("eight halves"), test<unsigned char, 4>("uchar4");
}
