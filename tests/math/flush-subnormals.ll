; RUN: gpucc-opt -ftz -passes=flush-subnormals %s | FileCheck %s

; CHECK: define void @floats(ptr %p) #[[BY_PROCESSOR:[0-9]]]
; CHECK-NEXT: load float
; CHECK-NEXT: fpext float %x
define void @floats(ptr %p) "gpucc-kernel"="floats" {
  %x = load float, ptr %p
  %wide = fpext float %x to double
  %half = fmul double %wide, 0.5
  store double %half, ptr %p
  ret void
}

; CHECK: define void @mixed(ptr %p) #[[EXPLICIT:[0-9]]]
; CHECK: %twice = fadd double %d, %d
; CHECK-NEXT: %x = fptrunc double %twice to float
; CHECK: select
; CHECK-NEXT: %[[FLUSHED:.*]] = bitcast i32 {{.*}} to float
; CHECK-NEXT: store float %[[FLUSHED]]
define void @mixed(ptr %p) "gpucc-kernel"="mixed" {
  %d = load double, ptr %p
  %twice = fadd double %d, %d
  %x = fptrunc double %twice to float
  store float %x, ptr %p
  ret void
}

; CHECK: attributes #[[BY_PROCESSOR]] = { "gpucc-kernel"="floats" "gpucc-processor-flushes" }
; CHECK: attributes #[[EXPLICIT]] = { "gpucc-kernel"="mixed" }
