; RUN: gpucc-opt -passes=order-common-updates %s | FileCheck %s --implicit-check-not='call void @__gpucc_step_warp'

declare i32 @__gpucc_thread_idx(i32)

define void @updates(ptr %cells, ptr %total) "gpucc-kernel" {
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %y = call i32 @__gpucc_thread_idx(i32 1)
; Each lane has its own cell.
  %own = getelementptr i32, ptr %cells, i32 %x
  %a = load i32, ptr %own
  %a1 = add i32 %a, 1
  store i32 %a1, ptr %own

; CHECK: %b1 = add
; CHECK: call void @__gpucc_step_warp
; CHECK: store i32 %b1
  %common = getelementptr i32, ptr %cells, i32 %y
  %b = load i32, ptr %common
  %b1 = add i32 %b, 1
  store i32 %b1, ptr %common

; Only one lane gets here.
  %first = icmp eq i32 %x, 0
  br i1 %first, label %alone, label %done
alone:
  %c = load i32, ptr %total
  %c1 = add i32 %c, 1
  store i32 %c1, ptr %total
  br label %done
done:
  ret void
}
