; RUN: gpucc-opt -passes=bind-imports %s | FileCheck %s --implicit-check-not=gpucc.import.

; CHECK: @gpucc.imports = external hidden constant
@gpucc.import.0 = external global [4 x i32]
@gpucc.import.2 = available_externally constant i32 7
declare i32 @gpucc.import.1(ptr)
declare void @__gpucc_rt_trap(ptr)

; Each function loads an address once, also where a constant or a phi holds it.
; CHECK-LABEL: @blocks
; CHECK-DAG: [[ARRAY:%.*]] = load ptr, ptr @gpucc.imports, {{.*}}!invariant.load
; CHECK-DAG: [[CALLEE:%.*]] = load ptr, ptr getelementptr (ptr, ptr @gpucc.imports, i32 1)
; CHECK-DAG: [[TABLE:%.*]] = load ptr, ptr getelementptr (ptr, ptr @gpucc.imports, i32 2)
; CHECK: [[THIRD:%.*]] = getelementptr i8, ptr [[ARRAY]], i64 8
; CHECK: call i32 [[CALLEE]](ptr [[THIRD]])
; CHECK: phi ptr [ [[ARRAY]], %entry ], [ [[TABLE]], %then ]
; CHECK: call void @__gpucc_rt_trap
define void @blocks(i1 %condition) {
entry:
  br i1 %condition, label %then, label %join
then:
  call i32 @gpucc.import.1(ptr getelementptr (i8, ptr @gpucc.import.0, i64 8))
  br label %join
join:
  %pointer = phi ptr [ @gpucc.import.0, %entry ], [ @gpucc.import.2, %then ]
  call void @__gpucc_rt_trap(ptr %pointer)
  ret void
}
