// What cuBLASLt's opaque structs hold. Programs may allocate those themselves.
#ifndef GPUCC_LIBRARIES_BLASLT_DESCRIPTORS_H
#define GPUCC_LIBRARIES_BLASLT_DESCRIPTORS_H

#include "common/Entry.h"

#include <cublasLt.h>

#include <cstring>

namespace gpucc::libraries {

struct MatrixLayout {
  cudaDataType Type;
  uint64_t Rows, Columns;
  int64_t Leading;
  cublasLtOrder_t Order = CUBLASLT_ORDER_COL;
  int32_t BatchCount = 1;
  int64_t BatchStride = 0, PlaneOffset = 0;
  cublasLtBatchMode_t BatchMode = CUBLASLT_BATCH_MODE_STRIDED;
};

/// Stands for a data type that follows from those of the matrices.
constexpr int32_t DefaultType = -1;

struct Operation {
  cublasComputeType_t Compute;
  cudaDataType ScaleType;
  cublasLtPointerMode_t PointerMode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t TransA = CUBLAS_OP_N, TransB = CUBLAS_OP_N,
                    TransC = CUBLAS_OP_N;
  cublasFillMode_t Fill = CUBLAS_FILL_MODE_FULL;
  cublasLtEpilogue_t Epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  void *Bias = nullptr, *Aux = nullptr;
  int64_t BiasStride = 0, AuxLeading = 0, AuxStride = 0;
  int32_t BiasType = DefaultType, AuxType = DefaultType;
  const float *ScaleA = nullptr, *ScaleB = nullptr, *ScaleC = nullptr,
              *ScaleD = nullptr;
  float *LargestOfD = nullptr;
  int32_t SmCountTarget = 0;
  int8_t FastAccumulation = 0;
};

/// There is one algorithm, which meets every preference.
struct Preference {
  uint32_t SearchMode = CUBLASLT_SEARCH_BEST_FIT;
  uint32_t Reductions = CUBLASLT_REDUCTION_SCHEME_MASK;
  uint64_t WorkspaceBytes = 0, Implementations = ~uint64_t();
  uint32_t AlignA = 256, AlignB = 256, AlignC = 256, AlignD = 256;
  float Waves = 0;
};

template <class Opaque>
using Contents = std::conditional_t<
    std::is_same_v<Opaque, cublasLtMatrixLayoutOpaque_t>, MatrixLayout,
    std::conditional_t<std::is_same_v<Opaque, cublasLtMatmulDescOpaque_t>,
                       Operation, Preference>>;

template <class Opaque> Contents<Opaque> contents(Opaque *Descriptor) {
  static_assert(sizeof(Contents<Opaque>) <= sizeof(Opaque));
  Contents<Opaque> Copy;
  std::memcpy(static_cast<void *>(&Copy), &deref(Descriptor), sizeof Copy);
  return Copy;
}

} // namespace gpucc::libraries

#endif
