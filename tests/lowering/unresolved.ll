; RUN: not gpucc-opt -passes=bind-runtime-calls,report-unresolved-symbols %s 2>&1 | FileCheck %s --implicit-check-not=error
; CHECK: error: 'getpid' is not defined in device code; a __device__ function in another file needs -rdc=true
; CHECK: error: 'expl' is not defined in device code{{$}}

declare i32 @getpid()
declare x86_fp80 @expl(x86_fp80)
declare ptr @malloc(i64)

define void @kernel() {
  call i32 @getpid()
  call x86_fp80 @expl(x86_fp80 poison)
  call ptr @malloc(i64 4)
  ret void
}
