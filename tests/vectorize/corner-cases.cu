// RUN: %{both-modes}
#include <cstdio>

// The optimiser hoists t - gap out of its guard, and marks it as not wrapping.
// In the gang's first lane it does wrap.
__global__ void hoistedDifference(unsigned *out, unsigned gap) {
  __shared__ unsigned cells[24];
  unsigned t = threadIdx.x, value = t;
  for (int round = 0; round < 2; round++) {
    cells[t] = value;
    __syncthreads();
    if (t >= gap)
      value += cells[t - gap];
    __syncthreads();
  }
  out[t] = value;
}

// Two cycles, one inside the other, each with several entries.
__global__ void tangle(unsigned *out) {
  unsigned t = threadIdx.x, value = t;
  int fuel = t % 4 + 2;
  if (t % 3 == 1)
    goto second;
  if (t % 3 == 2)
    goto third;
first:
  value = value * 3 + 1;
  if (--fuel <= 0)
    goto done;
second:
  value ^= 5;
  if (value & 4)
    goto first;
third:
  value += 7;
  if (--fuel <= 0)
    goto done;
  if (value & 1)
    goto second;
  goto first;
done:
  out[t] = value;
}

// Only lane 3 sets the value that all pass on, and only it may take the ticket.
__global__ void unsetValue(unsigned *out) {
  __shared__ unsigned tickets;
  tickets = 0;
  __syncthreads();
  unsigned ticket;
  if (threadIdx.x == 3)
    ticket = atomicAdd(&tickets, 5) + 40;
  ticket = __shfl_sync(~0u, ticket, 3);
  __syncthreads();
  if (threadIdx.x < 24)
    out[threadIdx.x] = ticket + tickets + 100 * __isShared(&tickets);
}

// Within one warp, and with no barrier, thread 0 reads what the others wrote.
__global__ void unsynchronizedWarp(unsigned *out, int count) {
  __shared__ unsigned squares[32];
  squares[threadIdx.x] = threadIdx.x * threadIdx.x;
  if (threadIdx.x == 0)
    for (int i = 0; i < count; i++)
      out[i] = squares[31 - i];
}

static void show(const unsigned *values) {
  cudaDeviceSynchronize();
  for (int i = 0; i < 10; i++)
    printf("%u%c", values[i], i < 9 ? ' ' : '\n');
}

// The absolute value of INT_MIN is negative, so the division must not take it for positive.
__global__ void absoluteMinimum(unsigned *out, unsigned start, int size) {
  int hash = start + threadIdx.x;
  out[threadIdx.x] = (hash < 0 ? -hash : hash) % size + abs(hash) % (2 * size);
}

int main() {
  unsigned *out;
  cudaMallocManaged(&out, 24 * sizeof *out);
  hoistedDifference<<<1, 24>>>(out, 3);
  show(out);
  // CHECK: 0 1 2 3 6 9 12 16 20 24
  tangle<<<1, 24>>>(out);
  show(out);
  // CHECK-NEXT: 13 17 41 153 25 39 643 133 17 97
  unsetValue<<<1, 32>>>(out);
  show(out);
  // CHECK-NEXT: 145 145 145 145 145 145 145 145 145 145
  unsynchronizedWarp<<<1, 32>>>(out, 10);
  show(out);
  // CHECK-NEXT: 961 900 841 784 729 676 625 576 529 484
  absoluteMinimum<<<1, 16>>>(out, 0x80000000, 4);
  show(out);
  // CHECK-NEXT: 0 10 8 6 4 6 4 2 0 10
}
