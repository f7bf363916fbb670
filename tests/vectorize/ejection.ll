; RUN: gpucc-opt -passes='function(vector-specialize,vector-normalize,vector-unroll-row-loops,vector-plan,vector-stream,vector-isolate-ejections),vector-widen' %s | FileCheck %s
; RUN: gpucc-opt -passes=vector-plan,vector-isolate-ejections %s | FileCheck %s --check-prefix=POINT

declare i32 @__gpucc_thread_idx(i32)
declare i32 @__gpucc_shuffle(i64, i32, i32) convergent

; The lanes that skip the first shuffle are held at the second, and the mask names them.
; CHECK-LABEL: define {{.*}} @two_places(
; CHECK: br i1 {{.*}}, label %stuck, label %lockstep
; CHECK: call void @__gpucc_rt_eject({{.*}} @two_places.continuation
; CHECK-NEXT: call void @__gpucc_eject()
; CHECK-LABEL: define {{.*}} @two_places.continuation(
; CHECK: switch i32
; CHECK-COUNT-2: call i32 @__gpucc_rt_shuffle(
; POINT: may.wait:
; POINT-NEXT: %a = call {{.*}} !gpucc.ejection_point
; POINT-NOT: %b = call {{.*}} !gpucc.ejection_point
define void @two_places(ptr %thread, ptr %arguments) #0 {
entry:
  %out = load ptr, ptr %arguments
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %own = getelementptr i32, ptr %out, i32 %t
  %x = load i32, ptr %own
  %set = icmp ne i32 %x, 0
  br i1 %set, label %first, label %second
first:
  %a = call i32 @__gpucc_shuffle(i64 4294967295, i32 %x, i32 0)
  br label %second
second:
  %y = phi i32 [ %a, %first ], [ %t, %entry ]
  %b = call i32 @__gpucc_shuffle(i64 4294967295, i32 %y, i32 1)
  store i32 %b, ptr %own
  ret void
}

; Here the held lanes come to no other shuffle.
; CHECK-LABEL: define {{.*}} @one_place(
; CHECK-NOT: call {{.*}}eject
define void @one_place(ptr %thread, ptr %arguments) #0 {
entry:
  %out = load ptr, ptr %arguments
  %t = call i32 @__gpucc_thread_idx(i32 0)
  %own = getelementptr i32, ptr %out, i32 %t
  %x = load i32, ptr %own
  %set = icmp ne i32 %x, 0
  br i1 %set, label %first, label %second
first:
  %a = call i32 @__gpucc_shuffle(i64 4294967295, i32 %x, i32 0)
  br label %second
second:
  %y = phi i32 [ %a, %first ], [ %t, %entry ]
  store i32 %y, ptr %own
  ret void
}

attributes #0 = { "gpucc-vector-block"="32x1x1" "target-cpu"="x86-64-v3" }
