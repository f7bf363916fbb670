; RUN: gpucc-opt -passes=order-watched-accesses %s | FileCheck %s
; RUN: gpucc-opt -passes=order-watched-accesses %s | llc-22 | FileCheck %s --check-prefix=CODE
; x86 keeps these orders by itself.
; RUN: sed 's/aarch64-unknown/x86_64-pc/' %s | gpucc-opt -passes=order-watched-accesses \
; RUN:   | FileCheck %s --check-prefix=X86 --implicit-check-not=acq --implicit-check-not=release
; X86: load volatile i32, ptr %flag
target triple = "aarch64-unknown-linux-gnu"

; CHECK-LABEL: @pass_on
; CHECK: load atomic volatile i32, ptr %flag acquire
; CHECK: load float, ptr %data
; CHECK: store float
; CHECK: store atomic volatile i32 2, ptr %flag release
; CODE-LABEL: pass_on:
; CODE: ldar
; CODE: stlr
define void @pass_on(ptr %flag, ptr %data) {
  %seen = load volatile i32, ptr %flag, align 4
  %value = load float, ptr %data, align 4
  store float %value, ptr %data, align 4
  store volatile i32 2, ptr %flag, align 4
  ret void
}

; CHECK-LABEL: @lock
; CHECK: cmpxchg ptr %lock, i32 0, i32 1 acq_rel acquire
; CHECK: atomicrmw xchg ptr %lock, i32 0 acq_rel
; CHECK: load atomic i128, ptr %pair acquire
; CHECK: store atomic i128 %both, ptr %pair release
; CODE-LABEL: lock:
; CODE: ldaxr
; CODE: stlxr
define void @lock(ptr %lock, ptr %pair) {
  %taken = cmpxchg ptr %lock, i32 0, i32 1 monotonic monotonic
  %held = atomicrmw xchg ptr %lock, i32 0 monotonic
  %both = load atomic i128, ptr %pair monotonic, align 16
  store atomic i128 %both, ptr %pair monotonic, align 16
  ret void
}

; CHECK-LABEL: @strongest
; CHECK: atomicrmw add ptr %count, i32 1 seq_cst
; CHECK-NEXT: fence seq_cst
; CHECK-NEXT: load atomic i32, ptr %count seq_cst
; CODE-LABEL: strongest:
; CODE: dmb ish
define void @strongest(ptr %count) {
  %old = atomicrmw add ptr %count, i32 1 seq_cst
  fence seq_cst
  %new = load atomic i32, ptr %count seq_cst, align 4
  ret void
}

; What no single instruction orders gets fences.
; CHECK-LABEL: @irregular
; CHECK-NEXT: load volatile i32, ptr %packed
; CHECK-NEXT: fence acquire
; CHECK-NEXT: fence release
; CHECK-NEXT: store volatile i32
; CHECK-NEXT: fence release
; CHECK-NEXT: call void @llvm.memcpy
; CHECK-NEXT: fence acquire
define void @irregular(ptr %packed, ptr %record) {
  %word = load volatile i32, ptr %packed, align 1
  store volatile i32 %word, ptr %packed, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %packed, ptr %record, i64 24, i1 true)
  ret void
}

; No other core sees a thread's variable, and the vectoriser's loads watch nothing.
; CHECK-LABEL: @unwatched
; CHECK-NEXT: alloca
; CHECK-NEXT: store volatile i32 1, ptr %own
; CHECK-NEXT: load volatile <4 x float>, ptr %row
; CHECK-NEXT: ret void
define void @unwatched(ptr %row) {
  %own = alloca i32
  store volatile i32 1, ptr %own
  %lanes = load volatile <4 x float>, ptr %row, align 4
  ret void
}
