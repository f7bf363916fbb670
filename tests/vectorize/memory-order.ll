; RUN: gpucc-opt -passes=vector-keep-memory-order,instcombine,adce %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Each operation takes a half of what was loaded, and keeps only the flags that both had.
; CHECK-LABEL: @alike(
; CHECK: [[LOW:%.*]] = shufflevector <8 x i32> %pairs, {{.*}} <i32 0, i32 1, i32 2, i32 3>
; CHECK: %x3 = mul <4 x i32> [[LOW]], splat (i32 3)
; CHECK: [[HIGH:%.*]] = shufflevector <8 x i32> %pairs, {{.*}} <i32 4, i32 5, i32 6, i32 7>
; CHECK: %y3 = mul <4 x i32> [[HIGH]], splat (i32 3)
; CHECK: [[BOTH:%.*]] = shufflevector <4 x i32> %x3, <4 x i32> %y3, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4,
; CHECK: store <8 x i32> [[BOTH]]
define void @alike(ptr %p) #0 {
  %pairs = load <8 x i32>, ptr %p
  %x = shufflevector <8 x i32> %pairs, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %y = shufflevector <8 x i32> %pairs, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %x3 = mul nsw <4 x i32> %x, splat (i32 3)
  %y3 = mul <4 x i32> %y, splat (i32 3)
  %both = shufflevector <4 x i32> %x3, <4 x i32> %y3, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>
  store <8 x i32> %both, ptr %p
  ret void
}

; CHECK-LABEL: @unlike(
; CHECK: shufflevector <8 x i32> %pairs, {{.*}} <i32 0, i32 2, i32 4, i32 6>
define void @unlike(ptr %p) #0 {
  %pairs = load <8 x i32>, ptr %p
  %x = shufflevector <8 x i32> %pairs, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %y = shufflevector <8 x i32> %pairs, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %x3 = mul <4 x i32> %x, splat (i32 3)
  %y5 = mul <4 x i32> %y, splat (i32 5)
  %both = shufflevector <4 x i32> %x3, <4 x i32> %y5, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>
  store <8 x i32> %both, ptr %p
  ret void
}

; The halves of words are such fields too.
; CHECK-LABEL: @halves(
; CHECK-NOT: {{trunc|zext}}
; CHECK: ret
define <8 x i32> @halves(<8 x i32> %words) #0 {
  %shifted = lshr <8 x i32> %words, splat (i32 16)
  %x = trunc <8 x i32> %words to <8 x i16>
  %y = trunc <8 x i32> %shifted to <8 x i16>
  %x3 = mul <8 x i16> %x, splat (i16 3)
  %y3 = mul <8 x i16> %y, splat (i16 3)
  %low = zext <8 x i16> %x3 to <8 x i32>
  %wide = zext <8 x i16> %y3 to <8 x i32>
  %high = shl <8 x i32> %wide, splat (i32 16)
  %result = or <8 x i32> %high, %low
  ret <8 x i32> %result
}

attributes #0 = { "gpucc-vector-block"="64x1x1" "target-cpu"="x86-64-v3" }
