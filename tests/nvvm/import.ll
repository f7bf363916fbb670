; RUN: gpucc-opt --read=nvvm --arch=80 --toolkit=%{toolkit} %s | FileCheck %s --implicit-check-not=addrspace --implicit-check-not=llvm.nvvm
; RUN: llvm-as-22 %s -o - | gpucc-opt --read=nvvm --arch=80 --toolkit=%{toolkit} | FileCheck %s
; Typed pointers and annotations, as in NVIDIA's dialect.
target triple = "nvptx64-nvidia-cuda"

; CHECK-DAG: @tile = internal global [32 x float] zeroinitializer #[[SHARED:[0-9]+]]
; CHECK-DAG: @counter.device = hidden global i32 0 #[[MANAGED:[0-9]+]]
; CHECK-DAG: @table = internal constant [1 x ptr] [ptr @counter.device]
@tile = internal addrspace(3) global [32 x float] undef
@counter = addrspace(1) global i32 0
@table = internal addrspace(4) constant [1 x i32*] [i32* addrspacecast (i32 addrspace(1)* @counter to i32*)]

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.prmt(i32, i32, i32)
declare void @llvm.nvvm.barrier0()
; As Numba declares it.
declare i8* @__nv_sincosf(float, float*, float*)
declare void @llvm.memcpy.p3i8.p1i8.i64(i8 addrspace(3)*, i8 addrspace(1)*, i64, i1)

; CHECK-LABEL: define hidden void @copy.kernel(ptr %0)
; CHECK-SAME: #[[KERNEL:[0-9]+]]
define void @copy(i1 %flag, i8 addrspace(1)* %from, {i16, double} %pair) {
  ; CHECK: call i32 asm sideeffect "mov.u64 $0, %tid.x;"
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr @tile
  call void @llvm.memcpy.p3i8.p1i8.i64(i8 addrspace(3)* @tile, i8 addrspace(1)* %from, i64 128, i1 false)
  ; CHECK: asm sideeffect "bar.sync $0;"
  call void @llvm.nvvm.barrier0()
  ; CHECK: call i32 asm sideeffect "cvta.to.shared.u64 $0, $1;"
  %offset = ptrtoint [32 x float] addrspace(3)* @tile to i32
  ; No table has this one.
  ; CHECK: call i32 @"$intrinsic1"(i32 %{{.*}}, i32 %{{.*}})
  %mixed = call i32 @llvm.nvvm.prmt(i32 %x, i32 %offset, i32 291)
  ; CHECK: and i8 %byte, 1
  %byte = load i8, i8 addrspace(1)* %from
  %lowest = trunc i8 %byte to i1
  ; CHECK: call void @__nv_sincosf(
  call i8* @__nv_sincosf(float 1.0, float* null, float* null)
  ret void
}
; CHECK: define internal i32 @"$intrinsic1"

; CHECK-DAG: #[[SHARED]] = { "gpucc-space"="shared" }
; CHECK-DAG: #[[MANAGED]] = { "gpucc-managed" "gpucc-space"="global" "gpucc-symbol"="counter" }
; CHECK-DAG: #[[KERNEL]] = {{.*}}"gpucc-max-threads"="64"{{.*}}"gpucc-parameters"="0,1;8,8;16,16"
!nvvm.annotations = !{!0, !1}
!0 = !{ptr @copy, !"kernel", i32 1, !"maxntidx", i32 64}
!1 = !{ptr addrspace(1) @counter, !"managed", i32 1}
