; RUN: gpucc-opt -passes=print-vector-shapes %s 2>&1 >/dev/null | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare i32 @__gpucc_thread_idx(i32) memory(none)

; CHECK-LABEL: shapes of strides for 2x8
define void @strides(ptr %thread, ptr %arguments) #0 {
; CHECK: %data: uniform{{$}}
; CHECK: %n: uniform{{$}}
  %data = load ptr, ptr %arguments
  %n = load i32, ptr %data
; CHECK: %x: stride 1, aligned to 8{{$}}
; CHECK: %y: uniform, for each row{{$}}
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %y = call i32 @__gpucc_thread_idx(i32 1)
; CHECK: %times: stride 12, aligned to 32{{$}}
; CHECK: %back: stride -1, for each row{{$}}
; CHECK: %high: uniform{{$}}
; CHECK: %square: varying
  %times = mul i32 %x, 12
  %back = sub i32 %y, %x
  %high = lshr i32 %x, 3
  %square = mul i32 %x, %x
; An aligned row cannot wrap, but a shifted one may.
; CHECK: %aligned: stride 1, aligned to 8{{$}}
; CHECK: %wide: stride 1, unless it wraps
  %aligned = zext i32 %x to i64
  %shifted = add i32 %x, %n
  %wide = zext i32 %shifted to i64
; Only an address is worth a speculation.
; CHECK: %index: stride 1, speculative
; CHECK: %datum: varying
; CHECK: %p: stride 4, speculative
  %index = urem i32 %x, %n
  %datum = urem i32 %shifted, %n
  %long = zext i32 %index to i64
  %p = getelementptr i32, ptr %data, i64 %long
  store i32 %datum, ptr %p
  ret void
}

; CHECK-LABEL: shapes of divergence
; CHECK:      block %entry, divergent branch
; CHECK:      block %side, masked{{$}}
; CHECK-NEXT: block %join, join{{$}}
; CHECK-NEXT:   %mixed: varying
; CHECK-NEXT: block %loop, divergent loop, masked, divergent branch
; CHECK-NEXT:   %k: uniform
; CHECK:      block %done, join
; CHECK-NEXT:   %last: varying
define void @divergence(ptr %thread, ptr %arguments) #0 {
entry:
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %few = icmp ult i32 %x, 3
  br i1 %few, label %side, label %join
side:
  br label %join
join:
  %mixed = phi i32 [ 1, %entry ], [ 2, %side ]
  br label %loop
loop:
  %k = phi i32 [ 0, %join ], [ %next, %loop ]
  %next = add i32 %k, 1
  %again = icmp ne i32 %next, %x
  br i1 %again, label %loop, label %done
done:
  %last = phi i32 [ %k, %loop ]
  ret void
}

; CHECK-LABEL: shapes of swapped for 1x8 swapped
; CHECK: %x: uniform
; CHECK: %y: stride 1
define void @swapped(ptr %thread, ptr %arguments) "gpucc-vector-block"="16x16x1" "gpucc-vector-gang"="1x8 swapped" {
  %x = call i32 @__gpucc_thread_idx(i32 0)
  %y = call i32 @__gpucc_thread_idx(i32 1)
  ret void
}

attributes #0 = { "gpucc-vector-block"="16x16x1" "gpucc-vector-gang"="2x8" }
