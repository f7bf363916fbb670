; Which accesses get which checks.
; RUN: gpucc-opt -passes=check-device-code %s | FileCheck %s

@tile = external global [64 x i32] #1
@table = private constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]

; An argument, and a constant index inside a table, need no check.
; CHECK-LABEL: define void @kernel
; CHECK-NEXT: load ptr, ptr %arguments
; CHECK-NEXT: load i32, ptr @table
define void @kernel(ptr %arguments) #0 {
  %global = load ptr, ptr %arguments
  %index = load i32, ptr @table

; A shared array is held to its own size, and shown to the runtime only if inside.
; CHECK: call void @__gpucc_service_check_out_of_bounds({{.*}}, i64 4, i64 256)
; CHECK: call i64 @__gpucc_service_check_load({{.*}}, ptr %cell, i64 4, ptr null)
; CHECK: %value = load i32, ptr %cell
; CHECK: [[VALUE:%.*]] = phi i32 [ %value, %{{.*}} ], [ 0, %{{.*}} ]
  %cell = getelementptr i32, ptr @tile, i32 %index
  %value = load i32, ptr %cell

; CHECK: call void @__gpucc_service_check_release(i32 0)
; CHECK: call void @__gpucc_service_check_release(i32 1)
  fence syncscope("singlethread") seq_cst
  fence seq_cst

; A read whose result is unused learns nothing.
; CHECK: call i32 @__gpucc_service_check_store({{.*}}, ptr %global, i64 4, ptr {{.*}})
; CHECK: atomicrmw add ptr %global, i32 [[VALUE]]
; CHECK-NOT: check_acquire
; CHECK: ret void
  %unused = atomicrmw add ptr %global, i32 %value monotonic
  ret void
}

; CHECK: call void @__gpucc_native_check_register(i32 1, ptr @gpucc.instrument.sites, i32 2, ptr @gpucc.instrument.data, i32 1)

attributes #0 = { "gpucc-kernel"="kernel.code" }
attributes #1 = { "gpucc-space"="shared" }
