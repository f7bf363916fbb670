// Checks what the driver API answers before, between and after contexts.
// FLAGS: -arch=sm_89 -lnvrtc -lcuda
#include "calls.h"

CUcontext context, other;
CUdeviceptr memory;
CUstream stream;
CUevent event;
CUmodule module;
CUdevice device;
int number;
unsigned flags;
size_t bytes;
const char *text;

void beforeInit() {
  CODE(cuDriverGetVersion(&number));
  CODE(cuDeviceGetCount(&number));
  CODE(cuDeviceGet(&device, 0));
  CODE(cuCtxGetCurrent(&context));
  CODE(cuCtxSetCurrent(nullptr));
  CODE(cuMemAlloc(&memory, 4));
  CODE(cuDevicePrimaryCtxRetain(&context, 0));
  CODE(cuGetErrorName(CUDA_ERROR_INVALID_IMAGE, &text));
  puts(text);
  CODE(cuGetErrorString(CUDA_ERROR_INVALID_CONTEXT, &text));
  puts(text);
  CODE(cuGetErrorName((CUresult)12345, &text));
  VALUE(text == nullptr);
  CODE(cuInit(1));
  CODE(cuInit(0));
}

void withoutContext() {
  cuInit(0);
  void *host;
  CUgraph graph;
  CUmemoryPool pool;
  CUlinkState link;
  CODE(cuCtxGetCurrent(&context));
  VALUE(context == nullptr);
  CODE(cuCtxGetDevice(&device));
  CODE(cuCtxSynchronize());
  CODE(cuCtxPopCurrent(&context));
  CODE(cuCtxPushCurrent(nullptr));
  CODE(cuCtxDestroy(nullptr));
  CODE(cuCtxGetLimit(&bytes, CU_LIMIT_STACK_SIZE));
  CODE(cuCtxGetFlags(&flags));
  CODE(cuCtxGetApiVersion(nullptr, &flags));
  CODE(cuMemAlloc(&memory, 4));
  CODE(cuMemAllocHost(&host, 4));
  CODE(cuMemAllocManaged(&memory, 4, CU_MEM_ATTACH_GLOBAL));
  CODE(cuMemFree(0));
  CODE(cuMemGetInfo(&bytes, &bytes));
  CODE(cuStreamCreate(&stream, 0));
  CODE(cuStreamSynchronize(nullptr));
  CODE(cuStreamQuery(CU_STREAM_PER_THREAD));
  CODE(cuEventCreate(&event, 0));
  CODE(cuModuleLoadData(&module, compile("__global__ void k() {}").c_str()));
  CODE(cuLinkCreate(0, nullptr, nullptr, &link));
  CODE(cuGraphCreate(&graph, 0));
  CODE(cuDeviceGetDefaultMemPool(&pool, 0));
}

void devices() {
  cuInit(0);
  char name[4];
  CUuuid id;
  CODE(cuDeviceGet(&device, -1));
  CODE(cuDeviceGet(&device, 64));
  CODE(cuDeviceGet(nullptr, 0));
  CODE(cuDeviceGetCount(nullptr));
  CODE(cuDriverGetVersion(nullptr));
  CODE(cuDeviceGetName(name, sizeof name, 0));
  VALUE(strnlen(name, sizeof name));
  CODE(cuDeviceGetName(name, sizeof name, 64));
  CODE(cuDeviceGetUuid(&id, 64));
  CODE(cuDeviceTotalMem(&bytes, 64));
  CODE(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 64));
  CODE(cuDeviceGetAttribute(&number, (CUdevice_attribute)0, 0));
  CODE(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_MAX, 0));
  for (int each = 1; each < CU_DEVICE_ATTRIBUTE_MAX; each++)
    if (cuDeviceGetAttribute(&number, (CUdevice_attribute)each, 0))
      printf("attribute %d fails\n", each);
  CODE(cuDeviceCanAccessPeer(&number, 0, 0));
  VALUE(number);
  CODE(cuDeviceGetByPCIBusId(&device, "nonsense"));
  CODE(cuCtxCreate(&context, nullptr, 0, 64));
  CODE(cuCtxCreate(&context, nullptr, 3, 0));
  CODE(cuCtxCreate(&context, nullptr, 1 << 20, 0));
  CODE(cuDevicePrimaryCtxRetain(&context, 64));
}

