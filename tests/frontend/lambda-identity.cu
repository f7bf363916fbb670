// A launch runs the kernel of its own lambda, whatever each of the two passes
// emits, and in whatever order.
// RUN: gpucc --extended-lambda -o %t %s && %t | FileCheck %s --match-full-lines
// RUN: not gpucc --extended-lambda -DREFUSED -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=REFUSED
#include <cstdio>

template <class F> __global__ void call(F f) { printf("%d\n", f()); }
template <class F> struct Wrapper {
  F f;
  __device__ int operator()() const { return -f(); }
};
template <class F> void wrapped(F f) { call<<<1, 1>>>(Wrapper<F>{f}); }

#define CHOOSE(name, condition, ...)                                           \
  if (condition) {                                                             \
    constexpr int name = 1;                                                    \
    __VA_ARGS__;                                                               \
  } else {                                                                     \
    constexpr int name = 2;                                                    \
    __VA_ARGS__;                                                               \
  }
#define CHOOSE_EARLY(name, condition, ...)                                     \
  if constexpr (condition) {                                                   \
    constexpr int name = 1;                                                    \
    __VA_ARGS__;                                                               \
  } else {                                                                     \
    constexpr int name = 2;                                                    \
    __VA_ARGS__;                                                               \
  }
#define IN_LAMBDA(...) [&] { __VA_ARGS__; }()

namespace {
template <bool A, bool B> void nested() {
  CHOOSE(a, A, CHOOSE(b, B, call<<<1, 1>>>([] __device__ { return 10 * a + b; })))
  CHOOSE_EARLY(a, A, CHOOSE(b, B, wrapped([] __device__ { return 10 * a + b; })))
  CHOOSE(a, A, IN_LAMBDA(CHOOSE(b, B, IN_LAMBDA(call<<<1, 1>>>([] __device__ { return 100 * a + b; })))))
}
} // namespace

template <int... N> void pack() {
  ((N > 1 ? call<<<1, 1>>>([] __device__ { return N; }) : void()), ...);
}

inline void amongOthers() {
#ifdef __CUDA_ARCH__
  wrapped([] __device__ { return 1; });
  struct Local { __device__ int operator()() const { return 1; } };
  { struct Local { __device__ int operator()() const { return 1; } }; }
#endif
  CHOOSE(a, false, wrapped([] __device__ { return 30 + a; }))
  CHOOSE(a, false, struct Own { __device__ int operator()() const { return 40 + a; } }; call<<<1, 1>>>(Own()))
}

// nvcc pairs lambdas by their order, so each side may spell its own.
#ifdef __CUDA_ARCH__
#define LAMBDA [=] __device__
#else
#define LAMBDA [=] __host__ __device__
#endif
void spelledTwice(int x) {
  call<<<1, 1>>>(LAMBDA { return x; });
#ifdef __CUDA_ARCH__
  call<<<1, 1>>>([=] __device__ { return x + 1; });
#else
  call<<<1, 1>>>([=] __device__ { return x + 2; });
#endif
}

#ifdef REFUSED
#ifdef __CUDA_ARCH__
#define PER_SIDE(...) CHOOSE(a, true, __VA_ARGS__)
#else
#define PER_SIDE(...) constexpr int a = 3; __VA_ARGS__;
#endif
void copiesDiffer() { PER_SIDE(call<<<1, 1>>>([] __device__ { return a; })) }
// REFUSED-DAG: error: cannot tell which copy of a lambda or local type the kernel 'call<(lambda at {{.*}}:[[@LINE-1]]:

void capturesDiffer(int a, int b) {
  // REFUSED-DAG: error: the kernel 'call<(lambda at {{.*}}:[[@LINE+1]]:{{.*}} takes a lambda whose captures, or their order, differ
  call<<<1, 1>>>([=] __device__ {
#ifdef __CUDA_ARCH__
    if (b)
      return b;
#endif
    return a + b;
  });
}
#endif

int main() {
  nested<false, true>();
  // CHECK:      21
  // CHECK-NEXT: -21
  // CHECK-NEXT: 201
  nested<true, false>();
  // CHECK-NEXT: 12
  // CHECK-NEXT: -12
  // CHECK-NEXT: 102
  pack<1, 3, 0, 2>();
  // CHECK-NEXT: 3
  // CHECK-NEXT: 2
  amongOthers();
  // CHECK-NEXT: -32
  // CHECK-NEXT: 42
  spelledTwice(50);
  // CHECK-NEXT: 50
  // CHECK-NEXT: 51
  cudaDeviceSynchronize();
}
