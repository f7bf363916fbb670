; Which calls of the checker get which quick check, and what a kernel is known to write.
; RUN: gpucc-opt -toolkit=%{toolkit} -passes=check-device-code,lay-out-shared-memory,pass-thread-parameter,add-quick-checks %s \
; RUN:   | FileCheck %s

@tile = internal global [64 x i32] undef #1

; One pointer is written, which lies at offset 8.
; CHECK: [[WRITTEN:@gpucc.instrument.written]] = private constant [2 x i32] [i32 1, i32 8]

; CHECK-LABEL: define void @copy
; CHECK: call ptr @__gpucc_service_check_block(ptr [[WRITTEN]])
; CHECK: call preserve_mostcc i64 @gpucc.instrument.load({{.*}}, ptr %from, i64 4, ptr %from)
; CHECK: call preserve_mostcc i32 @gpucc.instrument.store({{.*}}, i64 4, ptr null
; CHECK: call preserve_mostcc i32 @gpucc.instrument.store({{.*}}, ptr %to, i64 4, ptr %to
; A volatile access and one of an odd size go straight to the runtime.
; CHECK: call i64 @__gpucc_service_check_load({{.*}}, ptr %from, i64 4, ptr %from)
; CHECK: call i64 @__gpucc_service_check_load({{.*}}, ptr %from, i64 3, ptr %from)
define void @copy(ptr %arguments) #0 !dbg !3 {
  %from = load ptr, ptr %arguments
  %second = getelementptr i8, ptr %arguments, i64 8
  %to = load ptr, ptr %second
  %value = load i32, ptr %from, !dbg !4
  store i32 %value, ptr @tile, !dbg !4
  store i32 %value, ptr %to, !dbg !4
  %flag = load volatile i32, ptr %from, !dbg !4
  %odd = load i24, ptr %from, align 1, !dbg !4
  ret void
}

; CHECK-LABEL: define void @indirect
; CHECK: call ptr @__gpucc_service_check_block(ptr null)
define void @indirect(ptr %arguments) #0 !dbg !5 {
  %table = load ptr, ptr %arguments
  %row = load ptr, ptr %table
  store i32 0, ptr %row, !dbg !6
  ret void
}

attributes #0 = { "gpucc-kernel"="kernel.code" }
attributes #1 = { "gpucc-space"="shared" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "user.cu", directory: "/project")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "copy", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = distinct !DISubprogram(name: "indirect", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!6 = !DILocation(line: 2, scope: !5)
