; RUN: gpucc-opt -passes='function(vector-specialize,vector-normalize,vector-unroll-row-loops,vector-plan,vector-stream,vector-isolate-ejections),vector-widen' %s \
; RUN:   | gpucc-opt -passes=instsimplify,adce | FileCheck %s
; Each kernel takes a pointer and an integer. The warp operation fixes the gang at 32 lanes.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_thread_idx(i32)
declare void @__gpucc_sync_warp(i64)

; data[t] = data[min(t + 1, n)] is one load unless the gang reaches n.
; CHECK-LABEL: define {{.*}} @clamped(
; CHECK: icmp {{.*}} i32
; CHECK: br i1 %{{.+}}, label %[[RIGHT:[a-z0-9]+]], label %{{.+}}, !prof
; CHECK: [[RIGHT]]:
; CHECK-NOT: br
; CHECK: load <{{[0-9]+}} x i32>
; CHECK: @llvm.masked.gather
define void @clamped(ptr %thread, ptr %arguments) #0 {
  %data = load ptr, ptr %arguments
  %second = getelementptr i8, ptr %arguments, i64 8
  %n = load i32, ptr %second
  call void @__gpucc_sync_warp(i64 -1)
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %next = add nsw i32 %t, 1
  %i = call i32 @llvm.smin.i32(i32 %next, i32 %n)
  %from = getelementptr i32, ptr %data, i32 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %data, i32 %t
  store i32 %x, ptr %to
  ret void
}

; data[t] = data[t / n] is a scalar division and load unless the gang straddles a multiple of n.
; CHECK-LABEL: define {{.*}} @divided(
; CHECK: udiv i32
; CHECK: fptosi <32 x double>
; CHECK: load i32
; CHECK: @llvm.masked.gather
define void @divided(ptr %thread, ptr %arguments) #0 {
  %data = load ptr, ptr %arguments
  %second = getelementptr i8, ptr %arguments, i64 8
  %n = load i32, ptr %second
  call void @__gpucc_sync_warp(i64 -1)
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %i = sdiv i32 %t, %n
  %from = getelementptr i32, ptr %data, i32 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %data, i32 %t
  store i32 %x, ptr %to
  ret void
}

; A thread that sums its own row reads four elements at a time; only the last few are gathered.
; CHECK-LABEL: define {{.*}} @row_sum(
; CHECK-COUNT-32: load <4 x i32>
; CHECK-NOT: load <4 x i32>
; CHECK: @llvm.masked.gather
define void @row_sum(ptr %thread, ptr %arguments) #0 {
entry:
  %data = load ptr, ptr %arguments
  %second = getelementptr i8, ptr %arguments, i64 8
  %n = load i32, ptr %second
  call void @__gpucc_sync_warp(i64 -1)
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %row = mul nsw i32 %t, %n
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %i = add nsw i32 %row, %k
  %from = getelementptr i32, ptr %data, i32 %i
  %x = load i32, ptr %from
  %more = add i32 %sum, %x
  %next = add nsw i32 %k, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  %to = getelementptr i32, ptr %data, i32 %t
  store i32 %more, ptr %to
  ret void
}

; A store between two neighbours may change the second, so they are read apart.
; CHECK-LABEL: define {{.*}} @store_between(
; CHECK: @llvm.masked.gather
; CHECK: store <{{[0-9]+}} x i32>
; CHECK: @llvm.masked.gather
define void @store_between(ptr %thread, ptr %arguments) #0 {
  %data = load ptr, ptr %arguments
  call void @__gpucc_sync_warp(i64 -1)
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %own = getelementptr i32, ptr %data, i32 %t
  %i = load i32, ptr %own
  %first = getelementptr i32, ptr %data, i32 %i
  %x = load i32, ptr %first
  store i32 %x, ptr %own
  %second = getelementptr i8, ptr %first, i64 4
  %y = load i32, ptr %second
  %later = getelementptr i8, ptr %own, i64 4096
  store i32 %y, ptr %later
  ret void
}

attributes #0 = { "gpucc-vector-block"="64x1x1" "target-cpu"="x86-64-v3" "target-features"="+fast-gather" }
