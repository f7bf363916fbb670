// Registered, managed and pooled memory, arrays, and copies of every shape.
#include "show.h"

__device__ int global[4];
__managed__ int shared = 3;
__global__ void add(int *value, int amount) { *value += amount; }

void directions() {
  int *dev = zeros(64), *other = zeros(64), *pinned, *managed, host[64] = {};
  cudaMallocHost(&pinned, 256);
  cudaMallocManaged(&managed, 256);
  SHOW(cudaMemcpy(dev, other, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(dev, other, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(dev, other, 4, cudaMemcpyHostToHost));
  SHOW(cudaMemcpy(host, other, 4, cudaMemcpyHostToHost));
  SHOW(cudaMemcpy(pinned, host, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(pinned, dev, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(dev, pinned, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(dev, pinned, 4, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy(managed, host, 4, cudaMemcpyHostToHost));
  SHOW(cudaMemcpy(managed, host, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(host, managed, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(host, host + 8, 4, cudaMemcpyDefault));
  SHOW(cudaMemcpy(zeros(1024), pinned, 1024, cudaMemcpyHostToDevice));
  SHOW(cudaMemset(pinned, 1, 256));
  SHOW(cudaMemset(managed, 1, 257));
  SHOW(cudaMemcpy(dev, host, 0, cudaMemcpyKind(7)));
  SHOW(cudaMemcpyPeer(dev, 0, other, 0, 4));
  SHOW(cudaMemcpyPeer(dev, 0, other, 99, 4));
  SHOW(cudaMemcpy2D(dev, 4, host, 16, 8, 1, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(dev, 64, host, 16, 8, 5, cudaMemcpyHostToDevice));
  SHOW(cudaMemset2D(dev, 4, 0, 8, 1));
  SHOW(cudaMemcpyToSymbol(global, host, 0, 64));
  SHOW(cudaFreeHost(managed));
  cudaFree(other);
  SHOW(cudaMemcpy(host, other, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaMemset(other, 0, 4));
}

void pageableSourceIsReadAtOnce() {
  int *dev = zeros(), value = 7;
  cudaStream_t stream = newStream();
  cudaLaunchHostFunc(stream, waitForGate, nullptr);
  SHOW(cudaMemcpyAsync(dev, &value, sizeof value, cudaMemcpyHostToDevice, stream));
  SHOW(cudaStreamQuery(stream));
  value = 8;
  gateOpen = true;
  VALUE(valueAt(dev));
}

void registered() {
  int *heap = (int *)aligned_alloc(4096, 8192), *dev, *pinned;
  unsigned flags;
  *heap = 1;
  SHOW(cudaHostGetDevicePointer(&dev, heap, 0));
  SHOW(cudaHostUnregister(heap));
  SHOW(cudaHostRegister(heap, 0, 0));
  SHOW(cudaHostRegister(heap, 4096, 0x100));
  SHOW(cudaHostRegister(heap, 4096, cudaHostRegisterMapped));
  SHOW(cudaHostRegister(heap + 4, 4096, 0));
  SHOW(cudaHostGetDevicePointer(&dev, heap, 0));
  add<<<1, 1>>>(dev, 4);
  cudaDeviceSynchronize();
  VALUE(*heap);
  SHOW(cudaFreeHost(heap));
  SHOW(cudaHostUnregister(heap + 1));
  SHOW(cudaHostUnregister(heap));
  SHOW(cudaHostAlloc(&pinned, 64, 0x100));
  SHOW(cudaHostAlloc(&pinned, 64, cudaHostAllocPortable));
  SHOW(cudaHostGetFlags(&flags, pinned));
  VALUE(flags);
  SHOW(cudaHostRegister(pinned, 64, 0));
  SHOW(cudaHostUnregister(pinned));
  SHOW(cudaHostGetFlags(&flags, zeros()));
}

void advice() {
  char *managed;
  int value, by[2];
  const size_t part = 2 << 20;
  const cudaMemLocation gpu{cudaMemLocationTypeDevice, 0}, cpu{cudaMemLocationTypeHost, 0}, absent{cudaMemLocationTypeDevice, 99};
  auto attribute = [&](cudaMemRangeAttribute which, size_t bytes) {
    cudaMemRangeGetAttribute(&value, sizeof value, which, managed, bytes);
    return value;
  };
  cudaMallocManaged(&managed, 2 * part);
  SHOW(cudaMemAdvise(managed, part, cudaMemAdviseSetReadMostly, gpu));
  VALUE(attribute(cudaMemRangeAttributeReadMostly, part));
  VALUE(attribute(cudaMemRangeAttributeReadMostly, 2 * part));
  VALUE(attribute(cudaMemRangeAttributePreferredLocation, part));
  SHOW(cudaMemAdvise(managed, part, cudaMemAdviseSetPreferredLocation, cpu));
  VALUE(attribute(cudaMemRangeAttributePreferredLocation, part));
  VALUE(attribute(cudaMemRangeAttributePreferredLocationType, part));
  SHOW(cudaMemPrefetchAsync(managed, part, gpu, 0));
  cudaDeviceSynchronize();
  VALUE(attribute(cudaMemRangeAttributeLastPrefetchLocation, part));
  SHOW(cudaMemAdvise(managed, part, cudaMemAdviseSetAccessedBy, gpu));
  SHOW(cudaMemRangeGetAttribute(by, sizeof by, cudaMemRangeAttributeAccessedBy, managed, part));
  printf("accessed by %d %d\n", by[0], by[1]);
  SHOW(cudaMemPrefetchAsync(managed, part, absent, 0));
  SHOW(cudaMemPrefetchAsync(managed, 0, gpu, 0));
  SHOW(cudaMemPrefetchAsync(zeros(), 4, gpu, 0));
  SHOW(cudaStreamAttachMemAsync(newStream(), managed));
  SHOW(cudaStreamAttachMemAsync(0, managed));
  SHOW(cudaStreamAttachMemAsync(newStream(), zeros()));
  add<<<1, 1>>>(&shared, 1);
  cudaDeviceSynchronize();
  VALUE(shared);
}

void pools() {
  cudaMemPool_t pool, current;
  cudaMemPoolProps properties{};
  int *first, *second;
  unsigned long long keep = ~0ull, zero = 0, value;
  auto attribute = [&](cudaMemPoolAttr which) {
    cudaMemPoolGetAttribute(pool, which, &value);
    return value;
  };
  SHOW(cudaMemPoolCreate(&pool, &properties));
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, 0};
  SHOW(cudaMemPoolCreate(&pool, &properties));
  SHOW(cudaDeviceSetMemPool(0, pool));
  SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep));
  cudaStream_t stream = newStream();
  cudaLaunchHostFunc(stream, waitForGate, nullptr);
  SHOW(cudaMallocAsync(&first, 1 << 20, stream));
  SHOW(cudaFreeAsync(first, stream));
  SHOW(cudaMallocAsync(&second, 1 << 20, stream));
  gateOpen = true;
  VALUE(first == second);
  SHOW(cudaFreeAsync(second + 1, stream));
  SHOW(cudaFree(second));
  cudaDeviceSynchronize();
  VALUE(attribute(cudaMemPoolAttrReservedMemCurrent) >= 1 << 20);
  SHOW(cudaMemPoolTrimTo(pool, 0));
  VALUE(attribute(cudaMemPoolAttrReservedMemCurrent));
  SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &keep));
  SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &zero));
  SHOW(cudaMallocAsync(&first, 0, stream));
  SHOW(cudaMallocAsync(&first, size_t(1) << 50, stream));
  SHOW(cudaFreeAsync(nullptr, stream));
  SHOW(cudaFreeAsync(zeros(), stream));
  SHOW(cudaMemPoolDestroy(pool));
  cudaDeviceGetDefaultMemPool(&pool, 0);
  cudaDeviceGetMemPool(&current, 0);
  VALUE(current == pool);
}

void arrays() {
  const auto toDevice = cudaMemcpyHostToDevice, toHost = cudaMemcpyDeviceToHost;
  cudaChannelFormatDesc ints = cudaCreateChannelDesc<int>(), triples = cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindSigned);
  cudaArray_t flat, twin, volume, level;
  cudaMipmappedArray_t pyramid;
  cudaExtent extent;
  int in[60], out[60] = {};
  for (int i = 0; i < 60; i++) in[i] = i;
  SHOW(cudaMallocArray(&flat, &triples, 4, 4));
  SHOW(cudaMallocArray(&flat, &ints, 1 << 20, 4));
  SHOW(cudaMalloc3DArray(&flat, &ints, {4, 0, 4}));
  SHOW(cudaMalloc3DArray(&flat, &ints, {4, 4, 5}, cudaArrayCubemap));
  SHOW(cudaMallocArray(&flat, &ints, 5, 4));
  SHOW(cudaMallocArray(&twin, &ints, 5, 4));
  SHOW(cudaMemcpy2DToArray(flat, 0, 0, in, 20, 20, 4, toDevice));
  SHOW(cudaMemcpy2DToArray(flat, 4, 0, in, 20, 20, 4, toDevice));
  SHOW(cudaMemcpy2DToArray(flat, 0, 0, in, 8, 20, 4, toDevice));
  SHOW(cudaMemcpy2DToArray(flat, 0, 0, in, 20, 20, 4, toHost));
  SHOW(cudaMemcpy2DArrayToArray(twin, 0, 0, flat, 0, 0, 20, 4));
  SHOW(cudaMemcpyToArray(twin, 12, 0, in + 40, 36, toDevice));
  SHOW(cudaMemcpy2DFromArray(out, 20, twin, 0, 0, 20, 4, toHost));
  for (int i = 0; i < 20; i++) printf("%d%c", out[i], i == 19 ? '\n' : ' ');

  cudaPitchedPtr pitched;
  SHOW(cudaMalloc3DArray(&volume, &ints, {5, 4, 3}));
  SHOW(cudaMalloc3D(&pitched, {20, 4, 3}));
  SHOW(cudaMemset3D(pitched, 0, {20, 4, 3}));
  cudaMemcpy3DParms copy{nullptr, {}, {in, 20, 5, 4}, volume, {}, {}, {5, 4, 3}, toDevice};
  SHOW(cudaMemcpy3D(&copy));
  copy = {volume, {1, 1, 1}, {}, nullptr, {4, 0, 1}, pitched, {2, 2, 2}, cudaMemcpyDeviceToDevice};
  SHOW(cudaMemcpy3DAsync(&copy));
  copy = {nullptr, {}, pitched, nullptr, {}, {out, 20, 5, 4}, {20, 4, 3}, toHost};
  SHOW(cudaMemcpy3D(&copy));
  for (int i = 0; i < 60; i++) printf("%d%c", out[i], i % 20 == 19 ? '\n' : ' ');
  copy.srcArray = volume;
  SHOW(cudaMemcpy3D(&copy));

  SHOW(cudaMallocMipmappedArray(&pyramid, &ints, {20, 6, 0}, 99));
  SHOW(cudaGetMipmappedArrayLevel(&level, pyramid, 5));
  SHOW(cudaGetMipmappedArrayLevel(&level, pyramid, 3));
  cudaArrayGetInfo(nullptr, &extent, nullptr, level);
  printf("level 3 is %zu x %zu x %zu\n", extent.width, extent.height, extent.depth);
  SHOW(cudaFreeArray(level));
  SHOW(cudaFreeMipmappedArray(pyramid));
  SHOW(cudaFreeArray(flat));
  SHOW(cudaFreeArray(nullptr));
}

void batches() {
  int *dev = zeros(2), values[] = {5, 6};
  void *to[] = {dev, dev + 1};
  const void *from[] = {values + 1, values};
  size_t sizes[] = {4, 4}, first = 0;
  cudaMemcpyAttributes order{cudaMemcpySrcAccessOrderDuringApiCall};
  SHOW(cudaMemcpyBatchAsync(to, from, sizes, 2, &order, &first, 1, 0));
  SHOW(cudaMemcpyBatchAsync(to, from, sizes, 2, &order, &first, 1, newStream()));
  VALUE(valueAt(dev) * 10 + valueAt(dev + 1));
}

int main() {
  SCENARIO(directions);
  SCENARIO(pageableSourceIsReadAtOnce);
  SCENARIO(registered);
  SCENARIO(advice);
  SCENARIO(pools);
  SCENARIO(arrays);
  SCENARIO(batches);
}
