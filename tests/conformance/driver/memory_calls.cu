// Checks memory, arrays, textures and stream operations of the driver API, and their errors.
// FLAGS: -arch=sm_89 -lnvrtc -lcuda
#include "calls.h"

CUdeviceptr memory, base;
size_t bytes, pitch;
void *host;
unsigned flags;
alignas(4096) int plain[1024];

void allocations() {
  newContext();
  CODE(cuMemAlloc(&memory, 0));
  CODE(cuMemAlloc(nullptr, 4));
  CODE(cuMemAlloc(&memory, 1ull << 50));
  CODE(cuMemAllocManaged(&memory, 0, CU_MEM_ATTACH_GLOBAL));
  CODE(cuMemAllocManaged(&memory, 4, 0));
  CODE(cuMemAllocHost(&host, 0));
  CODE(cuMemHostAlloc(&host, 4, 0x80));
  CODE(cuMemAllocPitch(&memory, &pitch, 100, 3, 3));
  CODE(cuMemAllocPitch(&memory, &pitch, 0, 3, 4));
  CODE(cuMemAllocPitch(&memory, &pitch, 100, 3, 4));
  VALUE(pitch);
  CODE(cuMemGetAddressRange(&base, &bytes, memory + 600));
  VALUE(base == memory && bytes == 3 * pitch);
  CODE(cuMemGetAddressRange(&base, &bytes, (CUdeviceptr)plain));
  CODE(cuMemFree(memory + 4));
  CODE(cuMemFreeHost((void *)memory));
  CODE(cuMemFree(memory));
  CODE(cuMemFree(memory));
  CODE(cuMemFree(0));
  CODE(cuMemFreeHost(nullptr));
  CODE(cuMemGetInfo(nullptr, nullptr));
  CODE(cuMemHostAlloc(&host, 4, CU_MEMHOSTALLOC_PORTABLE));
  cuMemHostGetFlags(&flags, host);
  VALUE(flags);
  CODE(cuMemHostGetDevicePointer(&memory, host, 1));
  CODE(cuMemHostGetDevicePointer(&memory, plain, 0));
  CODE(cuMemHostUnregister(plain));
  CODE(cuMemHostRegister(plain, sizeof plain, 0));
  CODE(cuMemHostRegister(plain, sizeof plain, 0));
  CODE(cuMemHostUnregister(plain));
  CODE(cuMemAllocAsync(&memory, 0, nullptr));
  CODE(cuMemFreeAsync(0, nullptr));
}

void describe(const char *kind, CUdeviceptr address) {
  printf("%s:", kind);
  for (int each : {2, 6, 8, 9, 12, 13, 16}) {
    unsigned long long value = 0;
    int code = cuPointerGetAttribute(&value, (CUpointer_attribute)each, address);
    code ? printf(" %d!%d", each, code) : printf(" %d=%lld", each, value);
  }
  for (int each : {1, 3, 4, 11, 17}) {
    CUdeviceptr value = 0;
    int code = cuPointerGetAttribute(&value, (CUpointer_attribute)each, address);
    code ? printf(" %d!%d", each, code) : printf(" %d=%s", each, !value ? "null" : value == address ? "same" : "other");
  }
  CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_HOST_POINTER};
  int type = 9, device = 9;
  void *answers[] = {&type, &device, &host};
  int code = cuPointerGetAttributes(3, asked, answers, address);
  printf("; %d %d %d %d\n", code, type, device, host != nullptr);
}

void pointers() {
  newContext();
  describe("device", cleared() + 8);
  cuMemAllocManaged(&memory, 256, CU_MEM_ATTACH_GLOBAL), describe("managed", memory);
  cuMemAllocHost(&host, 256), describe("pinned", (CUdeviceptr)host);
  cuMemAllocAsync(&memory, 256, nullptr), cuCtxSynchronize(), describe("pooled", memory);
  describe("plain", (CUdeviceptr)plain);
  describe("null", 0);
  memory = cleared();
  CODE(cuPointerGetAttribute(plain, (CUpointer_attribute)99, memory));
  CODE(cuPointerGetAttribute(nullptr, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, memory));
  CODE(cuPointerSetAttribute(plain, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, memory));
}

