; RUN: gpucc-opt -passes=define-arithmetic,instsimplify %s | FileCheck %s
; The operands are constants, so that the defined results show.

; CHECK-LABEL: @divide_by_zero
; CHECK: ret i32 -1
define i32 @divide_by_zero() {
  %r = sdiv i32 7, 0
  ret i32 %r
}

; CHECK-LABEL: @remainder_by_zero
; CHECK: ret i32 7
define i32 @remainder_by_zero() {
  %r = urem i32 7, 0
  ret i32 %r
}

; CHECK-LABEL: @overflowing_division
; CHECK: ret i32 -2147483648
define i32 @overflowing_division() {
  %r = sdiv i32 -2147483648, -1
  ret i32 %r
}

; CHECK-LABEL: @long_shift
; CHECK: ret i32 0
define i32 @long_shift() {
  %r = shl i32 1, 40
  ret i32 %r
}

; CHECK-LABEL: @long_signed_shift
; CHECK: ret i32 -1
define i32 @long_signed_shift() {
  %r = ashr i32 -64, 32
  ret i32 %r
}

; CHECK-LABEL: @clamped
; CHECK: ret i32 2147483647
define i32 @clamped() {
  %r = fptosi float 0x4202A05F20000000 to i32
  ret i32 %r
}

; CHECK-LABEL: @narrow
; CHECK: ret i8 44
define i8 @narrow() {
  %r = fptoui float 300.0 to i8
  ret i8 %r
}

; CHECK-LABEL: @safe_as_it_is
; CHECK-NEXT: sdiv i32 %x, 3
; CHECK-NEXT: ret
define i32 @safe_as_it_is(i32 %x) {
  %r = sdiv i32 %x, 3
  ret i32 %r
}

; CHECK-LABEL: @negate_minimum
; CHECK: ret i32 -2147483648
define i32 @negate_minimum() {
  %negated = sub nsw i32 0, -2147483648
  %r = call i32 @llvm.abs.i32(i32 %negated, i1 true)
  ret i32 %r
}

; With nsw, this would fold to true.
; CHECK-LABEL: @wraps
; CHECK: add i32 %x, 1
; CHECK: icmp sgt
define i1 @wraps(i32 %x) {
  %next = add nsw i32 %x, 1
  %grew = icmp sgt i32 %next, %x
  ret i1 %grew
}
