// Modules and libraries, in both APIs. A library is a module that belongs to no
// context, under the same handle.
#include "api/Driver.h"
#include "modules/Images.h"
#include "modules/Module.h"
#include "state/Device.h"
#include "state/Variables.h"

namespace gpucc::runtime {

static LoadedModule &moduleOf(CUlibrary Handle) {
  return Modules::get(reinterpret_cast<LoadedModule *>(Handle));
}

static LoadedModule &loadFile(const char *Path, const JitOptions &Options) {
  const std::string Bytes = readModuleFile(Path, Options);
  return loadModule(Bytes.data(), Bytes.size(), Options);
}

static CUresult loadIntoContext(CUmodule *Result,
                                FunctionRef<LoadedModule &()> Load,
                                const char *Name = __builtin_FUNCTION()) {
  return lockedContextCall(
      [&] {
        require(Result != nullptr);
        *Result = &Load();
        (*Result)->Device = currentDevice();
      },
      Name);
}

static cudaError_t loadLibrary(cudaLibrary_t *Result,
                               const cudaLibraryOption *Names, unsigned Count,
                               FunctionRef<LoadedModule &()> Load,
                               const char *Name = __builtin_FUNCTION()) {
  return apiQuery(
      [&] {
        require(Result && (Names || Count == 0));
        for (cudaLibraryOption Each : std::span(Names, Count))
          require(unsigned(Each) <= cudaLibraryBinaryIsPreserved);
        *Result = reinterpret_cast<cudaLibrary_t>(&Load());
      },
      Name);
}

template <class Handle> static Handle handleOf(const abi::Kernel &Kernel) {
  return static_cast<Handle>(const_cast<void *>(Kernel.Handle));
}

template <class Handle>
static void listKernels(const LoadedModule &Of, Handle *Result, unsigned Room) {
  require(Result != nullptr);
  for (const abi::Kernel &Each :
       Of.kernels().first(std::min<size_t>(Room, Of.kernels().size())))
    *Result++ = handleOf<Handle>(Each);
}

static void reportVariable(const abi::Variable &Variable, void **Address,
                           size_t *Bytes) {
  require(Address || Bytes);
  storeIfWanted(Address, addressForHost(Variable));
  storeIfWanted(Bytes, Variable.Size);
}

extern "C" {

CUresult cuModuleLoadDataEx(CUmodule *Result, const void *Image, unsigned Count,
                            CUjit_option *Names, void **Values) {
  return loadIntoContext(Result, [&]() -> LoadedModule & {
    return loadModule(Image, UnknownSize, {Count, Names, Values});
  });
}

CUresult cuModuleLoadData(CUmodule *Result, const void *Image) {
  return cuModuleLoadDataEx(Result, Image, 0, nullptr, nullptr);
}

CUresult cuModuleLoadFatBinary(CUmodule *Result, const void *Image) {
  return cuModuleLoadData(Result, Image);
}

CUresult cuModuleLoad(CUmodule *Result, const char *Path) {
  return loadIntoContext(
      Result, [&]() -> LoadedModule & { return loadFile(Path, {}); });
}

CUresult cuModuleUnload(CUmodule Handle) {
  return lockedDriverCall([&] {
    require(Modules::get(Handle).Device != LoadedModule::NoDevice,
            cudaErrorNotPermitted);
    unloadModule(Handle);
  });
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *Mode) {
  return lockedDriverCall([&] { required(Mode) = CU_MODULE_EAGER_LOADING; });
}

CUresult cuModuleGetFunction(CUfunction *Result, CUmodule Handle,
                             const char *Name) {
  return lockedDriverCall([&] {
    require(Result != nullptr);
    *Result = handleOf<CUfunction>(Modules::get(Handle).kernelNamed(Name));
  });
}

CUresult cuModuleGetFunctionCount(unsigned *Count, CUmodule Handle) {
  return lockedDriverCall(
      [&] { required(Count) = Modules::get(Handle).kernels().size(); });
}

CUresult cuModuleEnumerateFunctions(CUfunction *Result, unsigned Room,
                                    CUmodule Handle) {
  return lockedDriverCall(
      [&] { listKernels(Modules::get(Handle), Result, Room); });
}

CUresult cuModuleGetGlobal(CUdeviceptr *Address, size_t *Bytes, CUmodule Handle,
                           const char *Name) {
  return lockedContextCall([&] {
    reportVariable(Modules::get(Handle).variableNamed(Name),
                   twinOf<void **>(Address), Bytes);
  });
}

CUresult cuFuncGetModule(CUmodule *Result, CUfunction Kernel) {
  return lockedDriverCall([&] { required(Result) = &moduleOfKernel(Kernel); });
}

CUresult cuKernelGetLibrary(CUlibrary *Result, CUkernel Kernel) {
  return lockedDriverCall([&] {
    required(Result) = reinterpret_cast<CUlibrary>(&moduleOfKernel(Kernel));
  });
}

CUresult cuLibraryGetModule(CUmodule *Result, CUlibrary Handle) {
  return lockedContextCall([&] { required(Result) = &moduleOf(Handle); });
}

cudaError_t cudaLibraryLoadData(cudaLibrary_t *Result, const void *Image,
                                cudaJitOption *JitNames, void **JitValues,
                                unsigned JitCount, cudaLibraryOption *Names,
                                void **, unsigned Count) {
  return loadLibrary(Result, Names, Count, [&]() -> LoadedModule & {
    return loadModule(Image, UnknownSize,
                      {JitCount, twinOf<CUjit_option *>(JitNames), JitValues});
  });
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *Result, const char *Path,
                                    cudaJitOption *JitNames, void **JitValues,
                                    unsigned JitCount, cudaLibraryOption *Names,
                                    void **, unsigned Count) {
  return loadLibrary(Result, Names, Count, [&]() -> LoadedModule & {
    return loadFile(Path,
                    {JitCount, twinOf<CUjit_option *>(JitNames), JitValues});
  });
}

cudaError_t cudaLibraryUnload(cudaLibrary_t Handle) {
  return apiQuery([&] { unloadModule(&moduleOf(Handle)); });
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t *Result, cudaLibrary_t Handle,
                                 const char *Name) {
  return apiQuery([&] {
    require(Result != nullptr);
    *Result = handleOf<cudaKernel_t>(moduleOf(Handle).kernelNamed(Name));
  });
}

cudaError_t cudaLibraryGetKernelCount(unsigned *Count, cudaLibrary_t Handle) {
  return apiQuery([&] { required(Count) = moduleOf(Handle).kernels().size(); });
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *Result, unsigned Room,
                                        cudaLibrary_t Handle) {
  return apiQuery([&] { listKernels(moduleOf(Handle), Result, Room); });
}

cudaError_t cudaLibraryGetGlobal(void **Address, size_t *Bytes,
                                 cudaLibrary_t Handle, const char *Name) {
  return apiCall([&] {
    reportVariable(moduleOf(Handle).variableNamed(Name), Address, Bytes);
  });
}

cudaError_t cudaLibraryGetManaged(void **Address, size_t *Bytes,
                                  cudaLibrary_t Handle, const char *Name) {
  return apiQuery([&] {
    const abi::Variable &Found = moduleOf(Handle).variableNamed(Name);
    require(Found.Kind == abi::VariableKind::Managed, cudaErrorSymbolNotFound);
    reportVariable(Found, Address, Bytes);
  });
}
}

} // namespace gpucc::runtime
