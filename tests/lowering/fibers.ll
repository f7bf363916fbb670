; RUN: gpucc-opt -passes=bind-runtime-calls,lower-builtin-variables,sroa,pass-thread-parameter,lower-to-fibers %s | FileCheck %s

@threadIdx = external constant { i32, i32, i32 }
@format = private constant [3 x i8] c"%d\00"
declare i32 @printf(ptr, ...)
declare void @__gpucc_sync_warp(i64)

; CHECK-LABEL: define internal i32 @pure(i32 %x)
define internal i32 @pure(i32 %x) {
  ret i32 %x
}

; CHECK-LABEL: define void @kernel(ptr %thread, ptr %arguments)
; CHECK: call void @__gpucc_rt_sync_warp(ptr %thread, i32 0, i64 -1)
; CHECK: call i32 @__gpucc_rt_printf(ptr %thread, ptr @format, ptr
; CHECK: call void @__gpucc_rt_sync_warp(ptr %thread, i32 1, i64 -1)
define void @kernel(ptr %arguments) "gpucc-kernel"="code" {
  call void @__gpucc_sync_warp(i64 -1)
  %t = load i32, ptr @threadIdx
  %x = call i32 @pure(i32 %t)
  call i32 (ptr, ...) @printf(ptr @format, i32 %x)
  call void @__gpucc_sync_warp(i64 -1)
  ret void
}
