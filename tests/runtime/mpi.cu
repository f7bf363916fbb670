// A halo exchange with device pointers, under Open MPI through shared memory.
// RUN: gpucc -ccbin mpicxx -o %t %s && %{mpirun} -n 3 %t | FileCheck %s
#include <cstdio>
#include <mpi.h>
#include <mpi-ext.h>

#if !MPIX_CUDA_AWARE_SUPPORT
#error "programs refuse such an MPI"
#endif

constexpr int rows = 4, width = 50000;

__global__ void fill(double *grid, int firstRow) { grid[(blockIdx.y + 1) * width + blockIdx.x * 100 + threadIdx.x] = firstRow + blockIdx.y; }
__global__ void check(const double *grid, int above, int below, int *wrong) {
  const int x = blockIdx.x * 100 + threadIdx.x;
  atomicAdd(wrong, grid[x] != above || grid[(rows + 1) * width + x] != below);
}

int main() {
  int rank, size, *wrong, total = -1;
  double *grid;
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank), MPI_Comm_size(MPI_COMM_WORLD, &size);
  cudaMalloc(&grid, (rows + 2) * width * sizeof *grid), cudaMalloc(&wrong, sizeof *wrong);
  cudaMemset(wrong, 0, sizeof *wrong);
  fill<<<dim3(width / 100, rows), 100>>>(grid, rank * rows);
  cudaDeviceSynchronize();

  const int up = (rank + size - 1) % size, down = (rank + 1) % size;
  MPI_Request requests[2];
  MPI_Irecv(grid, width, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, requests);
  MPI_Isend(grid + rows * width, width, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, requests + 1);
  MPI_Sendrecv(grid + width, width, MPI_DOUBLE, up, 1, grid + (rows + 1) * width, width, MPI_DOUBLE, down, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  check<<<width / 100, 100>>>(grid, up * rows + rows - 1, down * rows, wrong);
  cudaDeviceSynchronize();
  MPI_Allreduce(MPI_IN_PLACE, wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  cudaMemcpy(&total, wrong, sizeof total, cudaMemcpyDeviceToHost);
  if (rank == 0) printf("aware %d, %d ranks, %d wrong\n", MPIX_Query_cuda_support(), size, total);
  // CHECK: aware 1, 3 ranks, 0 wrong
  return MPI_Finalize();
}
