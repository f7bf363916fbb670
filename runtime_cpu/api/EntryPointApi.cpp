// Looking up the driver API's functions by name.
#include "api/Driver.h"
#include "link/EntryPoints.h"

#include <string>

namespace gpucc::runtime {

static void *newestVersionOf(const std::string &Name) {
  if (!Name.starts_with("cu") || Name.starts_with("cuda"))
    return nullptr;
  for (const char *Suffix : {"_v4", "_v2", ""})
    if (void *Found = findEntryPoint((Name + Suffix).c_str()))
      return Found;
  return nullptr;
}

extern "C" {

CUresult cuGetProcAddress(const char *Name, void **Function, int Version,
                          cuuint64_t, CUdriverProcAddressQueryResult *Status) {
  if (!Name || !Function || Version > CUDA_VERSION)
    return CUDA_ERROR_INVALID_VALUE;
  // Its parameters changed in this version.
  bool IsOlderForm = Version < 13000 && std::string(Name) == "cuCtxCreate";
  *Function = IsOlderForm ? nullptr : newestVersionOf(Name);
  storeIfWanted(Status, *Function ? CU_GET_PROC_ADDRESS_SUCCESS
                                  : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  return CUDA_SUCCESS;
}

cudaError_t
cudaGetDriverEntryPointByVersion(const char *Name, void **Function,
                                 unsigned Version, unsigned long long Flags,
                                 cudaDriverEntryPointQueryResult *Status) {
  return apiQuery([&] {
    require(cuGetProcAddress(Name, Function, Version, Flags, nullptr) ==
            CUDA_SUCCESS);
    storeIfWanted(Status, *Function ? cudaDriverEntryPointSuccess
                                    : cudaDriverEntryPointSymbolNotFound);
  });
}

cudaError_t cudaGetDriverEntryPoint(const char *Name, void **Function,
                                    unsigned long long Flags,
                                    cudaDriverEntryPointQueryResult *Status) {
  return cudaGetDriverEntryPointByVersion(Name, Function, CUDART_VERSION, Flags,
                                          Status);
}
}

} // namespace gpucc::runtime
