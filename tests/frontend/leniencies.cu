// What nvcc accepts although Clang does not.
// RUN: gpucc -w --exec=fiber -o %t %s
// RUN: %t | FileCheck %s
// RUN: not gpucc -w -DREBOUND -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=REBOUND
#include <cstdio>
#include <type_traits>

#if __has_builtin(__make_signed)
static_assert(std::is_same<__make_signed(unsigned), std::make_signed<unsigned>::type>::value, "");
#endif

struct Traits {
  typedef short type;
  template <class T> struct box { T content; };
  template <int N> __device__ int get(int x) { return N + x; }
  __device__ int plain() { return 4; }
};
template <class T> struct Boxed { typedef typename T::box<int> type; };
template <class T> __device__ int keywords(T t) {
  return t.get<1>(2) + t.template plain() + sizeof(T::type) + T::type(65537) + typename Boxed<T>::type{10}.content;
}

template <class T> struct Base { __device__ int twice(T x) { return 2 * x; } };
template <class T> struct Derived : Base<T> {
  __device__ int viaBase(T x) { return twice(x); }
  __device__ int late(int);
  __device__ void neverUsed() const { this->missing = member = 1; }
  int member;
};
template <class T> __device__ int Derived<T>::late(int x = 7) { return x; }

template <int N> struct Row {
  static constexpr int count = N;
  __host__ __device__ static constexpr int size() { return N; }
  __device__ constexpr int parity() const { if constexpr (this->count % 2) return 1; return 0; }
};
template <int N> __host__ __device__ int constant() { return N; }
template <class R> __host__ __device__ int sizes(const R &row, R *rows, int i) {
  constexpr int a = row.size() + rows->count, b = rows[i].count;
  static_assert(row.count > 0, "");
  return a + b + constant<rows->size()>();
}
template <class R> __device__ constexpr auto deducedSize(const R &row) {
  constexpr int size = row.size();
  return size;
}
template <class R> __device__ int bounds(const R &row, R *rows) {
  const int count = row.size();
  __shared__ char tile[row.count][(*rows).size()], line[count];
  char local[row.size()];
  return sizeof tile + sizeof local + sizeof line + constant<count>();
}
struct Table {
  Row<5> *row;
  int size;
  __device__ Table() : row(nullptr), size(constant<row->count>()) {}
};

struct Queue;
template <class T> struct Reader {
  T first;
  __device__ Reader(Queue *queue) : first(queue->head) {}
};
template <int N> __device__ int viaLambda(Queue *queue) { return [=] { return N + queue->head; }(); }
#ifdef REBOUND
// Read when Queue is complete, this would call the wrong function.
__device__ int order(long);
template <int N> __device__ int rebound(Queue *queue) { return order(1) + queue->head; }
// REBOUND: leniencies.cu:[[@LINE-1]]:{{.*}} error: member access into incomplete type
__device__ int order(int);
template __device__ int rebound<0>(Queue *);
#endif
struct Queue { int head; };
template __device__ int viaLambda<1>(Queue *);

// Reading this body again must not make it see the overload below.
__device__ int pick(long) { return 1; }
__device__ int pickEarly(void *p) { return pick((int)p); }
__device__ int pick(int) { return 2; }

// No repair helps here, and no instance needs one.
namespace unused {
template <int N> __device__ int scaled(float);
template <class T> __device__ int neverUsed(Queue queue) { return scaled<Queue>(queue.head); }
template <class T> void neverLaunched(T *data) { undeclaredKernel << <1, 1>> >(data); }
namespace later {}
using namespace later;
}

namespace outer { namespace inner { template <int N> __device__ int stale(int); } }
template <int N> __device__ int outer::inner::stale(int a, int b) { return N + a + b; }

enum Small { Zero, One };
template <Small S> __device__ int valueOf() { return S; }
struct alignas(2) Underaligned { int x; };
template <class T> __device__ __forceinline__ [[nodiscard]] T one() { return 1; }

#ifdef __CUDA_ARCH__
#define ROLLED #pragma unroll 1 + 1
#else
#define ROLLED
#endif

struct Policy { int threads; };
__host__ __device__ constexpr Policy policy() { return {64}; }

__global__ void __launch_bounds__(policy().threads, 1) kernel(Row<3> row, Queue queue) {
  printf("%d %d %d\n", keywords(Traits()), Derived<int>().viaBase(3), Derived<int>().late(7));
  // CHECK: 20 6 7
  printf("%d %d %d %d %d\n", sizes(row, &row, 0), deducedSize(row), Table().size, row.parity(), bounds(row, &row));
  // CHECK-NEXT: 12 3 5 1 18
  printf("%d %d %d\n", Reader<int>(&queue).first, viaLambda<1>(&queue), pickEarly(nullptr));
  // CHECK-NEXT: 8 9 1
  const float half = 0.5f;
  constexpr float infinity = 1.0f / 0.0f, whole = half * 2;
  printf("%g %g %d %d %d %d\n", infinity, whole, valueOf<(Small)6>(), (int)alignof(Underaligned), one<int>(), (int)sizeof(void));
  // CHECK-NEXT: inf 1 6 4 1 1
  printf("%d\n", outer::inner::stale<1>(2, 3));
  // CHECK-NEXT: 6
  ROLLED
  for (int i = 0; i < 2; ++i)
    printf("%d", i);
  printf("\n");
  // CHECK-NEXT: 01
}

int main() {
  kernel<<<1, 1>>>({}, {8});
  cudaDeviceSynchronize();
  Row<2> row;
  printf("%d\n", sizes(row, &row, 0));
  // CHECK-NEXT: 8
}
