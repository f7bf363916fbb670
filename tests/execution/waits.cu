// Ways to wait that end on a GPU. Each kernel adds up what its threads did.
// RUN: %{both-modes}
// RUN: env GPUCC_THREADS=1 %t.vector | FileCheck %s
// RUN: env GPUCC_SHUFFLE=3 %t.vector | FileCheck %s
#include <cstdio>

#define RANK (blockIdx.x * blockDim.x + threadIdx.x)
#define THREADS (gridDim.x * blockDim.x)

__device__ int peek(const int *p) { return *(const volatile int *)p; }
__device__ void poke(int *p, int value) { *(volatile int *)p = value; }

// Each thread waits for the next, so the order of lanes and blocks is the worst one.
__global__ void chainBackwards(int *m, int *sum) {
  if (RANK != THREADS - 1)
    while (atomicAdd(&m[RANK + 1], 0) == 0) {}
  atomicExch(&m[RANK], 1);
  atomicAdd(sum, 1);
}

// The warp must be whole again, with its variables, after its lanes took turns.
__global__ void lockThenShuffle(int *m, int *sum) {
  int own[4];
  for (int i = 0; i < 4; i++) own[(i + RANK) % 4] = i;
  while (atomicCAS(m, 0, 1) != 0) {}
  __threadfence();
  poke(m + 1, peek(m + 1) + 1);
  __threadfence();
  atomicExch(m, 0);
  int total = own[(RANK + 1) % 4];
  for (int bit = 16; bit > 0; bit /= 2) total += __shfl_xor_sync(~0u, total, bit);
  __syncthreads();
  if (threadIdx.x % 32 == 0) atomicAdd(sum, total);
}

__global__ void ticketLock(int *m, int *sum) {
  int ticket = atomicAdd(m, 1);
  while (peek(m + 1) != ticket) {}
  poke(sum, peek(sum) + 1);
  __threadfence();
  atomicAdd(m + 1, 1);
}

// Slots are tried in turn, like those of a hash table, but they come free again.
__global__ void slotPool(int *m, int *sum) {
  int slot = RANK % 3;
  while (atomicCAS(&m[slot], 0, 1) != 0) slot = (slot + 1) % 3;
  atomicAdd(sum, 1);
  atomicExch(&m[slot], 0);
}

// Waiters must not stop between taking a token and putting it back. With more of them, a GPU starves too.
__global__ void semaphore(int *m, int *sum) {
  if (RANK == THREADS - 1) {
    atomicAdd(m, 1);
  } else if (threadIdx.x % 32 == 0) {
    while (atomicAdd(m, -1) <= 0) atomicAdd(m, 1);
    atomicAdd(sum, 1);
    atomicAdd(m, 1);
  }
}

__global__ void scanFlags(int *m, int *sum) {
  if (threadIdx.x == 0) atomicExch(&m[blockIdx.x], 1);
  for (int set = 0; set != gridDim.x;) {
    set = 0;
    for (int i = 0; i < gridDim.x; i++) set += peek(m + i);
  }
  atomicAdd(sum, 1);
}

// The inner wait ends at once each time; the outer loop is the one that waits.
__global__ void checkUnderLock(int *m, int *sum) {
  if (threadIdx.x != 0) return;
  bool arrived = false;
  for (int count = 0; count != gridDim.x; arrived = true) {
    while (atomicExch(m, 1) != 0) {}
    __threadfence();
    count = m[1] += !arrived;
    __threadfence();
    atomicExch(m, 0);
  }
  atomicAdd(sum, 1);
}

__device__ __noinline__ int readAfresh(const int *p) { return peek(p); }
__device__ __noinline__ int readFarther(const int *p) { return readAfresh(p); }
__device__ int (*reader)(const int *) = readFarther;

__global__ void throughPointer(int *m, int *sum) {
  if (RANK == THREADS - 1) poke(m, 1);
  while (!reader(m)) {}
  atomicAdd(sum, 1);
}

