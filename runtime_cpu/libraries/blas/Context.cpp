// Handles, their settings, and strided copies between host and device.
#include "blas/Context.h"
#include "common/Products.h"

#include <cuda_runtime_api.h>

#include <optional>

using namespace gpucc::libraries;

namespace {

template <class Context> Context *create() {
  requireDevice();
  prepareBlas();
  return new Context;
}

void selectDevices(int Count, const int *Devices) {
  int Available = 0;
  cudaGetDeviceCount(&Available);
  require(Count > 0 && Devices);
  for (int Device : std::span(Devices, Count))
    require(Device >= 0 && Device < Available);
}

void copyMatrix(int Rows, int Columns, int ElementSize, const void *From,
                int FromLeading, void *To, int ToLeading, cudaMemcpyKind Kind,
                std::optional<cudaStream_t> Stream) {
  require(Rows >= 0 && Columns >= 0 && ElementSize > 0 && FromLeading > 0 &&
          ToLeading > 0);
  if (Rows == 0 || Columns == 0)
    return;
  size_t Size = ElementSize;
  size_t Width = Rows * Size, Height = Columns;
  size_t FromPitch = FromLeading * Size, ToPitch = ToLeading * Size;
  if (Columns == 1 || (FromLeading == Rows && ToLeading == Rows)) {
    FromPitch = ToPitch = Width *= Height;
    Height = 1;
  }
  cudaError_t Error =
      Stream ? cudaMemcpy2DAsync(To, ToPitch, From, FromPitch, Width, Height,
                                 Kind, *Stream)
             : cudaMemcpy2D(To, ToPitch, From, FromPitch, Width, Height, Kind);
  require(Error == cudaSuccess, CUBLAS_STATUS_MAPPING_ERROR);
}

} // namespace

#include "blas/Context.inc"
