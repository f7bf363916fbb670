// A linked program keeps the runtime that it holds, while the math libraries are upgraded around it. So they may need
// only the entry points that the first release has, and one for which the shared runtime has a stand-in.
// RUN: nm --dynamic --undefined-only -j %{toolkit}/lib64/libgpucc_cu*.so.1 | grep -E '^(cu|__cuda|__gpucc_)' \
// RUN:   | grep -vE '^__gpucc_(i?[sdcz][a-z0-9]+_|LAPACKE_.*|prepare_blas)$' | LC_ALL=C sort -u | FileCheck %s --match-full-lines --implicit-check-not='{{[a-z]}}'
// RUN: g++ -x c++ -I%{toolkit}/include -o %t %s -L%{toolkit}/lib64 -l:libgpucc_runtime.so.1 -Wl,-rpath,%{toolkit}/lib64 && %t
// CHECK: __gpucc_allow_device_access
// CHECK-NEXT: __gpucc_enqueue_library_call
// CHECK-NEXT: __gpucc_objection_to
// CHECK-NEXT: __gpucc_parallel_for
// CHECK-NEXT: __gpucc_worker_count
// CHECK-NEXT: cudaFree
// CHECK-NEXT: cudaGetDevice
// CHECK-NEXT: cudaGetDeviceCount
// CHECK-NEXT: cudaMalloc
// CHECK-NEXT: cudaMemcpy
// CHECK-NEXT: cudaMemcpy2D
// CHECK-NEXT: cudaMemcpy2DAsync
// CHECK-NEXT: cudaStreamSynchronize
#include <gpucc/device_identity.h>
#include <gpucc/library_call.h>

// Announces a copy of the runtime that has no entry points at all.
asm(R"(
  .pushsection .note.gpucc, "a", @note
  .balign 4
  .long 8, 8, 1
  .ascii "gpucc.rt"
  .long 0, 0
  .popsection
)");

int main() {
  __gpucc_only_look(); // NVML calls it.
  int onHost;
  return __gpucc_objection_to(&onHost, 0) != nullptr;
}