void copies() {
  newContext();
  memory = cleared(1 << 19);
  CODE(cuMemsetD16(memory + 1, 0, 1));
  CODE(cuMemsetD32(memory + 2, 0, 1));
  CODE(cuMemsetD32(memory, 0, (1 << 19) + 1));
  CODE(cuMemsetD8(0, 0, 0));
  CODE(cuMemsetD8(0, 0, 1));
  CODE(cuMemsetD2D32(memory, 6, 0, 1, 2));
  CODE(cuMemsetD2D16(memory, 4, 0, 4, 2));
  CODE(cuMemsetD2D16(memory, 8, 0x102, 3, 2));
  printf("%x %x %x %x\n", word(memory), word(memory, 1), word(memory, 3), word(memory, 4));
  CODE(cuMemcpyHtoD(0, nullptr, 0));
  CODE(cuMemcpyHtoD(0, plain, 4));
  CODE(cuMemcpyHtoD(memory, nullptr, 4));
  CODE(cuMemcpyHtoD(memory + (1 << 21) - 2, plain, 4));
  CODE(cuMemcpyHtoD((CUdeviceptr)plain, plain + 1, 4));
  CODE(cuMemcpyDtoH(plain, (CUdeviceptr)(plain + 1), 4));
  CODE(cuMemcpyDtoD(memory, (CUdeviceptr)plain, 4));
  CODE(cuMemcpy((CUdeviceptr)plain, memory, 4));
  CUDA_MEMCPY2D copy = {};
  CODE(cuMemcpy2D(nullptr));
  copy.WidthInBytes = 4, copy.Height = 2;
  CODE(cuMemcpy2D(&copy));
  copy.srcMemoryType = CU_MEMORYTYPE_UNIFIED, copy.srcDevice = memory, copy.srcPitch = 8, copy.srcXInBytes = 4;
  copy.dstMemoryType = CU_MEMORYTYPE_HOST, copy.dstHost = plain, copy.dstPitch = 2, copy.dstY = 1;
  CODE(cuMemcpy2D(&copy));
  copy.dstPitch = 4;
  CODE(cuMemcpy2DUnaligned(&copy));
  printf("%x %x\n", plain[1], plain[2]);
  copy.dstPitch = copy.dstY = 0;
  CODE(cuMemcpy2D(&copy));
  copy.Height = 1;
  CODE(cuMemcpy2D(&copy));
}

void arrays() {
  newContext();
  CUarray array;
  CUDA_ARRAY_DESCRIPTOR shape = {4, 2, CU_AD_FORMAT_UNSIGNED_INT8, 3};
  CODE(cuArrayCreate(&array, &shape));
  shape = {0, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1};
  CODE(cuArrayCreate(&array, &shape));
  shape = {4, 2, (CUarray_format)7, 1};
  CODE(cuArrayCreate(&array, &shape));
  shape = {4, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1};
  CODE(cuArrayCreate(&array, &shape));
  CUDA_ARRAY3D_DESCRIPTOR read;
  cuArray3DGetDescriptor(&read, array);
  printf("%zu %zu %zu %d %u %u\n", read.Width, read.Height, read.Depth, read.Format, read.NumChannels, read.Flags);
  unsigned char texels[] = {0, 51, 102, 255};
  CODE(cuMemcpyHtoA(array, 1, texels, 4));
  CODE(cuMemcpyHtoA(array, 0, texels, 4));
  CODE(cuMemcpyAtoH(plain, array, 1, 1));
  VALUE(plain[0]);
  CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY};
  resource.res.array.hArray = array;
  CUDA_TEXTURE_DESC sampler = {{CU_TR_ADDRESS_MODE_CLAMP}};
  CUtexObject scaled, whole;
  CODE(cuTexObjectCreate(&scaled, &resource, &sampler, nullptr));
  sampler.flags = CU_TRSF_READ_AS_INTEGER;
  CODE(cuTexObjectCreate(&whole, &resource, &sampler, nullptr));
  memory = cleared();
  launch(kernelOf(load(R"(extern "C" __global__ void k(int *out, cudaTextureObject_t scaled, cudaTextureObject_t whole) {
    out[0] = rintf(100 * tex1D<float>(scaled, 1.5f)), out[1] = tex1D<unsigned char>(whole, 9); })"), "k"), 1, memory, scaled, whole);
  printf("%d %d\n", word(memory), word(memory, 1));
  sampler = {};
  cuTexObjectGetTextureDesc(&sampler, whole);
  printf("%d %u\n", sampler.addressMode[0], sampler.flags);
  CODE(cuTexObjectDestroy(whole));
  CODE(cuTexObjectDestroy(0));
  CODE(cuArrayDestroy(array));
  CODE(cuArrayDestroy(nullptr));
}

