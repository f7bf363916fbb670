// #pragma GCC target holds from where it stands until it is popped, for templates too, and never for kernels.
// REQUIRES: x86_64
// RUN: mkdir -p %t && gpucc -c --keep --keep-dir %t %s -o %t.o && FileCheck %s < %t/target-pragmas.host.ll
// RUN: not gpucc -c -DUNKNOWN %s -o %t.o 2>&1 | grep "the target 'bogus' is not supported"
#include <immintrin.h>

// CHECK: define {{.*}}before{{.*}} [[PLAIN:#[0-9]+]]
void before() {}

#pragma GCC push_options
#pragma GCC target("avx2,bmi2", "tune=native")
#pragma GCC target "fma"
template <class T> void fused(T *p) { _mm256_storeu_ps(p, _mm256_fmadd_ps(_mm256_loadu_ps(p), {}, {})); }
// CHECK: define {{.*}}inside{{.*}} [[WIDE:#[0-9]+]]
unsigned inside(unsigned x) {
  return [=] { return _pdep_u32(x, 5); }();
}
__global__ void kernel() {}
#pragma GCC pop_options

// CHECK: define {{.*}}after{{.*}} [[PLAIN]]
void after() {}
template void fused(float *);
// CHECK: attributes [[WIDE]] = {{.*}}+avx2,+bmi2,{{.*}}+fma

#ifdef UNKNOWN
#pragma GCC target("bogus")
#endif
