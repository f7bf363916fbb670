// A repair that one instance of a template needs leaves the others as they are.
// RUN: %{both-modes} -w
// RUN: not gpucc -w -DINSTANTIATE -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=FAULTY
#include <cstdio>

struct Zero {
  __device__ int operator>(decltype(nullptr)) const { return 7; }
};
struct Field { int bits : 4; };
template <class T> __device__ int isPositive(T x) { return x > 0; }
template <class T> __device__ int isNegative(T x) { return 0 > x.bits; }
struct Pointing { int *bits; };
#define ABOVE_ZERO(x) ((x) > 0)

struct Left { int left = 1; };
struct Right { int right = 2; };
struct Both : Left, Right {};
template <class To, class From> __device__ To cast(From x) { return (To)x; }
template <class To, class From> __device__ To construct(From x) { return To(x); }
template <class T> using Alias = T;
template <class To, class From> __device__ To reinterpret(From x) { return reinterpret_cast<Alias<To>>(x); }

template <class T> __host__ __device__ T advance(T x) { return x + 2; }
template <class T> __host__ __device__ T step(T x) { x += 5, x--, --x, ++x, x -= 1; return 1 + x - 2 + 3; }
template <class T> __host__ __device__ long distance(T a, T b) { return b - a; }
__host__ __device__ int kind(const void *) { return 1; }
__host__ __device__ int kind(const char *) { return 2; }

struct Twice { template <int N> __device__ static int of(int x) { return 2 * N + x; } };
struct Thrice { template <int N> __device__ static int of(int x) { return 3 * N + x; } };
template <class T> __device__ int ofFive() { return T::of<5>(0); }

struct Member { template <class T> __device__ T half(T x); };
template <class T> __device__ T Member::half<T>(T x) { return x / 2; }

template <class T> __device__ int faulty(T) { int x = (void)0; return x; }
// FAULTY: repairs.cu:[[@LINE-1]]:{{.*}} error: cannot initialize
#ifdef INSTANTIATE
template __device__ int faulty(int);
#endif
template <class T> __device__ int sound(T x) { return x; }

#define TEN(x) x x x x x x x x x x

__global__ void kernel(int *p) {
  printf("%d %d %d %d\n", isPositive(p), isPositive(-5), isPositive(0.5f), isPositive(Zero()));
  // CHECK: 1 0 1 7
  printf("%d %d %d %d\n", isNegative(Pointing{p}), isNegative(Field{-3}), ABOVE_ZERO(p), ABOVE_ZERO(-1));
  // CHECK-NEXT: 0 1 1 0

  Both both;
  printf("%d %g %d %d\n", cast<int>((int *)260), cast<float>(-1.5), cast<int>(-2.5f), cast<Right *>(&both)->right);
  // CHECK-NEXT: 260 -1.5 -2 2
  printf("%d %g %d\n", construct<char>((int *)260), construct<double>(-1.5f), construct<bool>((int *)(1L << 40)));
  // CHECK-NEXT: 4 -1.5 1
  printf("%d %d\n", reinterpret<int>((int *)260), reinterpret<Right *>(&both)->right);
  // CHECK-NEXT: 260 1

  void *bytes = p;
  printf("%ld %ld %g\n", distance(bytes, advance(bytes)), distance(bytes, (void *)advance(p)), advance(0.5));
  // CHECK-NEXT: 2 8 2.5
  printf("%ld %ld %d\n", distance(bytes, step(bytes)), distance(p, step(p)), step(1));
  // CHECK-NEXT: 5 5 6
  printf("%d %d %d\n", kind(bytes + 1), bytes + 1 > 0, (int)(bytes + 3) - (int)bytes);
  // CHECK-NEXT: 1 1 3

  printf("%d %d %d %g %d\n", ofFive<Twice>(), ofFive<Thrice>(), Member().half(5), Member().half(5.0), sound(4));
  // CHECK-NEXT: 10 15 2 2.5 4

  // More repairs than the errors that Clang reports at once.
  TEN(TEN(bytes = bytes + 1; bytes = 2 + bytes;))
  printf("%ld\n", distance((void *)p, bytes));
  // CHECK-NEXT: 300
}

struct Offset {
  int value;
  Offset() : value(-1) {}
  Offset(int given) : value(given + 10) {}
  operator int() const { return value; }
};
struct Partial {
  int first, second = 3;
  operator int() const { return first + second; }
};
template <class T> void showArray(int n) {
  T array[n] = {0};
  printf("%d %d\n", (int)array[0], (int)array[n - 1]);
}

int main(int count, char **) {
  kernel<<<1, 1>>>((int *)4096);
  cudaDeviceSynchronize();
  showArray<int>(count + 2);
  showArray<Offset>(count + 2);
  showArray<Partial>(count + 2);
  // CHECK-NEXT: 0 0
  // CHECK-NEXT: 10 -1
  // CHECK-NEXT: 3 3
}
