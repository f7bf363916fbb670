; RUN: gpucc-opt -passes=lower-inline-ptx,sroa,instsimplify,simplifycfg %s | FileCheck %s

; An immediate is pasted into the text, and a tied operand starts as its input.
; CHECK-LABEL: @operands
; CHECK: [[PRODUCT:%.*]] = mul i32 %x, %y
; CHECK: [[SUM:%.*]] = add i32 [[PRODUCT]], 24
; CHECK: ret i32 [[SUM]]
define i32 @operands(i32 %x, i32 %y) {
  %r = call i32 asm "mad.lo.u32 $0, $0, ${1}, $2 * 8;", "=r,r,n,0,~{flags}"(i32 %y, i32 3, i32 %x)
  ret i32 %r
}

; The constraint "C", which arrives as "X", pastes a constant string.
; CHECK-LABEL: @pasted
; CHECK: call float @__gpucc_lib___fadd_rd(float %x, float 1.0
@mode = private constant [4 x i8] c".rm\00"
define float @pasted(float %x) {
  %r = call float asm "add$1.f32 $0, $2, 1.0;", "=r,X,r"(ptr @mode, float %x)
  ret float %r
}

; A shared address is an offset. A flag and its value are read in one access.
; CHECK-LABEL: @memory
; CHECK: [[WHOLE:%.*]] = load atomic i64, ptr %p acquire, align 8
; CHECK: [[BASE:%.*]] = call ptr @__gpucc_shared_base()
; CHECK: [[AT:%.*]] = getelementptr i8, ptr [[BASE]]
; CHECK: [[PAST:%.*]] = getelementptr i8, ptr [[AT]], i64 4
; CHECK: store volatile i32 {{.*}}, ptr [[PAST]]
define void @memory(ptr %p, i32 %offset) {
  call void asm sideeffect "$( .reg .b32 v<2>; ld.acquire.gpu.v2.u32 $(v0, v1$), [$0]; st.volatile.shared.u32 [$1+4], v1; $)", "r,r"(ptr %p, i32 %offset)
  ret void
}

; Only barrier 0 of the whole block is the plain one.
; CHECK-LABEL: @barriers
; CHECK-NEXT: call void @__gpucc_barrier()
; CHECK-NEXT: call i32 @__gpucc_named_barrier(i32 1, i32 64, i32 0, i32 0)
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
define void @barriers() {
  call void asm sideeffect "bar.sync 0; bar.arrive 1, 64;", ""()
  call void asm sideeffect "", "~{memory}"()
  ret void
}

; A function that leaves a carry is inlined; one that holds a whole chain is not.
define i32 @low(i32 %a) {
  %r = call i32 asm sideeffect "add.cc.u32 $0, $1, $1;", "=r,r"(i32 %a)
  ret i32 %r
}
; CHECK-LABEL: @chain
; CHECK-NOT: call
; CHECK: icmp ult
; CHECK: ret i32
define i32 @chain(i32 %a) {
  call i32 @low(i32 %a)
  %r = call i32 asm sideeffect "addc.u32 $0, 0, 0;", "=r"()
  ret i32 %r
}
; CHECK-LABEL: @user
; CHECK: call i32 @chain
define i32 @user(i32 %a) {
  %r = call i32 @chain(i32 %a)
  ret i32 %r
}
