; RUN: gpucc-opt -passes=vector-plan,print-vector-plan %s 2>&1 >/dev/null | FileCheck %s
; RUN: gpucc-opt -passes=vector-plan --force-gang=4 %s | FileCheck %s --check-prefix=FORCED
; RUN: not gpucc-opt -passes=vector-plan --force-gang=wide %s 2>&1 | FileCheck %s --check-prefix=BAD

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_thread_idx(i32) memory(none)
declare void @__gpucc_sync_warp(i64)

; CHECK-LABEL: gangs of accesses
; CHECK-NEXT: gang 0, 1x32 along-x warp: cost
; CHECK-NEXT: gang 1, 2x16 along-x warp: cost
; CHECK-NEXT: gang 2, 4x8 along-x warp: cost
; CHECK-NEXT: plan for
; CHECK-NEXT: load %arguments: scalar{{$}}
; CHECK-NEXT: load %data: scalar{{$}}
; CHECK-NEXT: load %own: contiguous{{$}}
; CHECK-NEXT: load %mirrored: reversed{{$}}
; CHECK-NEXT: load %shifted: contiguous if no index wraps
; CHECK-NEXT: load %cyclic: contiguous if the speculation holds
; CHECK-NEXT: load %flipped: contiguous if the indices are consecutive
; CHECK-NEXT: load %indirect: scattered
; CHECK-NEXT: store %pair: window
; CHECK-NEXT: store %second: window
; CHECK-NEXT: load %own: by lane
; CHECK-NEXT: store %second: lone field
; CHECK-NEXT: store %array: interleaved
; CHECK-NEXT: load %indirect: transposed
; CHECK-NEXT: load %neighbour: transposed
; CHECK-NEXT: merge blocks
define void @accesses(ptr %thread, ptr %arguments) #0 {
  %array = alloca [4 x i32]
  %data = load ptr, ptr %arguments
  %n = load i32, ptr %data
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %t.wide = zext i32 %t to i64
  %own = getelementptr i32, ptr %data, i64 %t.wide
  %a = load i32, ptr %own
  %negated = sub i64 0, %t.wide
  %mirrored = getelementptr i32, ptr %data, i64 %negated
  %b = load i32, ptr %mirrored
  %sum = add i32 %t, %n
  %sum.wide = zext i32 %sum to i64
  %shifted = getelementptr i32, ptr %data, i64 %sum.wide
  %c = load i32, ptr %shifted
  %rest = urem i32 %t, %n
  %rest.wide = zext i32 %rest to i64
  %cyclic = getelementptr i32, ptr %data, i64 %rest.wide
  %d = load i32, ptr %cyclic
  %flip = xor i32 %t, %n
  %flip.wide = zext i32 %flip to i64
  %flipped = getelementptr i32, ptr %data, i64 %flip.wide
  %e = load i32, ptr %flipped
  %a.wide = zext i32 %a to i64
  %indirect = getelementptr i32, ptr %data, i64 %a.wide
  %f = load i32, ptr %indirect
  %pair = getelementptr [2 x i32], ptr %data, i64 %t.wide
  %second = getelementptr i8, ptr %pair, i64 4
  store i32 %b, ptr %pair
  store i32 %c, ptr %second
  %g = load volatile i32, ptr %own
  store i32 %d, ptr %second
  store i32 %e, ptr %array
  %neighbour = getelementptr i8, ptr %indirect, i64 4
  %h = load i32, ptr %indirect
  %i = load i32, ptr %neighbour
  call void @__gpucc_sync_warp(i64 -1)
  ret void
}

; CHECK-LABEL: gangs of row_major
; CHECK: gang 0, 1x1: cost
; CHECK: the cheapest
; CHECK: 1x16 swapped: memory runs along x
define void @row_major(ptr %thread, ptr %arguments) #1 {
  %data = load ptr, ptr %arguments
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %y = call i32 @__gpucc_thread_idx(i32 1)
  %x.wide = zext i32 %x to i64
  %y.wide = zext i32 %y to i64
  %p = getelementptr [1000 x i32], ptr %data, i64 %y.wide, i64 %x.wide
  store i32 %x, ptr %p
  ret void
}

; CHECK-LABEL: gangs of column_major
; CHECK: plan for {{.*}} swapped
; CHECK: store %p: contiguous
define void @column_major(ptr %thread, ptr %arguments) #1 {
  %data = load ptr, ptr %arguments
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %y = call i32 @__gpucc_thread_idx(i32 1)
  %x.wide = zext i32 %x to i64
  %y.wide = zext i32 %y to i64
  %p = getelementptr [1000 x i32], ptr %data, i64 %x.wide, i64 %y.wide
  store i32 %x, ptr %p
  ret void
}

; FORCED: "gpucc-vector-forced"="1 of 3" "gpucc-vector-gang"="2x16 along-x warp"
; FORCED: "gpucc-vector-forced"="4 of 26" "gpucc-vector-gang"="1x8"
; BAD: --force-gang takes a number, not 'wide'
attributes #0 = { "gpucc-vector-block"="64x1x1" "target-cpu"="x86-64-v3" }
attributes #1 = { "gpucc-vector-block"="16x16x1" "target-cpu"="x86-64-v3" }
