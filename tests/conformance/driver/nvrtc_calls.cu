// Checks NVRTC's statuses, options and logs, and what its sources can see.
// FLAGS: -arch=sm_89 -lnvrtc
#include <cstdio>
#include <cstring>
#include <nvrtc.h>
#include <string>
#include <vector>

#define CODE(call) printf("%s -> %d\n", #call, (int)(call))

nvrtcProgram program;
size_t size;
const char *lowered;

int compile(const char *source, std::vector<const char *> options = {}, std::vector<const char *> names = {}) {
  const char *headers[] = {"#include \"inner.h\"\n", "#pragma once\n#define INNER 1\n"}, *paths[] = {"a/outer.h", "inner.h"};
  nvrtcCreateProgram(&program, source, "given.cu", 2, headers, paths);
  for (const char *name : names)
    nvrtcAddNameExpression(program, name);
  return nvrtcCompileProgram(program, options.size(), options.data());
}

bool logHas(const char *text) {
  nvrtcGetProgramLogSize(program, &size);
  std::string log(size, 0);
  nvrtcGetProgramLog(program, &log[0]);
  return log.find(text) != std::string::npos;
}

int main() {
  for (int code = 0; code < 12; code++)
    puts(nvrtcGetErrorString((nvrtcResult)code));
  CODE(nvrtcVersion(nullptr, nullptr));
  CODE(nvrtcCreateProgram(nullptr, "", "", 0, nullptr, nullptr));
  CODE(nvrtcCreateProgram(&program, nullptr, "", 0, nullptr, nullptr));
  CODE(nvrtcCreateProgram(&program, "", "", -1, nullptr, nullptr));
  CODE(nvrtcCreateProgram(&program, "", "", 1, nullptr, nullptr));
  CODE(nvrtcCompileProgram(nullptr, 0, nullptr));
  CODE(nvrtcDestroyProgram(nullptr));
  CODE(nvrtcCreateProgram(&program, "", nullptr, 0, nullptr, nullptr));
  CODE(nvrtcGetPTXSize(program, nullptr));
  CODE(nvrtcGetLoweredName(program, "k", &lowered));
  CODE(nvrtcCompileProgram(program, 1, nullptr));
  CODE(nvrtcCompileProgram(program, 0, nullptr));
  CODE(nvrtcAddNameExpression(program, "k"));
  CODE(nvrtcGetLoweredName(program, "k", &lowered));
  CODE(nvrtcGetProgramLogSize(program, &size) + size);
  CODE(nvrtcGetCUBINSize(program, &size) + size);
  CODE(nvrtcDestroyProgram(&program));
  CODE(program == nullptr);

  for (const char *option : {"--bogus", "-O3", "-arch=sm_1", "-arch=compute_90a", "--std=c++98", "-ftz=maybe", "-lineinfo",
                             "--gpu-architecture=sm_80", "-DA=1", "-I/no/folder", "-G", "-Xptxas=-O3", "-maxrregcount=32"})
    printf("%s -> %d\n", option, compile("", {option}));

  CODE(compile("\n__global__ void k() { absent(); }"));
  CODE(logHas("given.cu(2): error") && logHas("absent"));
  CODE(compile("int host() { return 1; }"));
  CODE(compile("int host() { return 1; }", {"-default-device"}));
  CODE(compile("#include <stdio.h>"));
  CODE(compile("#include <a/outer.h>\nstatic_assert(INNER);"));
  CODE(compile("#warning look"));
  CODE(logHas("look"));
  CODE(compile("static_assert(__CUDA_ARCH__ == 860 && __cplusplus == 202002 && N == 3);", {"-arch=sm_86", "-std=c++20", "-DN=3"}));
  CODE(compile("#if defined __GNUC__ || defined __clang__ || defined INT_MAX || !defined __CUDACC_RTC__\n#error\n#endif"));
  CODE(compile(R"(__global__ void k(float *f, double *d, int *i, uint3 *u, cudaTextureObject_t t) {
    *f = pow(*f, 2) + pow(*f, *f) + min(*f, 1.f) + abs(*f) + sqrt(*f) + isnan(*f) + __expf(*f) + tex2D<float>(t, 0, 0);
    *d = pow(*d, *i) + max(*d, *f) + signbit(*d) + erfinv(*d) + copysign(*d, *d) + fma(*d, *d, *d) + isinf(*d);
    *i = min(*i, 1u) + abs(*i) + __popc(*i) + atomicAdd(i, 1) + __shfl_sync(~0, *i, 0) + clock();
    *u = threadIdx, assert(*i), printf("%d", warpSize), free(malloc(4)), delete new int; })"));

  const char *source = "namespace n { __device__ int v; __constant__ int c[2]; template <class T, int N> __global__ void k(T) {} }";
  std::vector<const char *> names = {"n::k<float, 1 + 1>", "&n::k<char, 0>", "&n::v", "&n::c"};
  CODE(compile(source, {}, names));
  for (const char *name : names)
    puts(nvrtcGetLoweredName(program, name, &lowered) ? "none" : lowered);
  CODE(compile(source, {}, {"n::absent"}));
}
