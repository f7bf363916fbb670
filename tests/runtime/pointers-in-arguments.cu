// A host pointer fails the kernel that follows it, wherever in the arguments it
// lies. One that is only carried, or that merely looks like one, does no harm.
// RUN: %{both-modes} -extended-lambda
// RUN: gpucc -G -extended-lambda -o %t %s && %t 2> %t.errors | FileCheck %s
// RUN: FileCheck %s --check-prefix=NOTE < %t.errors
#include "recorded/show.h"

struct Span {
  int *data;
  size_t size;
  __device__ int &operator[](int i) const { return data[i]; }
  __device__ int *begin() const { return data; }
  __device__ int *end() const { return data + size; }
};
struct Nested {
  char tag;
  Span in, out;
};
struct Table {
  int *rows[4];
  long offsets[4];
  Span spans[3];
};
struct Owner {
  int *data;
  __host__ __device__ Owner(int *data) : data(data) {}
  __host__ __device__ Owner(const Owner &other) : data(other.data) {}
};

__device__ __noinline__ int firstOf(Nested whole) { return whole.in[0]; }
__global__ void nested(Nested n) { n.out[0] = n.in[0]; }
__global__ void notInlined(Nested n) { n.out[0] = firstOf(n); }
__global__ void ranged(Span span) { for (int &each : span) each = 1; }
__global__ void row(Table t, int i) { t.rows[i][t.offsets[i]] = 1; }
__global__ void span(const __grid_constant__ Table t, int i) { t.spans[i][t.spans[i].size] = 1; }
__global__ void owned(Owner o) { atomicAdd(Owner(o).data, 1); }
__global__ void aligned(Span s) { if ((size_t)s.data % 4 == 0) s[0] = 1; }
template <class Body> __global__ void apply(Body body) { body(); }
__global__ void carry(Nested n, Nested *to) { *to = n, n.out[0] = n.tag ? n.in[0] : 0; }
__global__ void compare(Nested n, int **same) { n.out[0] = n.tag ? n.in[0] : n.in.data == *same; }
__global__ void fetch(cudaTextureObject_t texture, Span out) { out[0] = tex1Dfetch<int>(texture, 0); }
__global__ void from(Span s, int first) { s[first] = 1; }

__device__ int symbol[32];
int global[1024];
int *host() { return (int *)calloc(4096, 4); }
Table table(int *odd) { return {{zeros(), zeros(), odd}, {}, {{zeros()}, {odd}}}; }
void finish() { puts(cudaGetErrorName(cudaDeviceSynchronize())); }
#define CASE(name, ...) runAlone(name, [] { __VA_ARGS__; finish(); })

void captured() {
  int *data = host();
  apply<<<1, 1>>>([=] __device__ { *data = 1; });
  finish();
}

void lookalikes() {
  Nested *carried, back, n = {0, {host()}, {zeros()}};
  cudaMalloc(&carried, sizeof back);
  carry<<<1, 1>>>(n, carried);
  cudaMemcpy(&back, carried, sizeof back, cudaMemcpyDeviceToHost);
  VALUE(back.in.data == n.in.data);
  compare<<<1, 1>>>(n, &carried->in.data);
  VALUE(valueAt(n.out.data));
  row<<<1, 1>>>(table(host()), 1);
  span<<<1, 1>>>(table(host()), 0);
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {zeros(), cudaCreateChannelDesc<int>(), sizeof(int)};
  cudaTextureDesc sampler = {};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampler, nullptr);
  fetch<<<1, 1>>>(texture, n.out);
  int *address, *registered = host();
  cudaGetSymbolAddress((void **)&address, symbol);
  from<<<1, 1>>>({address - 1000}, 1000);
  cudaHostRegister(registered, 4096, 0);
  from<<<1, 1>>>({registered - 100}, 100);
  finish();
}

int main() {
  // CHECK-COUNT-9: cudaErrorIllegalAddress
  // NOTE: the pointer at byte 8 of argument 1 of nested points to pageable host memory
  CASE("nested", nested<<<1, 1>>>({0, {host()}, {zeros()}}));
  CASE("not inlined", notInlined<<<1, 1>>>({0, {host()}, {zeros()}}));
  CASE("ranged", ranged<<<1, 1>>>({host(), 4}));
  CASE("row", row<<<1, 1>>>(table(host()), 2));
  CASE("span", span<<<1, 1>>>(table(host()), 1));
  CASE("owned", owned<<<1, 1>>>(host()));
  CASE("aligned", aligned<<<1, 32>>>({host()}));
  CASE("global", from<<<1, 1>>>({global}, 0));
  SCENARIO(captured);
  // CHECK-NEXT: lookalikes
  // CHECK-NEXT: back.in.data == n.in.data = 1
  // CHECK-NEXT: valueAt(n.out.data) = 1
  // CHECK-NEXT: cudaSuccess
  SCENARIO(lookalikes);
}
