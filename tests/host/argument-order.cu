// The host evaluates arguments in g++'s order, and a kernel from left to right.
// REQUIRES: x86_64
// RUN: g++ -x c++ %s -o %t.gcc && %t.gcc > %t.expected
// RUN: gpucc %s -o %t && %t > %t.out 2> %t.device && diff %t.expected %t.out
// RUN: FileCheck %s < %t.device
// CHECK: 12 34
#include <cstdio>
#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <vector>
#ifndef __CUDACC__
#define __host__
#define __device__
#endif

int counter;
int next() { return ++counter; }
std::string word() { return std::to_string(next()); }
void show(int a, int b, int c = next()) { printf("%d %d %d\n", a, b, c); }
void texts(std::string a, const std::string &b, std::string c) { puts((a + " " + b + " " + c).c_str()); }

struct Pair {
  int a, b;
  Pair(int a, int b) : a(a), b(b) { printf("pair %d %d\n", a, b); }
  Pair() : Pair(next(), next()) {}
  Pair operator+(Pair other) const { return {a, other.a}; }
  Pair &operator<<(int) { return *this; }
  void operator()(int x, int y) const { printf("%d: %d %d\n", a, x, y); }
  virtual void call(int x, int y) const { printf("%d: %d %d\n", a, x, y); }
  void own(std::string x, std::string y) const { texts(x, "", y); }
  static void shared(std::string x, std::string y) { texts(x, "", y); }
};
struct Point { int x, y; };
Point point() { return {next(), next()}; }
void line(Point p, Point q) { printf("%d %d %d %d\n", p.x, p.y, q.x, q.y); }
struct Derived : Pair {
  Pair member;
  Derived() : Pair(next(), next()), member(next(), next()) {}
};
struct Noisy {
  int id = next();
  ~Noisy() { printf("end %d\n", id); }
};
void both(const Noisy &, const Noisy &) {}
int fail() { throw 1; }
void mixed(int, const Noisy &) {}
auto chooser() { return next() ? show : nullptr; }
Pair global(next(), next());
template <class T> void generic(T) { show(next(), T(next())); }

struct Source {
  int state = 0;
  __host__ __device__ int draw() { return ++state; }
};
__host__ __device__ int digits(int high, int low) { return 10 * high + low; }
__host__ __device__ int number(Source &source) { return digits(source.draw(), source.draw()); }

#ifdef __CUDACC__
__global__ void kernel(int *out) {
  Source source;
  out[0] = number(source);
  out[1] = digits(source.draw(), source.draw());
}
__global__ void keep(int *out, int a, int b) { *out = a - b; }
#endif

int main() {
  show(next(), next());
  show(counter, next(), counter);
  printf("%d %d %g\n", next(), next(), pow(next() % 3 + 2, next() % 3));
  texts(word(), word(), word());
  Pair pair(next(), next()), braced{next(), next()};
  Pair() + Pair();
  pair << next() << next();
  Pair()(next(), next());
  Pair().call(next(), next());
  std::make_unique<Pair>(next(), next())->call(next(), next());
  delete new Derived;
  pair.own(word(), word());
  Pair::shared(word(), word());
  line(point(), point());
  both(Noisy(), Noisy());
  try {
    mixed(fail(), Noisy());
  } catch (int) {
  }
  chooser()(next(), next(), next());
  generic(0), generic(0L);
  std::vector<Pair> pairs;
  pairs.emplace_back(next(), next());
  [] { show(next(), next()); }();
  [](auto) { show(next(), next()); }(0);
  std::function<void(int, int)>{pair}(next(), next());
  static Pair once(next(), next());
  Source source;
  printf("%d\n", number(source));
#ifdef __CUDACC__
  int *out;
  cudaMallocManaged(&out, 3 * sizeof *out);
  kernel<<<1, 1>>>(out);
  keep<<<1, 1>>>(out + 2, next(), next());
  cudaDeviceSynchronize();
  fprintf(stderr, "%d %d\n", out[0], out[1]);
  return out[2] != 1;
#endif
}
