; RUN: gpucc-opt -passes=lower-async-copies -arch=80 %s | FileCheck %s

@tile = external global [64 x i32], align 16 #1
@other = external global [64 x i32], align 16 #1

; Nothing before the wait reads the tile, so the runtime is not needed.
; CHECK-LABEL: @awaited
; CHECK-NOT: __gpucc_service
; CHECK: store <4 x i32> %{{.+}}, ptr @tile
; CHECK-NOT: __gpucc_service
define void @awaited(ptr %arguments) #0 {
  %from = load ptr, ptr %arguments
  call void @__gpucc_service_async_copy(ptr @tile, ptr %from, i32 16, i32 16, i32 16)
  %unrelated = load i32, ptr @other
  %global = load i32, ptr %from
  call void @__gpucc_service_async_commit()
  call void @__gpucc_service_async_wait(i32 0)
  %filled = load i32, ptr @tile
  ret void
}

; CHECK-LABEL: @shallow
; CHECK: @__gpucc_service_async_copy
; CHECK: @__gpucc_service_async_wait
; CHECK: @__gpucc_service_async_exit
; CHECK-NEXT: ret
define void @shallow(ptr %arguments) #0 {
  call void @__gpucc_service_async_copy(ptr @tile, ptr %arguments, i32 4, i32 4, i32 4)
  call void @__gpucc_service_async_commit()
  call void @__gpucc_service_async_wait(i32 1)
  %stale = load i32, ptr @tile
  call void @__gpucc_service_async_wait(i32 0)
  ret void
}

; On one path, other threads may look first.
; CHECK-LABEL: @barrier_first
; CHECK: @__gpucc_service_async_copy
define void @barrier_first(ptr %arguments) #0 {
  %early = load i1, ptr %arguments
  call void @__gpucc_service_async_copy(ptr @tile, ptr %arguments, i32 4, i32 4, i32 4)
  call void @__gpucc_service_async_commit()
  br i1 %early, label %meet, label %wait
meet:
  call void @__gpucc_barrier()
  br label %wait
wait:
  call void @__gpucc_service_async_wait(i32 0)
  ret void
}

declare void @__gpucc_service_async_copy(ptr, ptr, i32, i32, i32)
declare void @__gpucc_service_async_commit()
declare void @__gpucc_service_async_wait(i32)
declare void @__gpucc_barrier()

attributes #0 = { "gpucc-kernel"="code" }
attributes #1 = { "gpucc-space"="shared" }
