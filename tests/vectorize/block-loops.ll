; RUN: gpucc-opt -passes='function(vector-suspend),vector-block-loops' %s | FileCheck %s --implicit-check-not="call {{.*}}@__gpucc"

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_gang_idx(i32) memory(none) nounwind willreturn
declare void @__gpucc_barrier() convergent

; Each segment gets a loop over the block's eight gangs.
; CHECK-LABEL: define {{.*}}void @segments(ptr {{.*}}, i32 {{.*}})
; CHECK: [[FIRST:%x[0-9]*]] = phi i32
; CHECK: store volatile i32 [[FIRST]]
; CHECK: icmp ult i32 %{{.+}}, 8
; CHECK: %x{{[0-9]+}} = phi i32
; CHECK: store volatile i32 7
; CHECK: icmp ult i32 %{{.+}}, 8
define i32 @segments(ptr %arguments, ptr %frame, i32 %segment, i32 %code) #0 {
  %gang = call i32 @__gpucc_gang_idx(i32 0)
  store volatile i32 %gang, ptr %arguments
  call void @__gpucc_barrier()
  store volatile i32 7, ptr %arguments
  ret i32 0
}

; With a suspension point inside a segment, that loop repeats until all gangs are through.
; CHECK-LABEL: define {{.*}}void @rounds(
; CHECK: round:
; CHECK: br i1 %{{.+}}, label %round, label %rounds.done
define i32 @rounds(ptr %arguments, ptr %frame, i32 %segment, i32 %code) #0 {
entry:
  br label %loop
loop:
  call void @__gpucc_barrier()
  %again = load i1, ptr %arguments
  br i1 %again, label %loop, label %done
done:
  ret i32 0
}

attributes #0 = { "gpucc-vector-block"="64x1x1" "gpucc-vector-gang"="1x8" }
