// The small floating-point types and cuComplex work under a plain host compiler, with nothing to link.
// RUN: g++ -std=c++11 -Wall -Wextra -Werror -I%{toolkit}/include -x c++ %s -o %t && %t | FileCheck %s
// RUN: gpucc %s -o %t && %t | FileCheck %s
// RUN: gcc -std=c99 -fsyntax-only -x c %{toolkit}/include/cuComplex.h %{toolkit}/include/cuda_fp4.h
#include <cstdio>
#include <cuComplex.h>
// Macros that programs like to define must not reach into the names of the functions.
#define uint unsigned int
#define ll long long
#include <cuda_fp4.h>
#include <math_constants.h>

int main() {
  half a = 0.1f, b = __uint2half_rn(__half2ll_ru(2048) + 1);
  a += b / half(-4.0);
  // CHECK: -512 2048 65504 inf 5.96046e-08 7fff
  printf("%g %g %g %g %g %x\n", float(a), float(b), float(__float2half_rz(1e9f)), float(CUDART_INF_FP16),
         float(__double2half(1.0 / (1 << 25) + 1e-20)), __half_as_ushort(CUDART_NAN_F));

  nv_bfloat162 pair = __floats2bfloat162_rn(CUDART_PI_F, 259);
  pair++;
  // CHECK-NEXT: 4.125 260 1 -0
  printf("%g %g %d %g\n", float(pair.x), float(pair.y), pair.x < pair.y, float(__hmin(half(0.f), half(-0.f))));

  // CHECK-NEXT: 448 inf 6 0.375
  printf("%g %g %g %g\n", float(__nv_fp8_e4m3(1000)),
         float(half(__nv_cvt_fp8_to_halfraw(__nv_cvt_float_to_fp8(1e6f, __NV_NOSAT, __NV_E5M2), __NV_E5M2))),
         float(__nv_fp4_e2m1(7.5)), float(__nv_fp6_e2m3(0.4f)));

  const cuDoubleComplex quotient = cuCdiv(make_cuDoubleComplex(5e300, 0), make_cuDoubleComplex(1e300, 2e300));
  // CHECK-NEXT: 1 -2 5e+30
  printf("%g %g %g\n", cuCreal(quotient), cuCimag(quotient), cuCabsf(make_cuComplex(3e30f, -4e30f)));
  const cuComplex u = make_cuComplex(1, 2), product = cuCmulf(u, cuConjf(u)), sum = cuCfmaf(u, u, cuCsubf(u, product));
  // CHECK-NEXT: 5 0 -7 6
  printf("%g %g %g %g\n", product.x, product.y, sum.x, sum.y);
}
