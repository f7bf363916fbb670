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
