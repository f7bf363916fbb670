; RUN: gpucc-opt -passes=vector-stream %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_thread_idx(i32) memory(none)
declare i32 @__gpucc_block_idx(i32) memory(none)
declare void @__gpucc_barrier()

; The gangs alternate in a loop that strides through memory, and each prefetches for its next iteration.
; CHECK-LABEL: @striding(
; CHECK-SAME: [[MERGED:#[0-9]+]]
; CHECK: loop.again:
; CHECK-NEXT: add i64 %k, 4096
; CHECK: call void @llvm.prefetch
; CHECK-NEXT: call void @__gpucc_interleave()
define void @striding(ptr %thread, ptr %arguments) #0 {
entry:
  %data = load ptr, ptr %arguments
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %t = zext i32 %x to i64
  br label %loop
loop:
  %k = phi i64 [ %t, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %data, i64 %k
  store i32 %x, ptr %p
  %next = add i64 %k, 4096
  %again = icmp ult i64 %next, 1000000
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Blocks with a barrier run one at a time, and prefetch for a later one.
; CHECK-LABEL: @phases(
; CHECK: add i32 %{{.+}}, 2
; CHECK: call void @llvm.prefetch
define void @phases(ptr %thread, ptr %arguments) #0 {
  %data = load ptr, ptr %arguments
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %block = call i32 @__gpucc_block_idx(i32 0)
  %start = mul i32 %block, 64
  %i = add i32 %start, %t
  %wide = zext i32 %i to i64
  %p = getelementptr i32, ptr %data, i64 %wide
  store i32 %t, ptr %p
  call void @__gpucc_barrier()
  ret void
}

; The rows of a sparse matrix follow each other in memory.
; CHECK-LABEL: @segments(
; CHECK: [[AHEAD:%.+]] = getelementptr i8, ptr %p, i64 2048
; CHECK-NEXT: call void @llvm.prefetch.p0(ptr [[AHEAD]],
define void @segments(ptr %thread, ptr %arguments) #0 {
entry:
  %data = load ptr, ptr %arguments
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %t = zext i32 %x to i64
  %row = call i32 @__gpucc_block_idx(i32 0)
  %offset = getelementptr i64, ptr %data, i32 %row
  %start = load i64, ptr %offset
  %first = add i64 %start, %t
  br label %loop
loop:
  %k = phi i64 [ %first, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %data, i64 %k
  store i32 %x, ptr %p
  %next = add i64 %k, 64
  %again = icmp ult i64 %next, 1000000
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Rows that a list picks do not.
; CHECK-LABEL: @picked(
; CHECK-NOT: getelementptr i8, ptr %p
; CHECK: ret void
define void @picked(ptr %thread, ptr %arguments) #0 {
entry:
  %data = load ptr, ptr %arguments
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %t = zext i32 %x to i64
  %block = call i32 @__gpucc_block_idx(i32 0)
  %listed = getelementptr i32, ptr %data, i32 %block
  %row = load i32, ptr %listed
  %offset = getelementptr i64, ptr %data, i32 %row
  %start = load i64, ptr %offset
  %first = add i64 %start, %t
  br label %loop
loop:
  %k = phi i64 [ %first, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %data, i64 %k
  store i32 %x, ptr %p
  %next = add i64 %k, 64
  %again = icmp ult i64 %next, 1000000
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK: attributes [[MERGED]] = {{.*}} "gpucc-vector-merges-blocks"="1"
; CHECK-NOT: merges-blocks
attributes #0 = { "gpucc-vector-block"="64x1x1" "gpucc-vector-gang"="1x8" "target-cpu"="x86-64-v3" }
