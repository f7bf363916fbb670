; RUN: gpucc-opt -toolkit=%{toolkit} -passes=bind-device-library,contract-small-floats %s | FileCheck %s

; The subtraction negates both halves of a factor, and each result is rounded only once.
; CHECK-LABEL: define i32 @fused(
; CHECK: xor i32 %a, -2147450880
; CHECK-COUNT-2: call {{.*}}@llvm.fma.f32(
define i32 @fused(i32 %a, i32 %b, i32 %c) {
  %product = call i32 @__gpucc_lib___mul_f16x2(i32 %a, i32 %b)
  %difference = call i32 @__gpucc_lib___sub_f16x2(i32 %c, i32 %product)
  ret i32 %difference
}

; CHECK-LABEL: define i16 @lone_sum(
; CHECK-NOT: call {{.*}}@{{llvm.fma|__gpucc}}
; CHECK: ret i16
define i16 @lone_sum(i16 %a, i16 %b) {
  %sum = call i16 @__gpucc_lib___add_f16(i16 %a, i16 %b)
  ret i16 %sum
}

declare i32 @__gpucc_lib___mul_f16x2(i32, i32)
declare i32 @__gpucc_lib___sub_f16x2(i32, i32)
declare i16 @__gpucc_lib___add_f16(i16, i16)
