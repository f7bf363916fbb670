// Looking up the driver API's functions by name.
#include "api/Driver.h"
#include "link/EntryPoints.h"
#include "state/Device.h"

#include <algorithm>
#include <climits>
#include <string>

namespace gpucc::runtime {

namespace {

struct CallVersion {
  std::string_view Name;
  int Version;
};

/// A row for each form of each call, with the version that brought it.
constexpr CallVersion Introductions[] = {
#include "DriverVersions.inc"
};

struct FormerForm {
  std::string_view Name;
  /// The version that replaced it.
  int Until;
  const char *Suffix = "";
};

/// The oldest form of a call comes first. Before 3.2 sizes and addresses had 32
/// bits, and no call had a suffix.
constexpr int FirstSuffixes = 3020;
constexpr FormerForm FormerForms[] = {
    {"cuCtxCreate", 11040, "_v2"},
    {"cuCtxCreate", 12050, "_v3"},
    {"cuCtxDestroy", 4000},
    {"cuCtxGetDevice", 13000},
    {"cuCtxPopCurrent", 4000},
    {"cuCtxPushCurrent", 4000},
    {"cuCtxSynchronize", 13000},
    {"cuDeviceGetUuid", 11040},
    {"cuDevicePrimaryCtxRelease", 11000},
    {"cuDevicePrimaryCtxReset", 11000},
    {"cuDevicePrimaryCtxSetFlags", 11000},
    {"cuEventDestroy", 4000},
    {"cuEventElapsedTime", 12080},
    {"cuGetProcAddress", 12000},
    {"cuGraphAddDependencies", 12030},
    {"cuGraphAddKernelNode", 12000},
    {"cuGraphAddNode", 12030},
    {"cuGraphExecKernelNodeSetParams", 12000},
    {"cuGraphExecUpdate", 12000},
    {"cuGraphGetEdges", 12030},
    {"cuGraphInstantiate", 11000},
    {"cuGraphInstantiate", INT_MAX, "_v2"},
    {"cuGraphKernelNodeGetParams", 12000},
    {"cuGraphKernelNodeSetParams", 12000},
    {"cuGraphNodeGetDependencies", 12030},
    {"cuGraphNodeGetDependentNodes", 12030},
    {"cuGraphRemoveDependencies", 12030},
    {"cuGraphicsResourceSetMapFlags", 6050},
    {"cuIpcOpenMemHandle", 11000},
    {"cuLinkAddData", 6050},
    {"cuLinkAddFile", 6050},
    {"cuLinkCreate", 6050},
    {"cuMemAdvise", 12020},
    {"cuMemHostRegister", 6050},
    {"cuMemPrefetchAsync", 12020},
    {"cuMemcpy3DBatchAsync", 13000},
    {"cuMemcpyBatchAsync", 13000},
    {"cuStreamBatchMemOp", 11070},
    {"cuStreamBeginCapture", 10010},
    {"cuStreamDestroy", 4000},
    {"cuStreamGetCaptureInfo", 11030},
    {"cuStreamGetCaptureInfo", 12030, "_v2"},
    {"cuStreamGetCtx", 12050},
    {"cuStreamUpdateCaptureDependencies", 12030},
    {"cuStreamWaitValue32", 11070},
    {"cuStreamWaitValue64", 11070},
    {"cuStreamWriteValue32", 11070},
    {"cuStreamWriteValue64", 11070},
    {"cuTexRefSetAddress2D", 4010, "_v2"}};

} // namespace

static void *findForm(const std::string &Symbol, bool IsPerThread) {
  if (IsPerThread)
    for (const char *Suffix : {"_ptsz", "_ptds"})
      if (void *Found = findEntryPoint((Symbol + Suffix).c_str()))
        return Found;
  return findEntryPoint(Symbol.c_str());
}

static CUdriverProcAddressQueryResult
lookUp(const std::string &Name, int Version, bool IsPerThread, void *&Found) {
  Found = nullptr;
  for (const auto &[Call, Until, Suffix] : FormerForms)
    if (Call == Name && Version < Until && Version >= FirstSuffixes) {
      Found = findForm(Name + Suffix, IsPerThread);
      return CU_GET_PROC_ADDRESS_SUCCESS;
    }
  int Since = INT_MAX;
  for (const CallVersion &Each : Introductions)
    if (Each.Name == Name)
      Since = std::min(Since, Each.Version);
  // Those of the headers for graphics and the profiler.
  if (Since == INT_MAX && !Name.starts_with("cuda") &&
      Name.find('_') == std::string::npos && findEntryPoint(Name.c_str()))
    Since = 0;
  if (Since == INT_MAX)
    return CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  if (Version < FirstSuffixes && findEntryPoint((Name + "_v2").c_str()) &&
      Since <= 4000)
    Found = findForm(Name, IsPerThread);
  else if (Version >= Since)
    for (const char *Suffix : {"_v4", "_v3", "_v2", ""})
      Found = Found ? Found : findForm(Name + Suffix, IsPerThread);
  return Found ? CU_GET_PROC_ADDRESS_SUCCESS
               : CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
}

extern "C" {

CUresult cuGetProcAddress(const char *Name, void **Function, int Version,
                          cuuint64_t Flags,
                          CUdriverProcAddressQueryResult *Status) {
  if (!Name || !Function || Version > CUDA_VERSION ||
      Flags > CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM)
    return CUDA_ERROR_INVALID_VALUE;
  bool IsPerThread =
      Flags == CU_GET_PROC_ADDRESS_DEFAULT
          ? thisThread().DefaultsToOwnStream
          : Flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
  storeIfWanted(Status, lookUp(Name, Version, IsPerThread, *Function));
  return CUDA_SUCCESS;
}

cudaError_t
cudaGetDriverEntryPointByVersion(const char *Name, void **Function,
                                 unsigned Version, unsigned long long Flags,
                                 cudaDriverEntryPointQueryResult *Status) {
  return apiQuery([&] {
    require(cuGetProcAddress(Name, Function, Version, Flags,
                             twinOf<CUdriverProcAddressQueryResult *>(
                                 Status)) == CUDA_SUCCESS);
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
