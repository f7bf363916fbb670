// The driver API beside the runtime API: contexts, memory and virtual memory.
// FLAGS: -lcuda
#include "show.h"
#include <cuda.h>

const char *nameOf(CUresult result) {
  const char *name = "unknown";
  cuGetErrorName(result, &name);
  return name;
}
#define DRIVER(call) printf("%s -> %s\n", #call, nameOf(call))

__global__ void add(int *value, int amount) { *value += amount; }

void contexts() {
  CUdevice device;
  CUcontext primary, own, current;
  CUdeviceptr address;
  DRIVER(cuDeviceGet(&device, 0));
  DRIVER(cuInit(1));
  DRIVER(cuInit(0));
  DRIVER(cuDeviceGet(&device, 99));
  DRIVER(cuDeviceGet(&device, 0));
  DRIVER(cuMemAlloc(&address, 4));
  DRIVER(cuCtxPopCurrent(&current));
  DRIVER(cuDevicePrimaryCtxRetain(&primary, device));
  cuCtxGetCurrent(&current);
  VALUE(current == nullptr);
  SHOW(cudaFree(nullptr));
  cuCtxGetCurrent(&current);
  VALUE(current == primary);
  DRIVER(cuCtxCreate(&own, nullptr, 0, device));
  cuCtxGetCurrent(&current);
  VALUE(current == own);
  DRIVER(cuCtxDestroy(own));
  cuCtxGetCurrent(&current);
  VALUE(current == primary);
  DRIVER(cuCtxSetCurrent(nullptr));
  DRIVER(cuCtxSynchronize());
  DRIVER(cuCtxPushCurrent(primary));
  DRIVER(cuMemAlloc(&address, 0));
  SHOW(cudaGetLastError());
  DRIVER(cuDevicePrimaryCtxRelease(device));
  void *function;
  cudaDriverEntryPointQueryResult found;
  SHOW(cudaGetDriverEntryPointByVersion("cuMemAlloc", &function, 13000, cudaEnableDefault, &found));
  DRIVER(((decltype(&cuMemAlloc))function)(&address, 4));
  SHOW(cudaGetDriverEntryPointByVersion("cuNothing", &function, 13000, cudaEnableDefault, &found));
  VALUE(found);
}

void memory() {
  CUdeviceptr address, start;
  size_t bytes;
  unsigned type;
  int host[4] = {}, amount = 5;
  cudaFunction_t kernel;
  cudaGetFuncBySymbol(&kernel, (void *)add);
  DRIVER(cuMemAlloc(&address, sizeof host));
  DRIVER(cuMemsetD32(address, 7, 4));
  DRIVER(cuMemsetD32(address + 2, 7, 1));
  DRIVER(cuMemsetD16Async(address + 12, 1, 2, 0));
  DRIVER(cuMemcpyHtoD(address + 4, &amount, 4));
  DRIVER(cuMemcpyHtoD(address + 4, host, sizeof host));
  void *arguments[] = {&address, &amount};
  DRIVER(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments, nullptr));
  DRIVER(cuMemcpyDtoH(host, address, sizeof host));
  printf("%d %d %d %d\n", host[0], host[1], host[2], host[3]);
  DRIVER(cuMemGetAddressRange(&start, &bytes, address + 8));
  VALUE(start == address && bytes == sizeof host);
  DRIVER(cuMemGetAddressRange(&start, &bytes, (CUdeviceptr)host));
  DRIVER(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address));
  VALUE(type);
  DRIVER(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)host));
  SHOW(cudaFree((void *)address));
  DRIVER(cuMemFree(address));
}

void virtualMemory() {
  cudaSetDevice(0);
  CUmemAllocationProp properties{CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_NONE, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
  CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUmemGenericAllocationHandle physical;
  CUdeviceptr address;
  size_t unit;
  DRIVER(cuMemGetAllocationGranularity(&unit, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  DRIVER(cuMemCreate(&physical, unit + 1, &properties, 0));
  DRIVER(cuMemCreate(&physical, unit, &properties, 0));
  DRIVER(cuMemAddressReserve(&address, 4 * unit, 0, 0, 0));
  DRIVER(cuMemMap(address, unit, 0, physical, 0));
  DRIVER(cuMemMap(address, unit, 0, physical, 0));
  DRIVER(cuMemMap(address + unit, unit, 0, physical, 0));
  DRIVER(cuMemRelease(physical));
  DRIVER(cuMemSetAccess(address, 2 * unit, &access, 1));
  SHOW(cudaMemset((void *)address, 0, 2 * unit));
  add<<<1, 1>>>((int *)address, 6);
  VALUE(valueAt((int *)(address + unit)));
  DRIVER(cuMemAddressFree(address, 4 * unit));
  DRIVER(cuMemUnmap(address, 2 * unit));
  DRIVER(cuMemAddressFree(address, 4 * unit));
}

int main() {
  SCENARIO(contexts);
  SCENARIO(memory);
  SCENARIO(virtualMemory);
}