__device__ __noinline__ void waitInCall(int *p) {
  while (atomicOr(p, 0) == 0) {}
}
__global__ void inCall(int *m, int *sum) {
  if (RANK == THREADS - 1) atomicExch(m, 1);
  waitInCall(m);
  atomicAdd(sum, 1);
}

__device__ void waitRecursively(int *p) {
  if (atomicAdd(p, 0) == 0) waitRecursively(p);
}
__global__ void inRecursion(int *m, int *sum) {
  if (RANK == THREADS - 1) atomicExch(m, 1);
  waitRecursively(m);
  atomicAdd(sum, 1);
}

__global__ void pastFirstCache(int *m, int *sum) {
  if (RANK == THREADS - 1) atomicExch(m, 1);
  for (int ready = 0; !ready;) asm("ld.global.cg.u32 %0, [%1];" : "=r"(ready) : "l"(m) : "memory");
  atomicAdd(sum, 1);
}

// Only one thread of each block reads the counter, and the others learn of it from a barrier.
__global__ void throughVote(int *m, int *sum) {
  if (threadIdx.x == 0) atomicAdd(m, 1);
  while (!__syncthreads_or(threadIdx.x == 0 && atomicAdd(m, 0) == gridDim.x)) {}
  atomicAdd(sum, 1);
}

// What the thread sees reaches the exit test through its own memory.
__global__ void throughLocal(int *m, int *sum) {
  if (RANK == THREADS - 1) atomicExch(m, 1);
  int seen[4] = {};
  for (int i = 0; !seen[RANK % 4]; i++) seen[i % 4] = atomicMax(m, 0);
  atomicAdd(sum, 1);
}

__global__ void readersAndWriters(int *m, int *sum) {
  int readers = 0, change = RANK % 8 ? 1 : -1;
  do readers = change > 0 ? atomicAdd(m, 0) : 0;
  while (readers < 0 || atomicCAS(m, readers, readers + change) != readers);
  atomicAdd(sum, 1);
  atomicSub(m, change);
}

// Two lanes of one warp take turns many times.
__global__ void ringBuffer(int *, int *sum) {
  __shared__ volatile int head, tail, ring[4];
  if (threadIdx.x == 0) head = tail = 0;
  __syncthreads();
  for (int i = 0; threadIdx.x == 1 && i < 500; i++) {
    while (head - tail == 4) {}
    ring[i % 4] = 1;
    head = i + 1;
  }
  for (int i = 0; threadIdx.x == 0 && i < 500;)
    if (head != i) {
      atomicAdd(sum, ring[i % 4]);
      tail = ++i;
    }
}

__global__ void plainShared(int *, int *sum) {
  __shared__ int ready;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x == blockDim.x - 1) ready = 1;
  if (threadIdx.x < 32)
    while (ready == 0) __syncwarp();
  atomicAdd(sum, 1);
}

__global__ void twoEntries(int *m, int *sum) {
  if (RANK == THREADS - 1) atomicExch(m, 1), atomicExch(m + 1, 1);
  if (threadIdx.x % 2) goto second;
first:
  if (atomicAdd(m, 0)) goto done;
  atomicAdd(m + 2, 1);
second:
  if (!atomicAdd(m + 1, 0)) goto first;
done:
  atomicAdd(sum, 1);
}

// A counted loop, but one that gives up too late to do without the others.
__global__ void withLimit(int *m, int *sum) {
  if (RANK == THREADS - 1) atomicExch(m + 3, 1);
  for (int i = 0; i < 100000000; i++)
    if (atomicAdd(m + i % 4, 0)) {
      atomicAdd(sum, 1);
      break;
    }
}

// Looks like a retry, but a swap that succeeds does not end it.
__global__ void swapAsRead(int *m, int *sum) {
  if (RANK == THREADS - 1) atomicExch(m, 7);
  for (int seen = 0; seen != 7;) seen = atomicCAS(m, seen, seen);
  atomicAdd(sum, 1);
}

