; RUN: gpucc-opt -passes=read-arguments-in-place %s | FileCheck %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
declare void @keep(ptr)

; CHECK-LABEL: @copy_of_copy(
; CHECK-NOT: {{alloca|memcpy}}
; CHECK: ret i32
define i32 @copy_of_copy(ptr %arguments, i64 %i) #0 {
  %first = alloca [100 x i32]
  %second = alloca [100 x i32]
  %source = getelementptr i8, ptr %arguments, i64 16
  call void @llvm.memcpy(ptr %first, ptr align 4 %source, i64 400, i1 false)
  call void @llvm.memcpy(ptr %second, ptr align 4 %first, i64 400, i1 false)
  %p = getelementptr i32, ptr %second, i64 %i
  %x = load i32, ptr %p
  ret i32 %x
}

; CHECK-LABEL: @partly_changed(
; CHECK: @llvm.memcpy{{.*}} i64 12,
; CHECK: br i1
; CHECK: load i32, ptr %p
; CHECK: phi i32
define i32 @partly_changed(ptr %arguments, i64 %i) #0 {
  %own = alloca [100 x i32]
  call void @llvm.memcpy(ptr %own, ptr align 4 %arguments, i64 400, i1 false)
  %field = getelementptr i8, ptr %own, i64 40
  store i32 1, ptr %field
  %p = getelementptr i32, ptr %own, i64 %i
  %x = load i32, ptr %p
  ret i32 %x
}

; CHECK-LABEL: @escapes(
; CHECK: @llvm.memcpy{{.*}} i64 400,
define void @escapes(ptr %arguments) #0 {
  %own = alloca [100 x i32]
  call void @llvm.memcpy(ptr %own, ptr %arguments, i64 400, i1 false)
  call void @keep(ptr %own)
  ret void
}

attributes #0 = { "gpucc-kernel" }
