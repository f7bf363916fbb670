// Device code in a template sees the operators that are declared after it, but
// not the functions. The host compiler sees neither.
// RUN: gpucc --extended-lambda --exec=fiber -o %t %s
// RUN: %t | FileCheck %s
#include <cstdio>

namespace units {
struct Angle {};
struct Number { __device__ operator int() const { return 0; } };
template <class T> __host__ __device__ int operator+(T, T) { return 1; }
template <class T> __device__ int named(T) { return 1; }
} // namespace units
using units::Angle;

namespace solver {
__device__ int operator*(Angle, long) { return 1; }

template <class T> __device__ int better(T v) { return v + v; }
template <class T> __device__ int only(T v) { int r = v / v; return r; }
template <class T> __device__ int builtIn(T v) { return v - v; }
template <class T> __device__ auto deduced(T v) { return -v; }
template <class T> __device__ auto declared(T v) -> decltype(v * v) { return v * v; }
template <class T> __device__ int notDependent(T) { return Angle() * 1; }
template <class... T> __device__ int folded(T... v) { return (v + ...); }
template <class T> __device__ int function(T v) { return named(v); }
template <class T> __device__ int brought(T v) { return v % v; }
template <class T> struct Box { __device__ int step(T v) { return v++; } };
template <class T> __host__ __device__ int both(T v) { return v + v; }
template <class T> __host__ __device__ int bothOnly(T v) { return v / v; }
template <class T> int host(T v) { return v + v; }
template <class F> __global__ void call(F f) { printf("%d\n", f()); }
template <class T> void lambda(T v) { call<<<1, 1>>>([=] __device__ { return v + v; }); }

__host__ __device__ int operator+(Angle, Angle) { return 2; }
__device__ int operator/(Angle, Angle) { return 2; }
__device__ int operator-(units::Number, units::Number) { return 2; }
__device__ int operator-(Angle) { return 2; }
__device__ int operator*(Angle, Angle) { return 2; }
__device__ int operator*(Angle, int) { return 2; }
__device__ int operator++(Angle &, int) { return 2; }
__device__ int named(Angle) { return 2; }
namespace detail { __device__ int operator%(Angle, Angle) { return 2; } }
using detail::operator%;

namespace inner {
__device__ int operator<<(Angle, long) { return 1; }
template <class T> __device__ int hidden(T v) { return v << 1; }
} // namespace inner
__device__ int operator<<(Angle, int) { return 2; }

__global__ void kernel(Angle a) {
  printf("%d %d %d %d %d\n", better(a), only(a), builtIn(units::Number()), deduced(a), declared(a));
  // CHECK: 2 2 2 2 2
  printf("%d %d %d %d %d %d\n", notDependent(0), folded(a, a), brought(a), Box<Angle>().step(a), both(a), bothOnly(a));
  // CHECK-NEXT: 2 2 2 2 2 2
  printf("%d %d %d\n", function(a), inner::hidden(a), better(4));
  // CHECK-NEXT: 1 1 8
}
} // namespace solver

int main() {
  solver::kernel<<<1, 1>>>({});
  solver::lambda(Angle());
  // CHECK-NEXT: 2
  cudaDeviceSynchronize();
  printf("%d %d\n", solver::both(Angle()), solver::host(Angle()));
  // CHECK-NEXT: 1 1
}