__global__ void wavefront(int *m, int *sum) {
  int x = threadIdx.x % 8, y = RANK / 8, up = 0, left = 0;
  while ((y > 0 && (up = peek(&m[RANK - 8])) == 0) || (x > 0 && (left = peek(&m[RANK - 1])) == 0)) {}
  poke(&m[RANK], max(up, left) + 1);
  atomicAdd(sum, max(up, left) == x + y);
}

// One lane feeds the others of its warp from the other side of a branch.
__global__ void acrossBranch(int *m, int *sum) {
  int *box = m + RANK / 32;
  if (threadIdx.x % 32 != 31) {
    while (peek(box) == 0) {}
    atomicAdd(sum, 1);
  } else {
    poke(box, 1);
    atomicAdd(sum, 1);
  }
}

// Half of a warp waits at the barrier for a warp that waits for the other half.
__global__ void acrossBarrier(int *m, int *sum) {
  if (threadIdx.x >= 32)
    while (atomicAdd(m + blockIdx.x, 0) == 0) {}
  if (threadIdx.x < 16 || threadIdx.x >= 32) __syncthreads();
  if (threadIdx.x == 20) atomicExch(m + blockIdx.x, 1);
  atomicAdd(sum, 1);
}

int *memory;
#define RUN(kernel, blocks, threads)                          \
  do {                                                        \
    cudaMemset(memory, 0, 1024 * sizeof(int));                \
    kernel<<<blocks, threads>>>(memory + 1, memory);          \
    cudaError_t status = cudaDeviceSynchronize();             \
    printf(#kernel ": %d, error %d\n", *memory, (int)status); \
  } while (0)

int main() {
  cudaMallocManaged(&memory, 1024 * sizeof(int));
  RUN(chainBackwards, 4, 64);  // CHECK: chainBackwards: 256, error 0
  RUN(lockThenShuffle, 4, 64); // CHECK: lockThenShuffle: 256, error 0
  RUN(ticketLock, 4, 64);      // CHECK: ticketLock: 256, error 0
  RUN(slotPool, 4, 64);        // CHECK: slotPool: 256, error 0
  RUN(semaphore, 1, 64);       // CHECK: semaphore: 2, error 0
  RUN(scanFlags, 8, 64);       // CHECK: scanFlags: 512, error 0
  RUN(checkUnderLock, 64, 32); // CHECK: checkUnderLock: 64, error 0
  RUN(throughPointer, 4, 64);  // CHECK: throughPointer: 256, error 0
  RUN(inCall, 4, 64);          // CHECK: inCall: 256, error 0
  RUN(inRecursion, 4, 64);     // CHECK: inRecursion: 256, error 0
  RUN(pastFirstCache, 4, 64);  // CHECK: pastFirstCache: 256, error 0
  RUN(throughVote, 64, 64);    // CHECK: throughVote: 4096, error 0
  RUN(throughLocal, 4, 64);    // CHECK: throughLocal: 256, error 0
  RUN(readersAndWriters, 4, 64); // CHECK: readersAndWriters: 256, error 0
  RUN(ringBuffer, 2, 32);      // CHECK: ringBuffer: 1000, error 0
  RUN(plainShared, 4, 64);     // CHECK: plainShared: 256, error 0
  RUN(twoEntries, 4, 64);      // CHECK: twoEntries: 256, error 0
  RUN(withLimit, 4, 64);       // CHECK: withLimit: 256, error 0
  RUN(swapAsRead, 4, 64);      // CHECK: swapAsRead: 256, error 0
  RUN(wavefront, 4, 64);       // CHECK: wavefront: 256, error 0
  RUN(acrossBranch, 4, 64);    // CHECK: acrossBranch: 256, error 0
  RUN(acrossBarrier, 4, 64);   // CHECK: acrossBarrier: 256, error 0
}
