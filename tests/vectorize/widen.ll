; RUN: gpucc-opt -passes='function(vector-specialize,vector-normalize,vector-unroll-row-loops,vector-plan,vector-stream,vector-isolate-ejections),vector-widen' %s \
; RUN:   | gpucc-opt -passes=instsimplify,adce | FileCheck %s
; Each kernel takes a pointer and an integer. The warp operation fixes the gang at 32 lanes.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_thread_idx(i32)
declare void @__gpucc_sync_warp(i64)
declare i64 @__gpucc_ballot(i64, i32)

; A bound on the thread index is tested on scalars, and only a gang that it cuts uses a mask.
; CHECK-LABEL: define {{.*}} @guarded(
; CHECK: icmp slt i32
; CHECK-DAG: call void @llvm.masked.store.v32i32
; CHECK-DAG: store <32 x i32> splat (i32 7)
define void @guarded(ptr %thread, ptr %arguments) #0 {
  %out = load ptr, ptr %arguments
  %second = getelementptr i8, ptr %arguments, i64 8
  %n = load i32, ptr %second
  call void @__gpucc_sync_warp(i64 -1)
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %inside = icmp slt i32 %t, %n
  br i1 %inside, label %write, label %done
write:
  %p = getelementptr i32, ptr %out, i32 %t
  store i32 7, ptr %p
  br label %done
done:
  ret void
}

; An unsigned sum may wrap within the gang, so the vector store has a fallback.
; CHECK-LABEL: define {{.*}} @wrapping(
; CHECK: icmp sge i64
; CHECK: store <32 x i32>
; CHECK: store i32 7
define void @wrapping(ptr %thread, ptr %arguments) #0 {
  %out = load ptr, ptr %arguments
  %second = getelementptr i8, ptr %arguments, i64 8
  %n = load i32, ptr %second
  call void @__gpucc_sync_warp(i64 -1)
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %i = add i32 %t, %n
  %wide = zext i32 %i to i64
  %p = getelementptr i32, ptr %out, i64 %wide
  store i32 7, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}} @one_atomic(
; CHECK: [[SUM:%.+]] = call i32 @llvm.vector.reduce.add.v32i32
; CHECK: atomicrmw add ptr %{{.+}}, i32 [[SUM]]
; CHECK-NOT: atomicrmw
; CHECK: ret
define void @one_atomic(ptr %thread, ptr %arguments) #0 {
  %out = load ptr, ptr %arguments
  call void @__gpucc_sync_warp(i64 -1)
  %t = call i32 @__gpucc_thread_idx(i32 0)
  atomicrmw add ptr %out, i32 %t monotonic
  ret void
}

; CHECK-LABEL: define {{.*}} @vote(
; CHECK: load <32 x i32>
; CHECK: bitcast <32 x i1> %{{.+}} to i32
; CHECK: store i64
define void @vote(ptr %thread, ptr %arguments) #0 {
  %data = load ptr, ptr %arguments
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %p = getelementptr i32, ptr %data, i32 %t
  %x = load i32, ptr %p
  %votes = call i64 @__gpucc_ballot(i64 -1, i32 %x)
  store i64 %votes, ptr %data
  ret void
}

; With a uniform index, the lanes' private elements are one vector.
; CHECK-LABEL: define {{.*}} @private_array(
; CHECK: alloca [12800 x i8]
; CHECK-NOT: gather
; CHECK: load <32 x i32>
define void @private_array(ptr %thread, ptr %arguments) #0 {
  %array = alloca [100 x i32]
  %out = load ptr, ptr %arguments
  %second = getelementptr i8, ptr %arguments, i64 8
  %n = load i32, ptr %second
  %t = call i32 @__gpucc_thread_idx(i32 0)
  store i32 %t, ptr %array
  call void @__gpucc_sync_warp(i64 -1)
  %element = getelementptr i32, ptr %array, i32 %n
  %x = load i32, ptr %element
  %p = getelementptr i32, ptr %out, i32 %t
  store i32 %x, ptr %p
  ret void
}

attributes #0 = { "gpucc-vector-block"="64x1x1" "target-cpu"="x86-64-v3" }
