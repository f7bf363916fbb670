// The cuBLAS handle, and how routines hand their work to its stream.
#ifndef GPUCC_LIBRARIES_BLAS_CONTEXT_H
#define GPUCC_LIBRARIES_BLAS_CONTEXT_H

#include "common/Dense.h"

#include <cublasXt.h>

struct cublasContext {
  cudaStream_t Stream = nullptr;
  cublasPointerMode_t PointerMode = CUBLAS_POINTER_MODE_HOST;
  // These choose among a GPU's kernels, and here are only read back.
  cublasAtomicsMode_t AtomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t MathMode = CUBLAS_DEFAULT_MATH;
  int SmCountTarget = 0;
  /// Calls return only when their work is done.
  bool Blocking = false;

  bool scalarsOnDevice() const {
    return PointerMode == CUBLAS_POINTER_MODE_DEVICE;
  }
};

struct cublasXtContext : cublasContext {
  cublasXtContext() { Blocking = true; }

  int BlockDim = 1024;
  cublasXtPinnedMemMode_t Pinning = CUBLASXT_PINNING_DISABLED;
};

namespace gpucc::libraries {

inline Scalar scalar(cublasHandle_t Handle, const void *Pointer,
                     cudaDataType Type) {
  return {Pointer, Type, Handle->scalarsOnDevice()};
}

inline void submit(cublasHandle_t Handle, Work Task) {
  deliver(Handle->Stream, !Handle->Blocking, std::move(Task));
}

/// For work whose result goes where the pointer mode says.
inline void submitForResult(cublasHandle_t Handle, Work Task) {
  deliver(Handle->Stream, Handle->scalarsOnDevice(), std::move(Task));
}

} // namespace gpucc::libraries

#endif
