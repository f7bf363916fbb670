#include "info/CpuRuntime.h"

#include "support/Error.h"
#include "toolchains/Toolkit.h"

#include <dlfcn.h>

namespace gpucc::driver {

void *runtimeFunction(const char *Name) {
  void *Library =
      dlopen(toolkitPath("lib64/libgpucc_runtime.so.1").c_str(), RTLD_LAZY);
  void *Function = Library ? dlsym(Library, Name) : nullptr;
  if (!Function)
    fail("the CPU runtime does not load: ", dlerror());
  return Function;
}

void requireSuccess(cudaError_t Status) {
  if (Status != cudaSuccess)
    fail("the CPU runtime failed: ",
         reinterpret_cast<decltype(&cudaGetErrorString)>(
             runtimeFunction("cudaGetErrorString"))(Status));
}

} // namespace gpucc::driver
