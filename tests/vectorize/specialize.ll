; RUN: gpucc-opt -passes=vector-specialize %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_thread_idx(i32) memory(none)
declare i32 @__gpucc_block_dim(i32) memory(none)
declare i32 @__gpucc_shuffle(i64, i32, i32) convergent

; The block's extents are constants, so a loop over them is unrolled.
; CHECK-LABEL: @exact(
; CHECK: @__gpucc_shuffle(i64 -1, i32 0, i32 4)
; CHECK-NEXT: @__gpucc_shuffle({{.*}}, i32 2)
; CHECK-NEXT: @__gpucc_shuffle({{.*}}, i32 1)
; CHECK-NEXT: load ptr, ptr %arguments{{.*}} !invariant.load
define void @exact(ptr %thread, ptr %arguments) "gpucc-vector-block"="4x1x1" {
entry:
  %out = load ptr, ptr %arguments
  %y = call i32 @__gpucc_thread_idx(i32 1)
  %size = call i32 @__gpucc_block_dim(i32 0)
  br label %loop
loop:
  %step = phi i32 [ %size, %entry ], [ %half, %loop ]
  %x = phi i32 [ %y, %entry ], [ %other, %loop ]
  %other = call i32 @__gpucc_shuffle(i64 -1, i32 %x, i32 %step)
  %half = lshr i32 %step, 1
  %again = icmp ne i32 %half, 0
  br i1 %again, label %loop, label %done
done:
  store i32 %other, ptr %out
  ret void
}

; CHECK-LABEL: @multiple(
; CHECK: store i32 0
define void @multiple(ptr %thread, ptr %arguments) "gpucc-vector-block"="m32" {
  %out = load ptr, ptr %arguments
  %size = call i32 @__gpucc_block_dim(i32 0)
  %rest = urem i32 %size, 16
  store i32 %rest, ptr %out
  ret void
}

; A pragma does not take a kernel past the budget.
; CHECK-LABEL: @long_loop(
; CHECK: br i1
; CHECK: "gpucc-vector-savings"="less unrolling"
define void @long_loop(ptr %thread, ptr %arguments) "gpucc-vector-block"="m32" {
entry:
  %out = load ptr, ptr %arguments
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %k, ptr %out
  %next = add i32 %k, 1
  %again = icmp ne i32 %next, 3000
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.full"}}
