// What the programs that record the driver API's answers share.
#pragma once
#include "../../runtime/recorded/show.h"
#include <cuda.h>
#include <nvrtc.h>
#include <string>
#include <vector>

#define CODE(call) printf("%s -> %d\n", #call, (int)(call))

inline CUcontext newContext(unsigned flags = 0) {
  CUcontext context = nullptr;
  cuInit(0);
  cuCtxCreate(&context, nullptr, flags, 0);
  return context;
}

inline CUcontext current() {
  CUcontext context = nullptr;
  cuCtxGetCurrent(&context);
  return context;
}

inline CUdeviceptr cleared(size_t words = 64) {
  CUdeviceptr memory = 0;
  cuMemAlloc(&memory, 4 * words);
  cuMemsetD32(memory, 0, words);
  cuCtxSynchronize();
  return memory;
}

inline int word(CUdeviceptr memory, int index = 0) {
  int value = -1;
  cuMemcpyDtoH(&value, memory + 4 * index, 4);
  return value;
}

inline std::string compile(const char *source,
                           std::vector<const char *> options = {}) {
  nvrtcProgram program;
  size_t size = 0;
  nvrtcCreateProgram(&program, source, "source.cu", 0, nullptr, nullptr);
  if (nvrtcCompileProgram(program, options.size(), options.data()))
    puts("no compile");
  nvrtcGetPTXSize(program, &size);
  std::string text(size, 0);
  nvrtcGetPTX(program, &text[0]);
  nvrtcDestroyProgram(&program);
  return text;
}

inline CUmodule load(const char *source) {
  CUmodule module = nullptr;
  cuModuleLoadData(&module, compile(source).c_str());
  return module;
}

inline CUfunction kernelOf(CUmodule module, const char *name) {
  CUfunction kernel = nullptr;
  cuModuleGetFunction(&kernel, module, name);
  return kernel;
}

template <class... Arguments>
CUresult launch(CUfunction kernel, int threads, Arguments... arguments) {
  void *pointers[] = {&arguments..., nullptr};
  return cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr, pointers,
                        nullptr);
}
