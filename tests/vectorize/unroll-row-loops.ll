; RUN: gpucc-opt -passes=vector-unroll-row-loops %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_thread_idx(i32) memory(none)

; Four neighbours in each iteration, and a loop for the rest.
; CHECK-LABEL: @along_row(
; CHECK: getelementptr i8, ptr %from, i64 4
; CHECK: getelementptr i8, ptr %from, i64 8
; CHECK: getelementptr i8, ptr %from, i64 12
; CHECK: %element.epil = load i32
define void @along_row(ptr %thread, ptr %arguments) #0 {
entry:
  %data = load ptr, ptr %arguments
  %n = load i64, ptr %data
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %t = zext i32 %x to i64
  br label %loop
loop:
  %k = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %from = getelementptr [1000 x i32], ptr %data, i64 %t, i64 %k
  %element = load i32, ptr %from
  %more = add i32 %sum, %element
  %next = add nsw i64 %k, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  %total = phi i32 [ %more, %loop ]
  store i32 %total, ptr %data
  ret void
}

; Here the lanes read neighbours already.
; CHECK-LABEL: @along_column(
; CHECK: load i32
; CHECK-NOT: load i32
; CHECK: "gpucc.remainder"
define void @along_column(ptr %thread, ptr %arguments) #0 {
entry:
  %data = load ptr, ptr %arguments
  %n = load i64, ptr %data
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %t = zext i32 %x to i64
  br label %loop
loop:
  %k = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %from = getelementptr [1000 x i32], ptr %data, i64 %k, i64 %t
  %element = load i32, ptr %from
  %more = add i32 %sum, %element
  %next = add nsw i64 %k, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  %total = phi i32 [ %more, %loop ]
  store i32 %total, ptr %data
  ret void
}

attributes #0 = { "gpucc-vector-block"="64x1x1" "target-cpu"="x86-64-v3" }
