// Undefined values: reported where they matter, and not where they are dropped.
// RUN: gpucc -arch=sm_89 --check -o %t %s
// RUN: %t right 2>&1 | count 0
// RUN: not %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: gpucc -arch=sm_89 --check -G -o %t %s
// RUN: not %t 2>&1 | FileCheck %s --check-prefix=DEBUG
// DEBUG: error: uninitialized: use of local variable 'best'
#include <cooperative_groups.h>
#include <cstdio>
#include <vector>

__device__ int ints[64];
__device__ float floats[64];

__device__ void find(int key, int *where) {
  if (key % 2) *where = key;
}
__device__ void addTo(float *sums, int count) {
  for (int i = 0; i < count; i++)
    // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: use of local variable 'sums'
    sums[i] += i;
}

__global__ void locals(bool right, int three) {
  int t = threadIdx.x, best, where;
  if (right || t > 0) best = t;
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: use of local variable 'best'
  ints[t] = best;
  find(t | right, &where);
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: use of local variable 'where'
  if (where > 3) ints[t] = 0;
  float sums[4];
  for (int i = 0; i < (right ? three : 2); i++) sums[i] = 0;
  addTo(sums, three);
  floats[t + 4] = sums[three - 1];
  float3 point;
  point.x = point.y = t;
  if (right) point.z = 0;
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: use of local variable 'point'
  float length = point.x * point.y + point.z;
  floats[t] = length;
  printf("%.0d%.0s", 0, "nothing");
  int unprinted;
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: use of local variable 'unprinted'
  if (!right) printf("%d\n", unprinted);
}

__global__ void chosen(bool right, int one) {
  int first[2], second[2], *either = one ? first : second;
  either[0] = either[right] = 1;
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: use of local variable 'first'
  ints[0] = either[one];
}

__global__ void throughLibrary(bool right) {
  __shared__ int values[32];
  if (right || threadIdx.x != 9) values[threadIdx.x] = 1;
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: read of 4 bytes at shared variable 'values'
  int mine = values[threadIdx.x];
  ints[threadIdx.x] = cooperative_groups::coalesced_threads().shfl(mine, 9);
}

__global__ void dropped(bool right, const float *half) {
  __shared__ float tile[64], doubled[64];
  int t = threadIdx.x, leader;
  if (t < 40) tile[t] = t;
  __syncthreads();
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: read of 4 bytes at shared variable 'tile'
  doubled[t] = 2 * tile[63 - t];
  __syncthreads();
  float value = sinf(doubled[63 - t]);
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: note: the value is used here
  if (t < 40 || !right) floats[t] = value;
  float ahead = half[t];
  floats[t] = t < 32 && ahead > 0 ? ahead : 0;
  if (t % 32 == 0) leader = t;
  ints[t] = __shfl_sync(~0u, leader, 0);
}

struct Padded { char tag; double value; int spare; };
struct Bits { unsigned low : 3, high : 9; int sign : 2; };
__device__ Padded make(int t) {
  Padded made;
  made.tag = t;
  made.value = t;
  return made;
}

__global__ void records(Padded *padded, Bits *bits, unsigned *packed) {
  __shared__ Bits staged[32];
  int t = threadIdx.x;
  padded[t] = make(t);
  Padded copy = padded[t];
  padded[t + 32] = copy;
  Bits own;
  own.low = 0;
  own.high = t;
  staged[t].sign = 0;
  staged[t].high = own.high + own.low;
  bits[t].low = 0;
  bits[t].high = staged[t].high;
  for (int shift = 0; shift < 32; shift += 4)
    packed[t] = (packed[t] & ~(15u << shift)) | (t & 15) << shift;
}

__global__ void bytes(bool right, char *text) {
  if (right || threadIdx.x != 6) text[threadIdx.x] = 1;
  __syncthreads();
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: read of 1 byte at offset 6 of a device allocation
  ints[threadIdx.x] = text[threadIdx.x];
}

__global__ void whole(const float4 *from, float4 *to) {
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: read of 16 bytes
  float4 value = from[0];
  to[0] = value;
}

__global__ void managed(int *data) {
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: read of 4 bytes at offset 28 of a managed allocation
  data[threadIdx.x] += 1;
}

__global__ void shuffle(bool right) {
  int t = threadIdx.x, sum = t;
  unsigned mask = __ballot_sync(~0u, t < 20);
  if (t >= 20) return;
  for (int distance = 16; distance > 0; distance /= 2) {
    // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: warp-mask: a shuffle reads a lane that is outside its mask
    int other = __shfl_down_sync(mask, sum, distance);
    if (t + distance < 20 || !right) sum += other;
  }
  if (t == 0) ints[0] = sum;
}

__global__ void divide(bool right) {
  int t = threadIdx.x;
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: division-by-zero: integer division by zero in kernel divide, block [0,0,0], thread [0,0,0]
  int share = 100 / t;
  ints[t] = right && t == 0 ? 0 : share;
}

__global__ void fill(int *data) { data[threadIdx.x] = 1; }

template <class T> T *allocate(int count) {
  T *data;
  cudaMalloc(&data, count * sizeof(T));
  return data;
}

volatile int hostSink;

int main(int argc, char **) {
  bool right = argc > 1;
  locals<<<1, 4>>>(right, 3);
  chosen<<<1, 1>>>(right, 1);
  throughLibrary<<<1, 32>>>(right);
  float *half = allocate<float>(64);
  cudaMemset(half, 0, 32 * sizeof(float));
  dropped<<<1, 64>>>(right, half);
  whole<<<1, 1>>>((float4 *)half + 8 * !right, (float4 *)half + 1);
  bytes<<<1, 8>>>(right, allocate<char>(8));
  shuffle<<<1, 32>>>(right);
  divide<<<1, 4>>>(right);

  Padded *padded = allocate<Padded>(64), copies[64];
  Bits *bits;
  cudaMallocManaged(&bits, 33 * sizeof(Bits));
  bits[32].high = 1;
  records<<<1, 32>>>(padded, bits, allocate<unsigned>(32));
  cudaMemcpy(copies, padded, sizeof copies, cudaMemcpyDeviceToHost);
  for (Padded each : copies) hostSink = each.tag + each.value + bits[1].high;

  // The C library's writes are not seen, and still count.
  int *data;
  cudaMallocManaged(&data, 9 * sizeof(int));
  for (int i = 0; i < 7 + right; i++) sscanf("0", "%d", &data[i]);
  managed<<<1, 8>>>(data);
  cudaDeviceSynchronize();
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: read of 4 bytes at offset 32 of a managed allocation of 36 bytes, which nothing has set, by host code
  hostSink = data[8 - right];

  int *results = allocate<int>(40), onStack[40];
  std::vector<int> onHeap(40);
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: copy to the host of 160 bytes of a device allocation of 160 bytes, which nothing has set
  if (!right) cudaMemcpy(onStack, results, sizeof onStack, cudaMemcpyDeviceToHost);
  fill<<<1, 32>>>(results);
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: copy to the host of bytes that nothing has set
  cudaMemcpy(onStack, results, sizeof onStack, cudaMemcpyDeviceToHost);
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: error: uninitialized: copy to the host of bytes that nothing has set
  cudaMemcpy(onHeap.data(), results, sizeof onStack, cudaMemcpyDeviceToHost);
  // CHECK-DAG: undefined.cu:[[#@LINE+1]]: note: host code uses them in this read of 4 bytes
  for (int i = 0; i < (right ? 32 : 40); i++) hostSink = onStack[i] + onHeap[i];
  cudaDeviceReset();
}
