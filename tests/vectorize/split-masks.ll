; RUN: gpucc-opt -passes=vector-split-masks %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Two registers of words, which one test covers.
; CHECK-LABEL: @avx2(
; CHECK-COUNT-2: and <8 x i32>
; CHECK: or <8 x i32>
; CHECK: bitcast <8 x i1> %{{.+}} to i8
define i1 @avx2(<16 x i32> %x, <16 x i32> %y) #0 {
  %low = icmp slt <16 x i32> %x, %y
  %set = icmp ne <16 x i32> %x, zeroinitializer
  %both = and <16 x i1> %low, %set
  %bits = bitcast <16 x i1> %both to i16
  %any = icmp ne i16 %bits, 0
  ret i1 %any
}

; CHECK-LABEL: @avx512(
; CHECK: and <16 x i1>
define i1 @avx512(<16 x i32> %x, <16 x i32> %y) #1 {
  %low = icmp slt <16 x i32> %x, %y
  %set = icmp ne <16 x i32> %x, zeroinitializer
  %both = and <16 x i1> %low, %set
  %bits = bitcast <16 x i1> %both to i16
  %any = icmp ne i16 %bits, 0
  ret i1 %any
}

attributes #0 = { "gpucc-vector-block"="64x1x1" "target-cpu"="x86-64-v3" }
attributes #1 = { "gpucc-vector-block"="64x1x1" "target-cpu"="x86-64-v4" "prefer-vector-width"="512" }
