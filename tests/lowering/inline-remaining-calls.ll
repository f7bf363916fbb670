; RUN: gpucc-opt -passes=inline-remaining-calls %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
@vtable = constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr null, ptr @first, ptr @second] }

define internal i32 @first(ptr %this) {
  ret i32 1
}
define internal i32 @second(ptr %this) {
  ret i32 2
}
define internal i32 @kept() noinline {
  ret i32 3
}
define internal i32 @recursive() {
  %x = call i32 @recursive()
  ret i32 %x
}

; CHECK-NOT: @kept
; CHECK-LABEL: @kernel(
; CHECK-NOT: @first
; CHECK: icmp eq ptr %function, @second
; CHECK: call i32 %function(
; CHECK: call i32 @recursive()
; CHECK: add i32 3,
define i32 @kernel(ptr %object) "gpucc-kernel" {
  %table = load ptr, ptr %object
  %entry = getelementptr ptr, ptr %table, i64 1
  %function = load ptr, ptr %entry
  %x = call i32 %function(ptr %object)
  %y = call i32 @kept()
  %z = call i32 @recursive()
  %sum = add i32 %y, %x
  ret i32 %sum
}
