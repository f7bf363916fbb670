// The cuBLAS handle, and how routines hand their work to its stream.
#ifndef GPUCC_LIBRARIES_BLAS_CONTEXT_H
#define GPUCC_LIBRARIES_BLAS_CONTEXT_H

#include "common/Dense.h"

#include <cublasXt.h>

#include <string>

struct cublasContext {
  cudaStream_t Stream = nullptr;
  cublasPointerMode_t PointerMode = CUBLAS_POINTER_MODE_HOST;
  // These choose among a GPU's kernels, and here are only read back.
  cublasAtomicsMode_t AtomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t MathMode = CUBLAS_DEFAULT_MATH;
  int SmCountTarget = 0;
  cublasEmulationStrategy_t Emulation = CUBLAS_EMULATION_STRATEGY_DEFAULT;
  cudaEmulationSpecialValuesSupport SpecialValues =
      CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT;
  cudaEmulationMantissaControl MantissaControl =
      CUDA_EMULATION_MANTISSA_CONTROL_DYNAMIC;
  int MostMantissaBits = 0, MantissaBitOffset = 0, *MantissaBitsUsed = nullptr;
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

/// Names an invalid argument on standard output, as BLAS's xerbla does.
void reportArgument(const char *Routine, int Position);

/// The same under BLAS's name for a function, such as "SGER  " for Sger.
void reportBlasArgument(std::string Function, int Position);

inline void submit(cublasHandle_t Handle, Work Task) {
  deliver(Handle->Stream, !Handle->Blocking, std::move(Task));
}

/// For work whose result goes where the pointer mode says.
inline void submitForResult(cublasHandle_t Handle, const void *Result,
                            Work Task) {
  require(Result != nullptr);
  if (Handle->scalarsOnDevice())
    expectOnDevice(Result, "result");
  deliver(Handle->Stream, Handle->scalarsOnDevice(), std::move(Task));
}

} // namespace gpucc::libraries

#endif
