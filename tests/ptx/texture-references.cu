// Texture and surface references, as programs from before CUDA 12 use them.
// RUN: %{both-modes}
#include <cstdio>

texture<float, 2> image;
texture<uchar4, cudaTextureType1D, cudaReadModeNormalizedFloat> colours;
surface<void, 2> canvas;
__managed__ float seen[2];

__global__ void paint() { surf2Dwrite(10.0f * threadIdx.x, canvas, 4 * threadIdx.x, 0); }
__global__ void sample(int slot) { seen[slot] = tex2D(image, 2.25f, 0.5f); }
__global__ void fetch(int index) { seen[0] = tex1Dfetch(colours, index).y; }

int main() {
  cudaArray_t array;
  cudaMallocArray(&array, &image.channelDesc, 4, 1, cudaArraySurfaceLoadStore);
  cudaBindSurfaceToArray(canvas, array);
  cudaBindTextureToArray(image, array);
  paint<<<1, 4>>>();
  sample<<<1, 1>>>(0);
  image.filterMode = cudaFilterModeLinear;
  sample<<<1, 1>>>(1);
  cudaDeviceSynchronize();
  // CHECK: point 20, then linear 17.5
  printf("point %g, then linear %g\n", seen[0], seen[1]);

  uchar4 *memory;
  size_t offset;
  cudaMalloc(&memory, 64);
  cudaMemset(memory + 3, 51, 4);
  // CHECK-NEXT: cudaErrorInvalidValue
  puts(cudaGetErrorName(cudaBindTexture(nullptr, colours, memory + 2)));
  cudaBindTexture(&offset, colours, memory + 2);
  fetch<<<1, 1>>>(1 + offset / sizeof(uchar4));
  cudaDeviceSynchronize();
  // CHECK-NEXT: offset 8, colour 0.2
  printf("offset %zu, colour %g\n", offset, seen[0]);

  cudaUnbindTexture(colours);
  // CHECK-NEXT: cudaErrorInvalidTextureBinding
  puts(cudaGetErrorName(cudaGetTextureAlignmentOffset(&offset, colours)));
  cudaDeviceReset();
  // CHECK-NEXT: cudaErrorInvalidTextureBinding
  puts(cudaGetErrorName(cudaGetTextureAlignmentOffset(&offset, image)));
}
