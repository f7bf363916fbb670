// An asm statement may declare variables in memory, and branch through a table.
// RUN: %{both-modes}
// CHECK: 131 230 129
#include <cstdio>

__global__ void reverse(unsigned *out) {
  asm volatile("{ .shared .align 4 .b8 row[128]; .local .u32 kept[2]; .reg .u32 at, side;"
               "mov.u32 at, row; mad.lo.u32 at, %1, 4, at; st.shared.u32 [at], %1; bar.sync 0;"
               "mov.u32 at, row + 124; mad.lo.s32 at, %1, -4, at; ld.shared.u32 %0, [at];"
               "st.local.u32 [kept + 4], 100; and.b32 side, %1, 1; sides: .branchtargets EVEN, ODD; brx.idx side, sides;"
               "ODD: st.local.u32 [kept + 4], 200;"
               "EVEN: ld.local.u32 side, [kept + 4]; add.u32 %0, %0, side; }"
               : "=r"(out[threadIdx.x]) : "r"(threadIdx.x));
}

int main() {
  unsigned *out;
  cudaMallocManaged(&out, 32 * sizeof(unsigned));
  reverse<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  printf("%u %u %u\n", out[0], out[1], out[2]);
}
