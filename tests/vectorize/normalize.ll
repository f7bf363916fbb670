; RUN: gpucc-opt -passes=vector-normalize %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_thread_idx(i32) memory(none)

; CHECK-LABEL: @instructions(
define void @instructions(ptr %thread, ptr %arguments) #0 {
  %data = load ptr, ptr %arguments
  %t = call i32 @__gpucc_thread_idx(i32 0)
; A clamp becomes a selection.
; CHECK: [[INSIDE:%.+]] = icmp sle i32 %t, 99
; CHECK: select i1 [[INSIDE]], i32 %t, i32 99
  %i = call i32 @llvm.smin.i32(i32 %t, i32 99)
  %p = getelementptr i32, ptr %data, i32 %i
  store i32 1, ptr %p
; A neighbour is the same pointer and a constant.
; CHECK: getelementptr i8, ptr %p, i64 12
  %j = add i32 %i, 3
  %q = getelementptr i32, ptr %data, i32 %j
  store i32 2, ptr %q
; A short copy is loads and stores.
; CHECK: store i32 2
; CHECK-COUNT-2: load i32
; CHECK-COUNT-2: store i32
; CHECK-NOT: call
; CHECK: ret
  call void @llvm.memcpy.p0.p0.i64(ptr %data, ptr %arguments, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @control_flow(
; CHECK-NOT: {{switch|unreachable}}
; CHECK: ret void
; CHECK-NOT: {{switch|unreachable|ret void}}
define void @control_flow(ptr %thread, ptr %arguments) #0 {
entry:
  %t = call i32 @__gpucc_thread_idx(i32 0)
  switch i32 %t, label %other [ i32 1, label %one
                                i32 7, label %seven ]
one:
  store i32 1, ptr %arguments
  ret void
seven:
  call void @llvm.trap()
  unreachable
other:
  ret void
}

; The loop goes on only if the counter was not clamped.
; CHECK-LABEL: @clamped_counter(
; CHECK: %i = phi i32 {{.*}}[ %advanced, %loop ]
define void @clamped_counter(ptr %thread, ptr %arguments) #0 {
entry:
  %end = load i32, ptr %arguments
  %last = sub i32 %end, 64
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %thread
  %fits = icmp ult i32 %i, %last
  %advanced = add i32 %i, 64
  %next = select i1 %fits, i32 %advanced, i32 %end
  %again = icmp ult i32 %next, %end
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Shifts and masks of a 64-bit index become extensions again, or a remainder where the sign is known.
; CHECK-LABEL: @extensions(
; CHECK: [[LOW:%.+]] = trunc i64 %x to i32
; CHECK: [[LEFT:%.+]] = add i32 [[LOW]], -1
; CHECK: [[WIDE:%.+]] = sext i32 [[LEFT]] to i64
; CHECK: shl i64 [[WIDE]], 2
; CHECK: [[POSITIVE:%.+]] = urem i64 %x, 2147483648
; CHECK: shl i64 [[POSITIVE]], 2
define void @extensions(ptr %thread, ptr %arguments) #0 {
  %data = load ptr, ptr %arguments
  %x = load i64, ptr %data
  %raised = shl i64 %x, 32
  %less = add i64 %raised, -4294967296
  %left = ashr i64 %less, 30
  %p = getelementptr i8, ptr %data, i64 %left
  store i32 1, ptr %p
  %scaled = shl i64 %x, 2
  %own = and i64 %scaled, 8589934588
  %q = getelementptr i8, ptr %data, i64 %own
  store i32 2, ptr %q
  ret void
}

; CHECK-LABEL: @endless(
; CHECK: "gpucc-vector-refusal"="a loop never ends
define void @endless(ptr %thread, ptr %arguments) #0 {
entry:
  br label %loop
loop:
  store volatile i32 1, ptr %arguments
  br label %loop
}

attributes #0 = { "gpucc-vector-block"="64x1x1" }
