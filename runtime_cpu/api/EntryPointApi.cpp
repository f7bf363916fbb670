// Looking up the driver API's functions by name.
#include "api/Driver.h"
#include "link/EntryPoints.h"
#include "state/Device.h"

#include <algorithm>
#include <string>

namespace gpucc::runtime {

static void *findForm(const std::string &Symbol, bool IsPerThread) {
  if (IsPerThread)
    for (const char *Suffix : {"_ptsz", "_ptds"})
      if (void *Found = findEntryPoint((Symbol + Suffix).c_str()))
        return Found;
  return findEntryPoint(Symbol.c_str());
}

static void *newestVersionOf(const std::string &Name, bool IsPerThread) {
  if (!Name.starts_with("cu") || Name.starts_with("cuda"))
    return nullptr;
  for (const char *Suffix : {"_v4", "_v2", ""})
    if (void *Found = findForm(Name + Suffix, IsPerThread))
      return Found;
  return nullptr;
}

/// Whether that version of CUDA gave the function other parameters than ours.
static bool isOlderForm(const std::string &Name, int Version) {
  // By the start of the name. Before 3.2, sizes and addresses had 32 bits.
  constexpr std::pair<const char *, int> Changes[] = {
      {"cuCtxCreate", 12050},
      {"cuGetProcAddress", 12000},
      {"cuMem", 3020},
      {"cuDeviceTotalMem", 3020}};
  return findEntryPoint(
             (Name + (Name == "cuCtxCreate" ? "_v4" : "_v2")).c_str()) &&
         std::ranges::any_of(Changes, [&](const auto &Each) {
           return Name.starts_with(Each.first) && Version < Each.second;
         });
}

extern "C" {

CUresult cuGetProcAddress(const char *Name, void **Function, int Version,
                          cuuint64_t Flags,
                          CUdriverProcAddressQueryResult *Status) {
  if (!Name || !Function || Version > CUDA_VERSION ||
      Flags > (CU_GET_PROC_ADDRESS_LEGACY_STREAM |
               CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM))
    return CUDA_ERROR_INVALID_VALUE;
  bool IsPerThread =
      Flags == CU_GET_PROC_ADDRESS_DEFAULT
          ? thisThread().DefaultsToOwnStream
          : Flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
  *Function =
      isOlderForm(Name, Version) ? nullptr : newestVersionOf(Name, IsPerThread);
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
