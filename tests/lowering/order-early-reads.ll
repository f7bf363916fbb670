; RUN: gpucc-opt -passes=order-early-reads %s | FileCheck %s --implicit-check-not='call void @__gpucc_yield'

declare void @__gpucc_barrier()
declare i32 @__gpucc_thread_rank()

define void @overwritten(ptr %flag) "gpucc-kernel" {
entry:
; CHECK-LABEL: @overwritten
; CHECK: %count = load
; CHECK-NEXT: call void @__gpucc_yield
  %count = load i32, ptr %flag
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  store i32 0, ptr %flag
  ret void
}

; A barrier already orders the one, and each thread has its own of the other.
; CHECK-LABEL: @ordered
define void @ordered(ptr %flag) "gpucc-kernel" {
entry:
  %count = load i32, ptr %flag
  %rank = call i32 @__gpucc_thread_rank()
  %cell = getelementptr i32, ptr %flag, i32 %rank
  %own = load i32, ptr %cell
  br label %loop
loop:
  %i = phi i32 [ %own, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  store i32 %next, ptr %cell
  call void @__gpucc_barrier()
  store i32 0, ptr %flag
  ret void
}
