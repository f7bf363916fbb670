// The aligned forms of new and delete deal in null pointers as the plain ones do.
// RUN: %{both-modes}
#include <cstdio>
#include <new>

struct alignas(256) Page { char bytes[256]; };

__global__ void allocate(size_t count) {
  Page *pages = new Page[count];
  printf("null %d, offset %d\n", pages == nullptr, int(size_t(pages) % alignof(Page)));
  operator delete[](pages, std::align_val_t(alignof(Page)));
}

int main() {
  // CHECK: null 0, offset 0
  allocate<<<1, 1>>>(3);
  // More than the heap holds, and then more than a size_t does.
  // CHECK-COUNT-2: null 1, offset 0
  allocate<<<1, 1>>>(1 << 24);
  allocate<<<1, 1>>>(size_t(1) << 60);
  return cudaDeviceSynchronize();
}
