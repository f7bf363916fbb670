// The sign that printf shows for a NaN that arithmetic has made.
#include <cmath>
#include <cstdio>

template <class T> __global__ void print(T zero, T infinity, T one) {
  printf("%f %f %f %f %f\n", zero / zero, infinity - infinity, zero * infinity, sqrt(-one), log(-one));
  T made = zero / zero;
  printf("%e %g %f\n", made + one, made * -one, (T)NAN);
}

int main() {
  print<float><<<1, 1>>>(0, INFINITY, 1);
  print<double><<<1, 1>>>(0, INFINITY, 1);
  cudaDeviceSynchronize();
}
