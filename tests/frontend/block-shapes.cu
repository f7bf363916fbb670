// Constant block sizes reach the device module as hints, even without host optimisation.
// RUN: %{toolkit}/libexec/gpucc-translate compile --toolkit %{toolkit} --exec fiber --keep-prefix %t -o %t.o %s \
// RUN:   -- -isystem %{toolkit}/include
// RUN: FileCheck %s < %t.device.ll
#include <algorithm>

__global__ void literal() {}
__global__ void variables() {}
__global__ void wrapped() {}
__global__ void mixed() {}
__global__ void escapes() {}

int globalThreads = 96;
static void wrapper(int threads) { wrapped<<<1, threads>>>(); }

int main(int count, char **) {
  literal<<<count, 256>>>();
  literal<<<count, {16, 16}>>>();
  int threads = 64;
  dim3 block(std::min(threads, 8));
  block.z = 2;
  variables<<<1, block>>>();
  variables<<<1, globalThreads>>>();
  wrapper(32);
  wrapper(2 * threads);
  mixed<<<1, 7>>>();
  mixed<<<1, count>>>();
  escapes<<<1, 9>>>();
  cudaLaunchKernel((void *)escapes, 1, 10, nullptr, 0, 0);
}
// CHECK-DAG: "gpucc-block-shapes"="16,16,1;256,1,1" {{.*}} "gpucc-name"="literal"
// CHECK-DAG: "gpucc-block-shapes"="8,1,2;96,1,1" {{.*}} "gpucc-name"="variables"
// CHECK-DAG: "gpucc-block-shapes"="128,1,1;32,1,1" {{.*}} "gpucc-name"="wrapped"
// CHECK-DAG: "gpucc-block-shapes"="7,1,1;?" {{.*}} "gpucc-name"="mixed"
// CHECK-DAG: "gpucc-block-shapes"="9,1,1;?" {{.*}} "gpucc-name"="escapes"
