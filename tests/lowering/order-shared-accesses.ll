; RUN: gpucc-opt -passes=order-shared-accesses %s | FileCheck %s --implicit-check-not='call void @__gpucc_step_warp'

@tile = internal global [64 x i32] undef #0
@other = internal global [64 x i32] undef #0

declare void @__gpucc_sync_warp(i64)

; CHECK-LABEL: @overwrites
; CHECK: store i32 2
; CHECK: call void @__gpucc_step_warp
; CHECK-NEXT: store i32 3
define void @overwrites(i64 %i, i64 %j) "gpucc-kernel" {
  call void @__gpucc_sync_warp(i64 -1)
  %first = getelementptr i32, ptr @tile, i64 %i
  %next = getelementptr i32, ptr %first, i64 32
  %any = getelementptr i32, ptr @tile, i64 %j
  store i32 1, ptr %first
  store i32 2, ptr %next
  store i32 3, ptr %any
  ret void
}

; CHECK-LABEL: @without_warp_operations
define void @without_warp_operations(i64 %i, i64 %j) "gpucc-kernel" {
  %first = getelementptr i32, ptr @tile, i64 %i
  %any = getelementptr i32, ptr @tile, i64 %j
  store i32 1, ptr %first
  store i32 3, ptr %any
  ret void
}

; CHECK-LABEL: @reads_in_loop
; CHECK: call void @__gpucc_step_warp
; CHECK-NEXT: br label %loop
; CHECK: %a = load
; CHECK-NEXT: call void @__gpucc_step_warp
; CHECK-NEXT: %b = load
define void @reads_in_loop(i64 %i, i1 %again) "gpucc-kernel" {
  %before = getelementptr i32, ptr @tile, i64 %i
  %within = getelementptr i32, ptr @other, i64 %i
  store i32 1, ptr %before
  br label %loop
loop:
  store i32 2, ptr %within
  %a = load i32, ptr @tile
  %b = load i32, ptr @other
  br i1 %again, label %loop, label %done
done:
  ret void
}

attributes #0 = { "gpucc-space"="shared" }
