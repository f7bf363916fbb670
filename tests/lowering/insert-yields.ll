; RUN: gpucc-opt -passes=insert-yields,yield-in-endless-loops %s | FileCheck %s --implicit-check-not='call void @__gpucc_yield'

; Loops that look like polling yield in each iteration.
; CHECK-LABEL: @lock
; CHECK: call void @__gpucc_yield
define void @lock(ptr %p) {
entry:
  br label %loop
loop:
  %pair = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  %won = extractvalue { i32, i1 } %pair, 1
  br i1 %won, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @fenced_flag
; CHECK: call void @__gpucc_yield
define void @fenced_flag(ptr %p) {
entry:
  br label %loop
loop:
  fence seq_cst
  %flag = load i32, ptr %p
  %set = icmp ne i32 %flag, 0
  br i1 %set, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @wait_with_timeout
; CHECK: call void @__gpucc_yield
define void @wait_with_timeout(ptr %p) {
entry:
  br label %loop
loop:
  %iteration = phi i32 [ 0, %entry ], [ %next, %again ]
  %flag = load volatile i32, ptr %p
  %set = icmp ne i32 %flag, 0
  br i1 %set, label %done, label %again
again:
  %next = add i32 %iteration, 1
  %more = icmp ult i32 %next, 1000000
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The rest end without help from another thread.
; CHECK-LABEL: @few_passes
define void @few_passes(ptr %p) {
entry:
  br label %loop
loop:
  %iteration = phi i32 [ 0, %entry ], [ %next, %again ]
  %flag = load volatile i32, ptr %p
  %set = icmp ne i32 %flag, 0
  br i1 %set, label %done, label %again
again:
  %next = add i32 %iteration, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @strided
define void @strided(ptr %p, i32 %first, i32 %step, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %again ]
  %least = atomicrmw min ptr %p, i32 %i monotonic
  %lowered = icmp slt i32 %i, %least
  br i1 %lowered, label %note, label %again
note:
  fence seq_cst
  br label %again
again:
  %next = add i32 %i, %step
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @retry
define void @retry(ptr %p) {
entry:
  br label %loop
loop:
  %old = phi i32 [ 0, %entry ], [ %seen, %loop ]
  %new = mul i32 %old, 3
  %pair = cmpxchg ptr %p, i32 %old, i32 %new monotonic monotonic
  %seen = extractvalue { i32, i1 } %pair, 0
  %won = icmp eq i32 %seen, %old
  br i1 %won, label %done, label %loop
done:
  ret void
}

; The bound is read again, but nothing in the loop can change what that gives.
; CHECK-LABEL: @claims
define void @claims(ptr %owners, ptr %bound) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %owners, i32 %i
  %pair = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  %won = extractvalue { i32, i1 } %pair, 1
  %next = add i32 %i, 1
  %n = load i32, ptr %bound
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; These may wait too, so they yield now and then.
; CHECK-LABEL: @probe
; CHECK: [[LEFT:%.*]] = sub i32 %until.yield, 1
; CHECK: icmp eq i32 [[LEFT]], 0
; CHECK: call void @__gpucc_yield
define void @probe(ptr %table, i32 %key) {
entry:
  br label %loop
loop:
  %slot = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %table, i64 %slot
  %pair = cmpxchg ptr %p, i32 0, i32 %key monotonic monotonic
  %won = extractvalue { i32, i1 } %pair, 1
  %next = add i64 %slot, 1
  br i1 %won, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @work_queue
; CHECK: sub i32 %until.yield, 1
; CHECK: call void @__gpucc_yield
define void @work_queue(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %ticket = atomicrmw add ptr %p, i32 1 monotonic
  %more = icmp slt i32 %ticket, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A swap that succeeds does not end this one.
; CHECK-LABEL: @swap_as_read
; CHECK: sub i32 %until.yield, 1
; CHECK: call void @__gpucc_yield
define void @swap_as_read(ptr %p) {
entry:
  br label %loop
loop:
  %old = phi i32 [ 0, %entry ], [ %seen, %loop ]
  %pair = cmpxchg ptr %p, i32 %old, i32 %old monotonic monotonic
  %seen = extractvalue { i32, i1 } %pair, 0
  %ready = icmp eq i32 %seen, 7
  br i1 %ready, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @endless
; CHECK: call void @__gpucc_yield
define void @endless(i1 %stuck) {
entry:
  br label %loop
loop:
  br i1 %stuck, label %loop, label %done
done:
  ret void
}
