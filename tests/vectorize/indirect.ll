; RUN: gpucc-opt -passes=vector-split-choices,print-vector-plan %s 2>&1 >/dev/null | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_thread_idx(i32) memory(none)
declare ptr @__gpucc_shared_base() memory(none)

; CHECK-LABEL: gangs of patterns
; CHECK: load %halved: window
; CHECK-NEXT: load %entry: table
; CHECK-NEXT: load %{{.*}}: contiguous
; CHECK-NEXT: load %{{.*}}: scalar
define void @patterns(ptr %thread, ptr %arguments) #0 {
  %data = load ptr, ptr %arguments
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %t.wide = zext i32 %t to i64
  %half = lshr i64 %t.wide, 1
  %halved = getelementptr i32, ptr %data, i64 %half
  %a = load i32, ptr %halved
  %digit = and i32 %a, 15
  %digit.wide = zext i32 %digit to i64
  %shared = call ptr @__gpucc_shared_base()
  %entry = getelementptr i32, ptr %shared, i64 %digit.wide
  %b = load i32, ptr %entry
  %flag = icmp eq i32 %b, 0
  %index = select i1 %flag, i64 %t.wide, i64 0
  %chosen = getelementptr i32, ptr %data, i64 %index
  %c = load i32, ptr %chosen
  store i32 %c, ptr %shared
  ret void
}

; CHECK-LABEL: gangs of additions
; CHECK: defer the addition to %sums if 1 pairs lie apart
; CHECK-NOT: defer
define void @additions(ptr %thread, ptr %arguments) #0 {
  %sums = load ptr, ptr %arguments, !invariant.load !{}
  %second = getelementptr i8, ptr %arguments, i64 8
  %counts = load ptr, ptr %second, !invariant.load !{}
  atomicrmw fadd ptr %sums, float 1.0 monotonic
  atomicrmw add ptr %counts, i32 1 monotonic
  %seen = load i32, ptr %counts
  ret void
}

; CHECK-LABEL: gangs of signals
; CHECK-NOT: defer
define void @signals(ptr %thread, ptr %arguments) #0 {
  %sums = load ptr, ptr %arguments, !invariant.load !{}
  atomicrmw fadd ptr %sums, float 1.0 monotonic
  fence seq_cst
  ret void
}

; The runtime of such a program has no logs.
; CHECK-LABEL: gangs of older_module
; CHECK-NOT: defer
define void @older_module(ptr %thread, ptr %arguments) "gpucc-module-version"="1" "gpucc-vector-block"="64x1x1" {
  %sums = load ptr, ptr %arguments, !invariant.load !{}
  atomicrmw fadd ptr %sums, float 1.0 monotonic
  ret void
}

attributes #0 = { "gpucc-module-version"="2" "gpucc-vector-block"="64x1x1" "gpucc-vector-gang"="1x16" "target-cpu"="x86-64-v3" }
