// Which kernels get vectors, and why the others do not.
// RUN: gpucc -arch=sm_89 --remarks -c -o %t.o %s 2>&1 | FileCheck %s

// CHECK-DAG: remarks.cu:[[@LINE+1]]: remark: kernel 'tiled' is vectorised: {{[0-9]+}} lanes{{.*}} for blocks of 16 x 16 x 1
__global__ void tiled(float *data) {
  __shared__ float tile[16][16];
  tile[threadIdx.y][threadIdx.x] = data[threadIdx.y * 16 + threadIdx.x];
  __syncthreads();
  data[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

// CHECK-DAG: 'anyShape' is vectorised: {{.*}} where blockDim.x is a multiple of 32; {{.*}} for any block
__global__ void anyShape(int *data) { data[threadIdx.x] = 1; }

// CHECK-DAG: 'retry' is vectorised: {{[^,]*$}}
__global__ void retry(int *product) {
  int seen = *product, assumed;
  do {
    assumed = seen;
    seen = atomicCAS(product, assumed, assumed * threadIdx.x);
  } while (seen != assumed);
}

// CHECK-DAG: 'votedPoll' is vectorised: 32 lanes
__global__ void votedPoll(volatile int *flags) {
  if (blockIdx.x + threadIdx.x / 32 == 1)
    while (__any_sync(~0u, flags[threadIdx.x] == 0)) {
    }
}

// CHECK-DAG: 'sparse' is vectorised: a scalar loop
__global__ void sparse(const int *start, const int *column, const float *value, const float *x, float *y) {
  float sum = 0;
  for (int k = start[threadIdx.x]; k < start[threadIdx.x + 1]; k++)
    sum += value[k] * x[column[k]];
  y[threadIdx.x] = sum;
}

// With one thread in a gang, threads can wait for each other without fibers.
// CHECK-DAG: 'plainLock' is vectorised: a scalar loop
__global__ void plainLock(int *held) {
  while (atomicCAS(held, 0, 1) != 0) {
  }
  atomicExch(held, 0);
}

// CHECK-DAG: 'lock' is vectorised: 32 lanes{{.*}}, with fibers for lanes that wait for each other
__global__ void lock(int *held) {
  while (atomicCAS(held, 0, 1) != 0) {
  }
  atomicExch(held, __popc(__activemask()) / 64);
}

// CHECK-DAG: 'twoSides' is vectorised: 32 lanes{{.*}}, with fibers for lanes that wait for each other
__global__ void twoSides(int *data) {
  if (data[threadIdx.x]) {
    __syncthreads();
    data[0] = 1;
  } else {
    data[1] = 2;
    __syncthreads();
  }
  __syncwarp();
}

// The other lanes do nothing that the first could wait for.
// CHECK-DAG: 'onePolls' is vectorised: 32 lanes{{[^,]*$}}
__global__ void onePolls(volatile int *flag, int *data) {
  if (threadIdx.x == 0)
    while (*flag == 0) {
    }
  __syncthreads();
  data[threadIdx.x] = 1;
}

// Nor do lanes that have only to exit.
// CHECK-DAG: 'guarded' is vectorised: 32 lanes{{[^,]*$}}
__global__ void guarded(int *data, int n) {
  if (threadIdx.x >= n) return;
  int sum = data[threadIdx.x];
  for (int bit = 16; bit > 0; bit /= 2) sum += __shfl_xor_sync(~0u, sum, bit);
  __syncthreads();
  data[threadIdx.x] = sum;
}

__device__ int descend(int depth) {
  __syncthreads();
  return depth ? descend(depth - 1) * descend(depth / 2) : 2;
}
// CHECK-DAG: 'recursive' runs on fibers: threads wait, print or exit in a function that is recursive
__global__ void recursive(int *data) { *data = descend(*data); }

void launch(int *data, float *real, int threads) {
  tiled<<<1, dim3(16, 16)>>>(real);
  anyShape<<<1, threads>>>(data);
  retry<<<1, 64>>>(data);
  votedPoll<<<1, 64>>>(data);
  sparse<<<1, 64>>>(data, data, real, real, real);
  plainLock<<<1, 64>>>(data);
  lock<<<1, 64>>>(data);
  twoSides<<<1, 64>>>(data);
  onePolls<<<1, 64>>>(data, data);
  guarded<<<1, 64>>>(data, threads);
  recursive<<<1, 64>>>(data);
}
