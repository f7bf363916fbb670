; A taint follows a value to where it decides something, and markers leave no trace.
; RUN: gpucc-opt -passes=check-device-code %s | FileCheck %s --implicit-check-not=marker

; CHECK-LABEL: define void @choose
; CHECK: [[ANSWER:%.*]] = call i64 @__gpucc_service_check_load({{.*}}, ptr %from, i64 4, ptr %from)
; CHECK: [[TAINT:%.*]] = and i64 [[ANSWER]], -65537
; CHECK: [[CHOSEN:%.*]] = select i1 {{.*}}, i64 [[TAINT]], i64 0
; CHECK: [[BOTH:%.*]] = or i64 {{.*}}, [[CHOSEN]]
; CHECK: call i32 @__gpucc_service_check_store({{.*}}, ptr %to, i64 4, ptr %to, i64 [[BOTH]])
define void @choose(ptr %from, ptr %to, i1 %wanted) !dbg !3 {
  %value = load i32, ptr %from, !dbg !4
  %kept = select i1 %wanted, i32 %value, i32 0, !dbg !4
  store i32 %kept, ptr %to, !dbg !4
  ret void
}

; CHECK-LABEL: define void @decide
; CHECK: call void @__gpucc_service_check_use({{.*}}, i32 0)
; CHECK: br i1 %large
define void @decide(i32 %divisor) !dbg !5 {
  %raw = udiv i32 100, %divisor
  %zero = icmp eq i32 %divisor, 0
  %quotient = call i32 @__gpucc_service_marker_quotient.32(i32 %raw, i1 %zero) memory(none), !dbg !6
  %large = icmp ugt i32 %quotient, 9, !dbg !6
  br i1 %large, label %one, label %other, !dbg !6
one:
  ret void
other:
  ret void
}

; What comes from no memory carries no taint.
; CHECK-LABEL: define i32 @plain
; CHECK-NEXT: %sum = add
; CHECK-NEXT: ret i32 %sum
define i32 @plain(i32 %term) {
  %sum = add i32 %term, 1
  ret i32 %sum
}

declare i32 @__gpucc_service_marker_quotient.32(i32, i1)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "user.cu", directory: "/project")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "choose", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = distinct !DISubprogram(name: "decide", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!6 = !DILocation(line: 2, scope: !5)
