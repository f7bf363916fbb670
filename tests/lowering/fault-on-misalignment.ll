; RUN: gpucc-opt -passes=fault-on-misalignment %s | FileCheck %s

; The test concerns the array's start alone, so it is the same in all lanes and iterations.
; CHECK-LABEL: @array
; CHECK: [[START:%.+]] = ptrtoint ptr %bins to i64
; CHECK: and i64 [[START]], 3
; CHECK: [[MOVE:%.+]] = select
; CHECK: [[MOVED:%.+]] = getelementptr i8, ptr %bin, i64 [[MOVE]]
; CHECK: atomicrmw add ptr [[MOVED]]
define void @array(ptr align 4 %bins, i64 %i) {
  %bin = getelementptr i32, ptr %bins, i64 %i
  atomicrmw add ptr %bin, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @shared
; CHECK: atomicrmw add ptr %bin, i32
; CHECK: ptrtoint ptr %bin to i64
; CHECK: atomicrmw add ptr %{{[0-9]+}}, i64
define void @shared(i64 %i) {
  %base = call ptr @__gpucc_shared_base()
  %bin = getelementptr i32, ptr %base, i64 %i
  atomicrmw add ptr %bin, i32 1 monotonic
  atomicrmw add ptr %bin, i64 1 monotonic
  ret void
}

declare ptr @__gpucc_shared_base()