void streams() {
  newContext();
  CUstream stream, other;
  CUevent event, untimed;
  float time;
  CODE(cuStreamCreate(&stream, 4));
  CODE(cuStreamDestroy(nullptr));
  CODE(cuStreamDestroy(CU_STREAM_PER_THREAD));
  CODE(cuEventCreate(&event, CU_EVENT_INTERPROCESS));
  CODE(cuEventRecord(nullptr, nullptr));
  CODE(cuEventDestroy(nullptr));
  cuEventCreate(&event, 0), cuEventCreate(&untimed, CU_EVENT_DISABLE_TIMING);
  CODE(cuEventElapsedTime(&time, event, event));
  cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING), cuStreamCreate(&other, CU_STREAM_NON_BLOCKING);
  memory = cleared();
  CODE(cuStreamWaitValue32(stream, memory + 2, 0, 0));
  CODE(cuStreamWriteValue64(stream, memory + 4, 0, 0));
  CODE(cuStreamWriteValue32(stream, 0, 0, 0));
  CODE(cuStreamWaitValue32(stream, memory, 3, CU_STREAM_WAIT_VALUE_GEQ));
  CODE(cuStreamWriteValue32(stream, memory + 4, 8, 0));
  cuEventRecord(event, stream), cuEventRecord(untimed, stream);
  CODE(cuEventQuery(event));
  CODE(cuStreamQuery(stream));
  CODE(cuEventElapsedTime(&time, event, event));
  CODE(cuStreamWriteValue32(other, memory, 4, 0));
  CODE(cuStreamSynchronize(stream));
  VALUE(word(memory, 1));
  CODE(cuEventElapsedTime(&time, event, untimed));
  CODE(cuLaunchHostFunc(stream, nullptr, nullptr));
  CODE(cuStreamAddCallback(stream, [](CUstream, CUresult, void *) {}, nullptr, 1));
}

void virtualMemory() {
  newContext();
  CUmemAllocationProp kind = {CU_MEM_ALLOCATION_TYPE_PINNED};
  kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  CUmemGenericAllocationHandle handle, found;
  CUmemAccessDesc access = {kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  unsigned long long granted = 9;
  cuMemGetAllocationGranularity(&bytes, &kind, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
  CODE(cuMemCreate(&handle, 100, &kind, 0));
  CODE(cuMemCreate(&handle, bytes, &kind, 0));
  CODE(cuMemAddressReserve(&memory, 100, 0, 0, 0));
  CODE(cuMemAddressReserve(&memory, 2 * bytes, 0, 0, 0));
  CODE(cuMemSetAccess(memory, bytes, &access, 1));
  CODE(cuMemMap(memory, 2 * bytes, 0, handle, 0));
  CODE(cuMemMap(memory, bytes, 0, handle, 0));
  CODE(cuMemMap(memory, bytes, 0, handle, 0));
  CODE(cuMemMap(memory + bytes, bytes, 0, handle, 0));
  cuMemGetAccess(&granted, &kind.location, memory);
  VALUE(granted);
  CODE(cuMemSetAccess(memory, 2 * bytes, &access, 1));
  CODE(cuMemRetainAllocationHandle(&found, (void *)(memory + 8)));
  VALUE(found == handle);
  CODE(cuMemRelease(found));
  CODE(cuMemRelease(handle));
  cuMemsetD32(memory, 6, 1);
  VALUE(word(memory + bytes));
  CODE(cuMemFree(memory));
  CODE(cuMemAddressFree(memory, 2 * bytes));
  CODE(cuMemUnmap(memory, 2 * bytes));
  CODE(cuMemAddressFree(memory, bytes));
  CODE(cuMemAddressFree(memory, 2 * bytes));
}

int main() {
  SCENARIO(allocations);
  SCENARIO(pointers);
  SCENARIO(copies);
  SCENARIO(arrays);
  SCENARIO(streams);
  SCENARIO(virtualMemory);
}