void stack() {
  CUcontext first = newContext(), second = newContext(CU_CTX_SCHED_BLOCKING_SYNC);
  VALUE(first != second && current() == second);
  cuCtxGetFlags(&flags);
  VALUE(flags);
  unsigned long long ids[2];
  cuCtxGetId(first, ids), cuCtxGetId(nullptr, ids + 1);
  VALUE(ids[0] != ids[1]);
  cuCtxGetApiVersion(first, &flags);
  VALUE(flags);
  CODE(cuCtxPushCurrent(second));
  CODE(cuCtxSetCurrent(first));
  CODE(cuCtxPopCurrent(&context));
  VALUE(context == first && current() == second);
  CODE(cuCtxSetCurrent(nullptr));
  VALUE(current() == first);
  std::thread([] { VALUE(current() == nullptr); }).join();
  CODE(cuCtxEnablePeerAccess(first, 0));
  CODE(cuCtxDisablePeerAccess(second));
  CODE(cuCtxSetLimit((CUlimit)99, 1));
  CODE(cuCtxSetCacheConfig((CUfunc_cache)9));
  CODE(cuCtxPopCurrent(nullptr));
  VALUE(current() == nullptr);
  CODE(cuCtxSetCurrent(nullptr));
}

void destroyed() {
  CUcontext first = newContext();
  CUdeviceptr kept = cleared();
  CUcontext second = newContext();
  memory = cleared();
  cuPointerGetAttribute(&context, CU_POINTER_ATTRIBUTE_CONTEXT, kept);
  VALUE(context == first);
  CODE(cuMemcpyDtoD(kept, memory, 4));
  CODE(cuMemcpyPeer(kept, first, memory, second, 4));
  CODE(cuCtxDestroy(second));
  VALUE(current() == first);
  VALUE(word(kept));
  CODE(cuPointerGetAttribute(&context, CU_POINTER_ATTRIBUTE_CONTEXT, memory));
  CODE(cuMemFree(memory));
  std::thread([&] { CODE(cuCtxDestroy(first)); }).join();
  VALUE(current() == first);
  CODE(cuMemAlloc(&memory, 4));
  CODE(cuCtxSynchronize());
  CODE(cuCtxGetDevice(&device));
  CODE(cuCtxPopCurrent(&context));
}

void acrossContexts() {
  CUcontext first = newContext();
  cuStreamCreate(&stream, 0), cuEventCreate(&event, 0);
  memory = cleared();
  CUfunction kernel = kernelOf(load("extern \"C\" __global__ void k() {}"), "k");
  newContext();
  cuStreamGetCtx(stream, &context);
  VALUE(context == first);
  cuStreamGetCtx(nullptr, &context);
  VALUE(context == current());
  CODE(cuEventRecord(event, nullptr));
  CODE(cuEventRecord(event, stream));
  CODE(cuStreamWaitEvent(nullptr, event, 0));
  CODE(launch(kernel, 1));
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, nullptr, nullptr));
  cuCtxPopCurrent(nullptr), cuCtxPopCurrent(nullptr);
  CODE(cuStreamSynchronize(stream));
  CODE(cuStreamQuery(stream));
  CODE(cuEventRecord(event, stream));
  CODE(cuEventSynchronize(event));
  CODE(cuEventQuery(event));
  CODE(cuMemsetD32Async(memory, 0, 1, stream));
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, nullptr, nullptr));
  CODE(cuFuncGetAttribute(&number, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel));
  CODE(cuMemGetAddressRange(nullptr, &bytes, memory));
  CODE(cuMemFree(memory));
  CODE(cuEventDestroy(event));
  CODE(cuStreamDestroy(stream));
}

void state() {
  cuDevicePrimaryCtxGetState(0, &flags, &number);
  printf("flags %u, active %d\n", flags, number);
}

