#include <cuda_runtime.h>

enum { Count = 256 };

#ifdef __CUDACC_RDC__
__device__ int scale(int value);
extern __constant__ int factor;
#endif

void scaleAll(int *values, cudaStream_t stream);
void addToAll(int *values, int amount, cudaStream_t stream);
