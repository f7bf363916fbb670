// Atomic operations, fences, locks and barriers in loops, used rightly and then wrongly.
// RUN: gpucc -arch=sm_89 --check -o %t %s
// RUN: %t right 2>&1 | count 0
// RUN: env GPUCC_SHUFFLE=5 %t right 2>&1 | count 0
// RUN: not %t 2>&1 | FileCheck %s --implicit-check-not=error:
__device__ int total, locks[2], cells[256], copies[256], levels[64];
__device__ unsigned tickets;
__device__ volatile int ready;
__device__ float4 corner;

__global__ void lastReads(bool right) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  cells[atomicAdd(&count, 1)] = 1;
  if (right) __syncthreads();
  // CHECK: flags.cu:[[#@LINE+2]]: error: race: read of shared variable 'count'
  // CHECK-NEXT: conflicts with this atomic write
  if (threadIdx.x == blockDim.x - 1) total = count;
}

__global__ void lateFence(bool right) {
  if (blockIdx.x == 0) {
    cells[threadIdx.x] = 2;
    __syncthreads();
    if (threadIdx.x != 0) return;
    if (right) __threadfence();
    ready = 1;
    __threadfence();
    return;
  }
  while (ready == 0) {}
  __threadfence();
  // CHECK: flags.cu:[[#@LINE+1]]: error: race: read {{.*}} in kernel lateFence
  copies[threadIdx.x] = cells[threadIdx.x];
}

__global__ void lastBlock(bool right) {
  __shared__ bool isLast;
  cells[blockIdx.x * 64 + threadIdx.x] = 3;
  __threadfence();
  if (right) __syncthreads();
  if (threadIdx.x == 0) isLast = atomicAdd(&tickets, 1) == gridDim.x - 1;
  __syncthreads();
  if (!isLast) return;
  // CHECK: flags.cu:[[#@LINE+1]]: error: race: read {{.*}} in kernel lastBlock
  for (int block = 0; block < gridDim.x; block++) copies[threadIdx.x] += cells[block * 64 + threadIdx.x];
  if (threadIdx.x == 1) tickets = 0;
}

__global__ void scope(bool right) {
  atomicAdd_block(&cells[blockIdx.x], 1);
  // CHECK: flags.cu:[[#@LINE+2]]: error: race: block-scoped atomic write of offset 0 of variable 'total'
  // CHECK-NEXT: the scope does not include both blocks
  atomicAdd_block(right ? &copies[blockIdx.x] : &total, 1);
}

__device__ void acquire(int *lock) {
  while (atomicCAS(lock, 0, 1) != 0) {}
  __threadfence();
}
__device__ void release(int *lock) {
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void twoLocks(bool right) {
  int *lock = &locks[right ? 0 : blockIdx.x % 2];
  acquire(lock);
  // CHECK: flags.cu:[[#@LINE+1]]: error: race: {{.*}} in kernel twoLocks
  total++;
  release(lock);
}

__global__ void sharedLock(bool right) {
  __shared__ int lock;
  if (threadIdx.x == 0) lock = 0;
  __syncthreads();
  acquire(&lock);
  // CHECK: flags.cu:[[#@LINE+1]]: error: race: {{.*}} in kernel sharedLock
  cells[right ? blockIdx.x : 0]++;
  release(&lock);
}

__global__ void ticketLock() {
  __shared__ int next, sum;
  __shared__ volatile int serving;
  if (threadIdx.x == 0) next = serving = sum = 0;
  __syncthreads();
  int mine = atomicAdd(&next, 1), spins = 0;
  while (serving != mine && ++spins < 1000000) {}
  __threadfence_block();
  sum += mine;
  __threadfence_block();
  serving = serving + 1;
}

__global__ void sameValues(int value) {
  __shared__ int limit;
  limit = value;
  copies[blockIdx.x * 64 + threadIdx.x] = limit;
  corner = make_float4(value, 0, 0, 1);
  if (threadIdx.x == 0) total = value;
  __syncthreads();
  cells[blockIdx.x * 64 + threadIdx.x] = total;
  if (levels[threadIdx.x] != value && levels[threadIdx.x / 2] == 0) levels[threadIdx.x / 2] = value;
}

__global__ void readOnly(bool right) {
  // CHECK: flags.cu:[[#@LINE+1]]: error: race: __ldg of offset 0 of variable 'cells'
  cells[threadIdx.x] = __ldg(&cells[threadIdx.x + 128 * right]) + 1;
  __syncthreads();
  // CHECK: flags.cu:[[#@LINE+2]]: error: race: __ldg of offset 4 of variable 'cells'
  // CHECK-NEXT: flags.cu:[[#@LINE-3]]: note: conflicts with this write
  copies[threadIdx.x] = __ldg(&cells[(threadIdx.x ^ 1) + 128 * right]);
}

__global__ void unevenStride(int count) {
  // CHECK: flags.cu:[[#@LINE+4]]: error: barrier: only part of the block reaches this barrier
  // CHECK-NEXT: flags.cu:[[#@LINE+1]]: note: thread [36,0,0] has already left this loop
  for (int i = threadIdx.x; i < count; i += blockDim.x) {
    cells[i] = i;
    __syncthreads();
  }
}

__global__ void leavesEarly(bool right) {
  for (int round = 0; round < 4; round++) {
    cells[threadIdx.x] = round;
    if (round == (right ? 2 : threadIdx.x / 32 + 1)) break;
    // CHECK: flags.cu:[[#@LINE+1]]: error: barrier: only part of the block reaches this barrier
    __syncthreads();
  }
  copies[threadIdx.x] = 0;
  for (int half = 32; half > 0; half /= 2) {
    if (threadIdx.x >= half) return;
    cells[threadIdx.x] = half;
    if (right) __syncthreads();
  }
  copies[0] = 1;
}

int main(int argc, char **) {
  bool right = argc > 1;
  lastReads<<<1, 64>>>(right);
  lateFence<<<2, 64>>>(right);
  lastBlock<<<4, 64>>>(right);
  scope<<<2, 8>>>(right);
  twoLocks<<<4, 8>>>(right);
  sharedLock<<<2, 8>>>(right);
  ticketLock<<<2, 64>>>();
  sameValues<<<4, 64>>>(7);
  readOnly<<<1, 64>>>(right);
  unevenStride<<<1, 64>>>(right ? 128 : 100);
  leavesEarly<<<1, 64>>>(right);
  cudaDeviceSynchronize();
}
