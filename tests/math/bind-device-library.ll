; RUN: gpucc-opt -toolkit=%{toolkit} -passes=bind-device-library %s | FileCheck %s --check-prefixes=CHECK,EXACT
; RUN: gpucc-opt -toolkit=%{toolkit} -passes=bind-device-library -fast-math -ftz %s | FileCheck %s --check-prefixes=CHECK,FAST

; CHECK-LABEL: define float @instructions(
; CHECK-NEXT: call float @llvm.sqrt.f32(
; CHECK-NEXT: call float @llvm.minimumnum.f32(
define float @instructions(float %x) {
  %root = call float @sqrtf(float %x)
  %least = call float @llvm.minnum.f32(float %x, float %root)
  ret float %least
}

; CHECK-LABEL: define float @library(
; EXACT-NEXT: call float @__gpucc_lib_expf(
; EXACT-NEXT: call float @__gpucc_lib_expf(
; FAST-NEXT: call float @__gpucc_lib___expf(
; FAST-NEXT: call float @__gpucc_lib___expf(
; CHECK-NEXT: call float @__gpucc_lib_fmodf(
define float @library(float %x) {
  %named = call float @expf(float %x)
  %intrinsic = call float @llvm.exp.f32(float %named)
  %rest = frem float %intrinsic, %x
  ret float %rest
}

; CHECK-LABEL: define { double, i32 } @several_results(
; CHECK: %[[EXPONENT:.*]] = getelementptr {{.*}} %[[BOTH:[0-9]+]], i32 0, i32 1
; CHECK-NEXT: %[[FRACTION:.*]] = call double @__gpucc_lib_frexp(double %x, ptr %[[EXPONENT]])
; CHECK-NEXT: store double %[[FRACTION]], ptr %[[BOTH]]
define { double, i32 } @several_results(double %x) {
  %parts = call { double, i32 } @llvm.frexp.f64.i32(double %x)
  ret { double, i32 } %parts
}

; A function of the program's own keeps its name, even one that the library has with other parameters.
; CHECK-LABEL: define ptr @others(
; CHECK-NEXT: call void @norm(
; CHECK-NEXT: ret ptr @__gpucc_lib_floor
define ptr @others(ptr %p) {
  call void @norm(ptr %p)
  ret ptr @floor
}

; CHECK-DAG: define internal double @__gpucc_lib_floor(
; CHECK-DAG: define internal {{.*}}float @__gpucc_lib_fmodf(
; CHECK-NOT: @__gpucc_lib_sinf
; CHECK-NOT: target-cpu
declare float @sqrtf(float)
declare float @expf(float)
declare double @floor(double)
declare void @norm(ptr)
