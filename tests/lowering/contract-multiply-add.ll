; RUN: gpucc-opt -passes=contract-multiply-add,dce %s | FileCheck %s

; CHECK-LABEL: @subtracted_product
; CHECK: [[N:%.+]] = fneg float %a
; CHECK: call float @llvm.fma.f32(float [[N]], float %b, float %c)
define float @subtracted_product(float %a, float %b, float %c) {
  %p = fmul contract float %a, %b
  %r = fsub contract float %c, %p
  ret float %r
}

; A product from __fmul_rn stays rounded, and nothing may fuse it later.
; CHECK-LABEL: @rounded_product
; CHECK-NEXT: fmul float %a, %b
; CHECK-NEXT: fadd float %p, %c
define float @rounded_product(float %a, float %b, float %c) {
  %p = fmul float %a, %b
  %r = fadd contract float %p, %c
  ret float %r
}

; The first product also feeds a difference, so the addition takes the other.
; Then not all its uses are sums, and it stays.
; CHECK-LABEL: @shared_product
; CHECK: [[SUM:%.+]] = call float @llvm.fma.f32(float %c, float %d, float %p)
; CHECK-NEXT: fsub float %p, [[SUM]]
define float @shared_product(float %a, float %b, float %c, float %d) {
  %p = fmul contract float %a, %b
  %q = fmul contract float %c, %d
  %sum = fadd contract float %p, %q
  %r = fsub contract float %p, %sum
  ret float %r
}

; CHECK-LABEL: @cancelling_product
; CHECK: fsub float %p, %p
define float @cancelling_product(float %a, float %b) {
  %p = fmul contract float %a, %b
  %r = fsub contract float %p, %p
  ret float %r
}
