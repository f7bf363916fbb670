// Faults in the last blocks of a launch, when each line has long been on its quick check and the host is waiting.
// RUN: gpucc -arch=sm_89 --check -o %t %s
// RUN: %t right 2>&1 | count 0
// RUN: not env GPUCC_THREADS=1 %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <cuda_runtime.h>

constexpr int Threads = 32, Blocks = 200, Count = Threads * Blocks, Last = Count - 1;

__device__ int position() { return blockIdx.x * Threads + threadIdx.x; }
__device__ bool strays(bool right) { return !right && position() == Last; }

__global__ void inPlace(bool right, const int *in, int *out) {
  int value = in[position()];
  // CHECK: quick.cu:[[#@LINE+2]]: error: race: write {{.*}} in kernel inPlace, block [199,0,0], thread [31,0,0]
  // CHECK-NEXT: quick.cu:[[#@LINE-2]]: note: conflicts with this read in kernel inPlace, block [198,0,0], thread [31,0,0]
  if (strays(right)) out[Last - Threads] = value;
}

__global__ void throughTable(bool right, const int *in, int **table) {
  int value = in[position()];
  // CHECK: quick.cu:[[#@LINE+1]]: error: race: write {{.*}} in kernel throughTable
  if (strays(right)) table[0][Last - 1] = value;
}

// CHECK: quick.cu:[[#@LINE+1]]: error: race: write {{.*}} in kernel throughCall
__device__ __noinline__ void put(int *to, int value) { *to = value; }
__global__ void throughCall(bool right, const int *in, int *out) {
  int value = in[position()];
  if (strays(right)) put(out + Last - 1, value);
}

__global__ void fromAfar(bool right, const int *in, int *far, long distance) {
  int value = in[position()];
  // CHECK: quick.cu:[[#@LINE+1]]: error: race: write {{.*}} in kernel fromAfar
  if (strays(right)) far[distance + Last - 1] = value;
}

__global__ void readOnly(bool right, const int *in, int *out) {
  // CHECK: quick.cu:[[#@LINE+1]]: error: race: __ldg
  int value = __ldg(in + position());
  if (strays(right)) out[Last] = value;
}

__global__ void reads(bool right, const int *in, const int *partlySet, int *out) {
  int i = position(), stray = strays(right);
  // CHECK: quick.cu:[[#@LINE+1]]: error: out-of-bounds: read of 16 bytes at offset 25600
  int4 wide = reinterpret_cast<const int4 *>(in)[i / 4 + stray];
  reinterpret_cast<int4 *>(out)[i] = wide;
  // CHECK: quick.cu:[[#@LINE+1]]: error: misaligned: read of 4 bytes
  out[4 * i] = *reinterpret_cast<const int *>(reinterpret_cast<const char *>(in + i) - stray);
  // CHECK: quick.cu:[[#@LINE+1]]: error: uninitialized: read of 4 bytes at offset 25596
  out[4 * i] = partlySet[i / 2 + stray * Count / 2];
}

__global__ void bytes(bool right, char *out) {
  // CHECK: quick.cu:[[#@LINE+1]]: error: race: write of offset 6398
  out[position() - strays(right)] = position();
}

__global__ void secondWord(bool right, double *out) {
  if (!right && position() == Last - 1) reinterpret_cast<int *>(out + Last)[1] = 7;
  // CHECK: quick.cu:[[#@LINE+1]]: error: race: write of offset 51196
  out[position()] = 1;
}

__global__ void counts(bool right, int *out) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, 1);
  if (right || blockIdx.x != Blocks - 1) __syncthreads();
  // CHECK: quick.cu:[[#@LINE+1]]: error: race: read of shared variable 'total'
  if (threadIdx.x == Threads - 1) out[blockIdx.x] = total;
}

__global__ void reader(const int *in, int *out) { out[position()] = in[position()]; }
// CHECK: quick.cu:[[#@LINE+1]]: error: race: write {{.*}} in kernel writer
__global__ void writer(int *out) { out[Last] = 1; }

template <typename... Parameters, typename... Arguments> void run(void (*kernel)(Parameters...), Arguments... arguments) {
  kernel<<<Blocks, Threads>>>(arguments...);
  cudaDeviceSynchronize();
}

int main(int argc, char **) {
  bool right = argc > 1;
  int *data, *partlySet, *out, **table;
  cudaMalloc(&data, Count * sizeof(int));
  cudaMalloc(&partlySet, Count * sizeof(int));
  cudaMalloc(&out, Count * sizeof(int4));
  cudaMalloc(&table, sizeof data);
  cudaMemset(data, 0, Count * sizeof(int));
  cudaMemset(partlySet, 0, Last * sizeof(int));
  cudaMemcpy(table, &data, sizeof data, cudaMemcpyHostToDevice);

  run(inPlace, right, data, data);
  run(throughTable, right, data, table);
  run(throughCall, right, data, data);
  constexpr long Distance = 1L << 44;
  run(fromAfar, right, data, reinterpret_cast<int *>(reinterpret_cast<long>(data) - 4 * Distance), Distance);
  run(readOnly, right, data, data);
  run(reads, right, data, partlySet, out);
  run(bytes, right, reinterpret_cast<char *>(out));
  run(secondWord, right, reinterpret_cast<double *>(out));
  run(counts, right, out);

  // The host waits for one stream while another has work.
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  reader<<<Blocks, Threads, 0, first>>>(data, out);
  writer<<<1, 1, 0, right ? first : second>>>(data);
  cudaStreamSynchronize(first);
  cudaDeviceSynchronize();

  cudaFree(data);
  cudaFree(partlySet);
  cudaFree(out);
  cudaFree(table);
}
