; RUN: gpucc-opt -passes=prepare-device-module,lay-out-shared-memory %s | FileCheck %s

@common = internal global [3 x i32] undef, align 4 #0
@own = internal global double undef, align 8 #0
@floats = external global [0 x float], align 4 #1
@ints = external global [0 x i32], align 4 #1

; What two kernels reach comes first, at one offset for both.
; CHECK-LABEL: @helper
; CHECK: %common = getelementptr i8, ptr %{{.+}}, i64 0
define internal void @helper() {
  store i32 1, ptr @common
  ret void
}

; CHECK-LABEL: @first
; CHECK-SAME: #[[FIRST:[0-9]+]]
; CHECK: %own = getelementptr i8, ptr %{{.+}}, i64 16
define void @first(ptr %arguments) #2 {
  call void @helper()
  store double 1.0, ptr @own
  ret void
}

; Dynamic arrays alias, and start after the static part.
; CHECK-LABEL: @second
; CHECK-SAME: #[[SECOND:[0-9]+]]
; CHECK: store float 1.000000e+00, ptr [[DYNAMIC:%[a-z]+]]
; CHECK: store i32 2, ptr [[DYNAMIC]]
define void @second(ptr %arguments) #2 {
  call void @helper()
  store float 1.0, ptr @floats
  store i32 2, ptr @ints
  ret void
}

; CHECK-DAG: #[[FIRST]] = {{.*}}"gpucc-static-shared-bytes"="24"
; CHECK-DAG: #[[SECOND]] = {{.*}}"gpucc-static-shared-bytes"="16"
attributes #0 = { "gpucc-space"="shared" }
attributes #1 = { "gpucc-space"="dynamic-shared" }
attributes #2 = { "gpucc-kernel"="code" }
