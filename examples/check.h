#pragma once

#include <cstdio>
#include <cstdlib>

// Ends the program if a CUDA call failed.
inline void check(cudaError_t error) {
  if (error != cudaSuccess) {
    fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
    exit(1);
  }
}
