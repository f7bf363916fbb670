; RUN: gpucc-opt -passes=mark-computed-floats,sink-canonicalizations %s | FileCheck %s

; A sum pays once, after its loop.
; CHECK-LABEL: @sum
; CHECK-NOT: canonicalize
; CHECK: done:
; CHECK-NEXT: [[SEEN:%.+]] = call float @llvm.canonicalize.f32(float %sum)
; CHECK-NEXT: store float [[SEEN]]
define void @sum(ptr %p, float %x) {
entry:
  br label %test
test:
  %sum = phi float [ 0.0, %entry ], [ %next, %add ]
  %more = fcmp olt float %sum, 10.0
  br i1 %more, label %add, label %done
add:
  %next = fadd float %sum, %x
  br label %test
done:
  store float %sum, ptr %p
  ret void
}

; A value that may only have been moved keeps its bits.
; CHECK-LABEL: @mixed
; CHECK: [[SEEN:%.+]] = call float @llvm.canonicalize.f32(float %square)
; CHECK-NEXT: %either = select i1 %c, float %x, float [[SEEN]]
; CHECK-NEXT: store float %either
define void @mixed(ptr %p, float %x, i1 %c) {
  %square = fmul float %x, %x
  %either = select i1 %c, float %x, float %square
  store float %either, ptr %p
  ret void
}

; CHECK-LABEL: @local_array
; CHECK-NOT: canonicalize
; CHECK: %result = load
; CHECK-NEXT: canonicalize.f32(float %result)
define float @local_array(float %x, i64 %i) {
  %sums = alloca [8 x float]
  %element = getelementptr float, ptr %sums, i64 %i
  %old = load float, ptr %element
  %new = fadd float %old, %x
  store float %new, ptr %element
  %result = load float, ptr %sums
  ret float %result
}

@partial = global [8 x float] undef #0

; CHECK-LABEL: @tree
; CHECK-NOT: canonicalize
; CHECK: %root = load
; CHECK-NEXT: canonicalize.f32(float %root)
define void @tree(ptr %p, float %x, i64 %i) {
  %element = getelementptr float, ptr @partial, i64 %i
  store float %x, ptr %element
  %old = load float, ptr %element
  %new = fadd float %old, %x
  store float %new, ptr %element
  %root = load float, ptr @partial
  store float %root, ptr %p
  ret void
}

attributes #0 = { "gpucc-space"="shared" }
