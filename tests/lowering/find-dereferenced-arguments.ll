; RUN: gpucc-opt --passes=find-dereferenced-arguments %s | FileCheck %s

%Table = type { [2 x ptr], [2 x i64], ptr, ptr }

; The array of pointers is only followed, whatever indexes the array beside it.
; The word at 32 is also stored, and the one at 40 is never followed.
; CHECK: "gpucc-dereferenced"="0,8"
define void @kernel(ptr %arguments) "gpucc-kernel"="code" "gpucc-argument-bytes"="48" {
  %copy = alloca %Table
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %arguments, i64 48, i1 false)
  %i = call i32 @__gpucc_thread_rank()
  %row.address = getelementptr [2 x ptr], ptr %copy, i32 0, i32 %i
  %row = load ptr, ptr %row.address
  %offset.address = getelementptr %Table, ptr %copy, i32 0, i32 1, i32 %i
  %offset = load i64, ptr %offset.address
  %element = getelementptr ptr, ptr %row, i64 %offset
  %carried.address = getelementptr i8, ptr %arguments, i64 32
  %carried = load ptr, ptr %carried.address
  store i8 0, ptr %carried
  store ptr %carried, ptr %element
  ret void
}

declare i32 @__gpucc_thread_rank()