void primary() {
  cuInit(0);
  state();
  CODE(cuDevicePrimaryCtxRelease(0));
  CODE(cuDevicePrimaryCtxReset(0));
  CODE(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_YIELD));
  CODE(cuDevicePrimaryCtxSetFlags(0, 1 << 20));
  state();
  cuDevicePrimaryCtxRetain(&context, 0), cuDevicePrimaryCtxRetain(&other, 0);
  VALUE(context == other && current() == nullptr);
  state();
  CODE(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_SPIN));
  state();
  CODE(cuCtxDestroy(context));
  cuCtxSetCurrent(context);
  memory = cleared();
  CODE(cuDevicePrimaryCtxRelease(0));
  VALUE(word(memory));
  CODE(cuDevicePrimaryCtxReset(0));
  state();
  VALUE(current() == context);
  CODE(cuMemAlloc(&memory, 4));
  CODE(cuDevicePrimaryCtxRetain(&other, 0));
  VALUE(context == other);
  CODE(cuMemAlloc(&memory, 4));
  CODE(cuDevicePrimaryCtxRelease(0));
  state();
  CODE(cuDevicePrimaryCtxRelease(0));
  state();
  CODE(cuMemAlloc(&memory, 4));
  CODE(cuDevicePrimaryCtxRelease(0));
}

__global__ void store(int *out) { *out = 5; }

void withRuntime() {
  CUcontext own = newContext();
  int *out = zeros();
  store<<<1, 1>>>(out);
  VALUE(valueAt(out));
  VALUE(current() == own);
  state();
  cuPointerGetAttribute(&context, CU_POINTER_ATTRIBUTE_CONTEXT, (CUdeviceptr)out);
  VALUE(context == own);
  CODE(cudaSetDevice(0));
  VALUE(current() == own);
  state();
  CODE(cuMemAlloc(&memory, 0));
  CODE(cudaGetLastError());
  CODE(cudaDeviceReset());
  state();
  VALUE(current() == nullptr);
  CODE(cuMemAlloc(&memory, 4));
  CODE(cudaFree(nullptr));
  CODE(cuMemAlloc(&memory, 4));
}

void afterFault() {
  context = newContext();
  CODE(launch(kernelOf(load("extern \"C\" __global__ void k(int *p) { *p = 1; }"), "k"), 1, nullptr));
  CODE(cuCtxSynchronize());
  CODE(cuMemAlloc(&memory, 4));
  CODE(cuDeviceGetCount(&number));
  CODE(cuCtxGetCurrent(&other));
  CODE(cuCtxDestroy(context));
  CODE(cuCtxCreate(&context, nullptr, 0, 0));
  CODE(cuMemAlloc(&memory, 4));
}

void find(const char *name, int version) {
  void *function = &function;
  CUdriverProcAddressQueryResult status;
  int code = cuGetProcAddress(name, &function, version, 0, &status);
  printf("%s %d: %d", name, version, code);
  code ? puts("") : printf(", status %d, found %d\n", status, function != nullptr);
}

void entryPoints() {
  find("cuInit", 2000);
  find("cuInit", 0);
  find("cuInit", 99000);
  find("cuMemAlloc", 2000);
  find("cuMemAlloc_v2", 13000);
  find("cuMemcpy_ptds", 13000);
  find("cudaMalloc", 13000);
  find("", 13000);
  find("cuMemAllocAsync", 11010);
  find("cuMemAllocAsync", 11020);
  find("cuGraphInstantiate", 13000);
  find("cuCtxAttach", 13000);
  find("cuProfilerStart", 13000);
  find("cuGetExportTable", 13000);
}

int main() {
  SCENARIO(beforeInit);
  SCENARIO(withoutContext);
  SCENARIO(devices);
  SCENARIO(stack);
  SCENARIO(destroyed);
  SCENARIO(acrossContexts);
  SCENARIO(primary);
  SCENARIO(withRuntime);
  SCENARIO(afterFault);
  SCENARIO(entryPoints);
}
