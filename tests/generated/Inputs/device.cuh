// What the random kernels share. The recording depends on this text.
constexpr unsigned Inputs = 16384, Threads = 2048;
typedef unsigned long long u64;

// Item and Triple have no padding, so a kernel may store them whole.
struct Item { signed char c; bool b; short h; float f; long long l; };
struct Triple { unsigned short a[3]; };
struct Nest { unsigned char tag; Item item; int n[3]; double d; };
struct Fields { unsigned a : 3; int b : 11; unsigned c : 18; };

struct alignas(16) Results {
  unsigned out[8 * Threads], total[16], guarded[4][6];
  u64 wideTotal[2];
  float realTotal[4];
  u64 typed[2][Threads];
  Item items[Threads];
  Triple triples[Threads];
};
struct alignas(16) Data {
  unsigned in[Inputs];
  bool flags[2 * Threads];
  float floats[2 * Threads];
  double doubles[2 * Threads];
  Item items[2 * Threads];
  Results results;
  unsigned signals[8][6][40];
};

template <class T> __device__ unsigned bits(T x) { return unsigned(x) + 3 * unsigned(u64(x) >> 32); }
__device__ unsigned bits(float x) { return x == x ? __float_as_uint(x) : 1; }
__device__ unsigned bits(double x) { return x == x ? bits(__double_as_longlong(x)) : 1; }
__device__ unsigned bits(Item x) { return x.c + 3 * x.b + 5 * x.h + bits(x.f) + bits(x.l); }
__device__ unsigned bits(uint4 x) { return x.y + 3 * x.z + 5 * x.w; }

__device__ unsigned inputOr7(const unsigned *in, unsigned i) { return i < Inputs ? in[i] : 7u; }
template <class T> __device__ unsigned walk(const T *row, int count) {
  u64 sum = 0;
  for (int k = 0; k < count; k++) sum = sum * 3 + row[k];
  return bits(sum);
}
// A shuffle gives no defined value from a lane that takes no part.
__device__ unsigned from(unsigned lanes, unsigned source, unsigned value) { return lanes >> source & 1 ? value : 0; }

__device__ Item blend(Item a, const Item &b) { a.c ^= b.c; a.b = a.b != b.b; a.h += b.h; a.f += b.f; return a; }
__device__ __noinline__ Item opaqueItem(Item a, unsigned x) { a.h ^= x; a.l ^= u64(x) << 20; return a; }
__device__ __noinline__ void opaqueUpdate(unsigned *cell, unsigned x) { *cell = *cell * 5 + x; }
__device__ __noinline__ unsigned opaque(unsigned x) { return x * 2654435761u + threadIdx.x + blockIdx.x; }
__device__ __noinline__ unsigned opaqueVote(bool x) { return __ballot_sync(~0u, x); }
__device__ __noinline__ unsigned opaqueRead(const volatile unsigned *word) { return *word; }
__device__ unsigned recurse(unsigned x, unsigned depth) { return depth ? recurse(x * 3 + 1, depth - 1) ^ x >> depth : x; }

typedef unsigned (*Step)(unsigned, unsigned);
__device__ unsigned stepAdd(unsigned a, unsigned b) { return a + 3 * b; }
__device__ unsigned stepThread(unsigned a, unsigned b) { return a ^ b + threadIdx.x + 64 * threadIdx.y + blockIdx.x; }
__device__ unsigned stepLoop(unsigned a, unsigned b) { for (b %= 4; b; b--) a = a * 7 + b; return a; }
__device__ Step steps[3] = {stepAdd, stepThread, stepLoop};

struct Scale {
  unsigned by;
  __device__ Scale(unsigned by) : by(by) {}
  __device__ virtual unsigned apply(unsigned x) { return x * by; }
};
struct Accumulate : Scale {
  __device__ Accumulate(unsigned by) : Scale(by) {}
  __device__ unsigned apply(unsigned x) override { return by += x; }
};
