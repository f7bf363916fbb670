// A kernel from libNVVM calls PTX, which calls CUDA C++, and each passes structures in its own way. nvJitLink joins them.
// RUN: gpucc -arch=sm_80 -DLIBRARY -dc -o %t.o %s
// RUN: gpucc -arch=sm_80 -o %t %s -lcuda -lnvvm -lnvJitLink
// RUN: %t %t.o | FileCheck %s
#ifdef LIBRARY
struct Large {
  double values[4];
};
extern "C" __device__ Large spread(float2 pair, short bias, double2 scales) {
  return {{pair.x * scales.x + bias, pair.y * scales.y + bias, 0, 0}};
}
#else
#include <cstdio>
#include <cstring>
#include <cuda.h>
#include <nvJitLink.h>
#include <nvvm.h>
#include <string>

const char Kernel[] = R"(
declare { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32, i32, i32, i32, i32)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare double @total({ float, float })
declare float @twice(float)
define ptx_kernel void @run(double* %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %moved = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 -1, i32 3, i32 %lane, i32 1, i32 31)
  %other = extractvalue { i32, i1 } %moved, 0
  %real = sitofp i32 %other to float
  %doubled = call float @twice(float %real)
  %pair = insertvalue { float, float } { float 1.0, float undef }, float %doubled, 1
  %sum = call double @total({ float, float } %pair)
  %cell = getelementptr double, double* %out, i32 %lane
  store double %sum, double* %cell
  ret void
})";
const char Lazy[] = "define float @twice(float %x) { %y = fadd float %x, %x  ret float %y }";
const char Ptx[] = R"(
.version 8.0
.target sm_80
.address_size 64
.extern .func (.param .align 8 .b8 large[32]) spread(.param .align 8 .b8 pair[8], .param .b32 bias, .param .align 16 .b8 scales[16]);
.visible .func (.param .b64 result) total(.param .align 4 .b8 given[8]) {
  .param .align 16 .b8 large[32], scales[16];
  .reg .f64 a, b;
  st.param.v2.f64 [scales], {1000.0, 10.0};
  call (large), spread, (given, -2, scales);
  ld.param.v2.f64 {a, b}, [large];
  add.f64 a, a, b;
  st.param.f64 [result], a;
})";

std::string compile(const char *text, const char *option) {
  nvvmProgram program;
  nvvmCreateProgram(&program);
  nvvmAddModuleToProgram(program, text, strlen(text), "kernel");
  nvvmLazyAddModuleToProgram(program, Lazy, sizeof Lazy, nullptr);
  const nvvmResult result = nvvmCompileProgram(program, 1, &option);
  size_t size;
  (result ? nvvmGetProgramLogSize : nvvmGetCompiledResultSize)(program, &size);
  std::string output(size, 0);
  (result ? nvvmGetProgramLog : nvvmGetCompiledResult)(program, output.data());
  nvvmDestroyProgram(&program);
  printf("%s: %s\n", nvvmGetErrorString(result), output.c_str());
  return output;
}

std::string link(const std::string &kernel, const char *object) {
  const char *options[] = {"-arch=sm_80", "-lto", "-O3"};
  nvJitLinkHandle link;
  nvJitLinkCreate(&link, 3, options);
  nvJitLinkAddData(link, NVJITLINK_INPUT_LTOIR, kernel.data(), kernel.size(), "kernel");
  nvJitLinkAddData(link, NVJITLINK_INPUT_ANY, Ptx, sizeof Ptx, "middle");
  const int added = nvJitLinkAddFile(link, NVJITLINK_INPUT_OBJECT, object);
  const bool failed = nvJitLinkComplete(link);
  size_t size;
  (failed ? nvJitLinkGetErrorLogSize : nvJitLinkGetLinkedCubinSize)(link, &size);
  std::string output(size, 0);
  failed ? nvJitLinkGetErrorLog(link, output.data()) : nvJitLinkGetLinkedCubin(link, output.data());
  nvJitLinkDestroy(&link);
  printf("added %d, %s\n", added, failed ? output.c_str() : "linked");
  return output;
}

int main(int, char **argv) {
  // CHECK: NVVM_ERROR_INVALID_OPTION: libnvvm: error: '-opt=2' is an unsupported option
  compile(Kernel, "-opt=2");
  // CHECK: NVVM_ERROR_COMPILATION: kernel.ll:1: error: expected
  compile("nonsense", "-g");
  // Numba looks for these lines.
  // CHECK: NVVM_SUCCESS
  // CHECK: .visible .entry run(
  // CHECK: .extern .func total();
  const std::string kernel = compile(Kernel, "-arch=compute_80");
  // CHECK: added 3, gpucc: error: 'absent.o' is not a readable file
  // CHECK: middle.ptx:10: error: 'spread' is not defined
  link(kernel, "absent.o");
  // CHECK: added 0, linked
  const std::string image = link(kernel, argv[1]);

  double *out;
  cudaMallocManaged(&out, 32 * sizeof(double));
  CUmodule module;
  CUfunction run;
  void *arguments[] = {&out};
  if (cuModuleLoadData(&module, image.data()) || cuModuleGetFunction(&run, module, "run") ||
      cuLaunchKernel(run, 1, 1, 1, 32, 1, 1, 0, 0, arguments, nullptr) || cuCtxSynchronize())
    return 1;
  // CHECK: 1016 1596
  printf("%g %g\n", out[0], out[31]);

  nvJitLinkHandle link;
  // CHECK: without an architecture: 2
  printf("without an architecture: %d\n", nvJitLinkCreate(&link, 0, nullptr));
  return nvJitLinkDestroy(&link);
}
#endif
