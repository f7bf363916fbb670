// Faulty or unsupported PTX is an error that names the instruction and its line.
// RUN: not gpucc -arch=sm_75 -c -o %t.o %s 2>&1 | FileCheck %s

__global__ void kernel(unsigned *out) {
  unsigned r = *out;
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} error: inline PTX: the instruction 'tcgen05.fence::before_thread_sync' is unknown or not supported
  asm volatile("tcgen05.fence::before_thread_sync;");
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} the instruction 'add.sat.u32' is unknown
  asm volatile("add.sat.u32 %0, %0, 1;" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} 'redux.sync.add.u32' needs -arch=sm_80 or later
  asm volatile("redux.sync.add.u32 %0, %0, -1;" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} expected 3 operands but found 2 in 'add.u32'
  asm volatile("add.u32 %0, %0;" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} 't' is not a register that gpucc knows in 'mov.b32'
  asm volatile("{ .reg .b32 t; } mov.b32 %0, t;" : "=r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} '%0' is not a predicate
  asm volatile("@%0 trap;" ::"r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} a GPU does not merge this result where PTX says
  asm volatile("vset.u32.u32.ne %0.h1, %0.b0, %0.b0, %0;" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} a GPU does not give the result that PTX says
  asm volatile("{ .reg .f16 h; set.gt.f16.f32 h, %0, %0; }" ::"f"(1.f));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} expected a floating-point constant, not an integer in 'add.f32'
  asm volatile("add.f32 %0, %0, 1;" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} a floating-point constant needs an operand of 32 or 64 bits in 'add.f16'
  asm volatile("{ .reg .f16 h; add.f16 h, h, 1.0; }");
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} expected ';' at the end
  asm volatile("not.b32 %0, %0" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} the directive '.maxnreg' is not supported
  asm volatile(".maxnreg 8;");
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} only a whole module of PTX can call or return in 'ret'
  asm volatile("ret;");
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} operand 2 must list 2 registers in 'mma.sync.aligned.m16n8k8
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, _}, {%0}, {%0}, {%0, %0};" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} a 32-bit address in local or constant memory is not supported in 'ld.local.u32'
  asm volatile("ld.local.u32 %0, [%0];" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} only a shared address fits in 32 bits in 'cvta.to.const.u32'
  asm volatile("cvta.to.const.u32 %0, %0;" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} the target 'INPUTS' of 'bra' is in another asm statement that has inputs
  asm volatile("bra INPUTS;");
  asm volatile("INPUTS: add.u32 %0, %0, 1;" : "+r"(r));
  // CHECK: errors.cu:[[@LINE+1]]:{{.*}} the target 'HIDDEN' of 'bra' is not a label of this function
  asm volatile("bra HIDDEN;");
  asm volatile("{ HIDDEN: }");
  *out = r;
}
