; RUN: gpucc-opt -passes=vector-delay-exits %s | FileCheck %s

declare i32 @__gpucc_thread_idx(i32) memory(none)
declare void @__gpucc_barrier() convergent

; The address moves up, and keeps its stride. What each lane has loaded goes through a phi.
; CHECK-LABEL: @delayed(
; CHECK: %own = getelementptr
; CHECK-NEXT: br i1 %out, label %barrier, label %work
; CHECK: barrier:
; CHECK-NEXT: [[X:%.+]] = phi i32 [ %x, %work ], [ poison, %entry ]
; CHECK-NEXT: call void @__gpucc_barrier()
; CHECK-NEXT: br i1 %out, label %done, label %not.returned
; CHECK: store i32 [[X]], ptr %own
define void @delayed(ptr %thread, ptr %arguments) #0 {
entry:
  %data = load ptr, ptr %arguments
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %out = icmp ugt i32 %t, 20
  br i1 %out, label %done, label %work
work:
  %own = getelementptr i32, ptr %data, i32 %t
  %x = load i32, ptr %own
  call void @__gpucc_barrier()
  store i32 %x, ptr %own
  br label %done
done:
  ret void
}

; A uniform load may neither move up nor lose its shape.
; CHECK-LABEL: @uniform(
; CHECK: br i1 %out, label %done, label %work
define void @uniform(ptr %thread, ptr %arguments) #0 {
entry:
  %data = load ptr, ptr %arguments
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %out = icmp ugt i32 %t, 20
  br i1 %out, label %done, label %work
work:
  %x = load i32, ptr %data
  call void @__gpucc_barrier()
  store i32 %x, ptr %data
  br label %done
done:
  ret void
}

attributes #0 = { "gpucc-vector-block"="64x1x1" }
