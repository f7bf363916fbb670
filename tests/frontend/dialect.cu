// Forms that nvcc accepts, beyond those in conformance/dialect.
// RUN: %{both-modes} --extended-lambda -w
#include <cstdio>
#include <string>

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

extern "C" __global__ void plain(int n = 1) { printf("plain %d\n", n); }
__global__ void overloaded(int) { printf("int\n"); }
__global__ void overloaded(float) { printf("float\n"); }
namespace {
__global__ void unnamed(bool flag, char letter) { printf("unnamed %d %c\n", flag, letter); }
} // namespace
template <class T> struct Box { T value; };
template <class T> int one(int) { return 1; }
template <int N, class T> __global__ void __launch_bounds__(N * 32, 1) bounded(T x) { printf("bounded %d\n", int(x)); }
template <> __global__ void bounded<2>(char) { printf("specialized\n"); }
template <class T> void launchLater(T x) { return bounded<1><<<one<Box<Box<int>>>(0), 1>>>(x); }

void launches() {
  void (*table[])(int) = {plain, overloaded};
  plain<<<1, 1>>>();
  LAUNCH(overloaded, 1.f);
  table[1]<<<1, 1>>>(0);
  (*table[0])<<<1, 1, 0, 0>>>(7);
  unnamed<<<1, 1>>>(true, 'x');
  [] { launchLater(2.5); }();
  bounded<2><<<1, 1>>>('c'), one<Box<Box<int>>>(0);
  cudaDeviceSynchronize();
}
// CHECK:      plain 1
// CHECK-NEXT: float
// CHECK-NEXT: int
// CHECK-NEXT: plain 7
// CHECK-NEXT: unnamed 1 x
// CHECK-NEXT: bounded 2
// CHECK-NEXT: specialized

// The host ABI splits these over registers, or passes them by address.
struct Mixed { float a, b; char c; };
struct Odd { char c[3]; }; //< Clang looks at a comment of this form while lexing.
struct Counted {
  int copies = 0;
  Counted() = default;
  __host__ __device__ Counted(const Counted &other) : copies(other.copies + 1) {}
};
__global__ void arguments(Odd odd, Mixed mixed, Counted counted, __int128 wide, double2 pair, Mixed last) {
  counted.copies += threadIdx.x;
  printf("%d %g %d %d %d %g %d\n", odd.c[2], mixed.b, mixed.c, counted.copies, int(wide >> 64), pair.y, last.c);
}
// CHECK-NEXT: 3 2.5 4 1 5 7 9
// CHECK-NEXT: 3 2.5 4 2 5 7 9

struct Quiet {
  int value;
  __device__ Quiet() {}
  __device__ ~Quiet() {}
};
__device__ Quiet quiet;
__constant__ const int fixed[2] = {1, 2};
const float factor = 2;
template <class X> struct Outer { template <class T> __device__ T same(T); };
template <class X> template <class T> __device__ T Outer<X>::same<T>(T x) { return x; }
template <class T> __device__ T *advance(void *p) { p += sizeof(T); return (T *)p; }

template <class T> struct Twice { template <int N> static __device__ int of(int n) { return N * n; } };
template <class T, int N> __device__ int twice(int n) { return Twice<T>::of<N>(n); }

__global__ void variables() {
  __shared__ int cells[2];
  auto set = [] __noinline__ (int i) { cells[i] = i + 5; };
  auto get = [=] __device__ { return *advance<int>(cells); };
  set(1);
  struct Local { __device__ int operator()() const { return 3; } };
  bool flag = false;
  flag++;
  quiet.value = get() * factor + Local()() + twice<int, 2>(0) + Outer<int>().same(flag);
  printf("%d %d %d\n", quiet.value, fixed[threadIdx.x], reinterpret_cast<int>(cells) % 4);
}
// CHECK-NEXT: 16 8 0

void variableArrays(int n) {
  int zeros[n] = {}, some[n] = {1, 2}, grid[n][n] = {{0}}, rows[n][2] = {{1, 2}, {3}};
  char text[n] = "ab";
  std::string names[n] = {"first"};
  printf("%d %d %d %d %d %d %s %s '%s'\n", zeros[3], some[1], some[3], grid[3][3], rows[1][0], rows[3][1], text,
         names[0].c_str(), names[3].c_str());
}
// CHECK-NEXT: 0 2 0 0 3 0 ab first ''

main() {
  launches();
  Counted counted;
  arguments<<<1, 2>>>({{1, 2, 3}}, {1, 2.5, 4}, counted, __int128(5) << 64, {6, 7}, {0, 0, 9});
  const int update[2] = {8, 9};
  cudaMemcpyToSymbol(fixed, update, sizeof update);
  variables<<<1, 1>>>();
  cudaDeviceSynchronize();
  variableArrays(4);
}
