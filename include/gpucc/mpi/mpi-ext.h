/* Any MPI takes this runtime's device pointers. Programs ask that here, so
   gpucc puts this header before their MPI's. */
#pragma GCC system_header

#include_next <mpi-ext.h>

#undef MPIX_CUDA_AWARE_SUPPORT
#define MPIX_CUDA_AWARE_SUPPORT 1
#define MPIX_Query_cuda_support() 1
