// What cuBLASLt's opaque structs hold. Programs may allocate those themselves.
#ifndef GPUCC_LIBRARIES_BLASLT_DESCRIPTORS_H
#define GPUCC_LIBRARIES_BLASLT_DESCRIPTORS_H

#include "common/Elements.h"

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
  int64_t AlphaStride = 0;
  const float *ScaleAux = nullptr;
  float *LargestOfAux = nullptr;
  void *BlockScalesOfD = nullptr, *Emulation = nullptr;
  int32_t ModeA = 0, ModeB = 0, ModeC = 0, ModeD = 0, ModeAux = 0, ModeOut = 0;
};

/// There is one algorithm, which meets every preference.
struct Preference {
  uint32_t SearchMode = CUBLASLT_SEARCH_BEST_FIT;
  uint32_t Reductions = CUBLASLT_REDUCTION_SCHEME_MASK;
  uint64_t WorkspaceBytes = 0, Implementations = ~uint64_t();
  uint32_t AlignA = 256, AlignB = 256, AlignC = 256, AlignD = 256;
  float Waves = 0;
};

struct Transformation {
  cudaDataType ScaleType;
  cublasLtPointerMode_t PointerMode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t TransA = CUBLAS_OP_N, TransB = CUBLAS_OP_N;
};

/// Nothing is emulated, so these are only read back.
struct Emulation {
  int32_t Strategy = CUBLAS_EMULATION_STRATEGY_DEFAULT;
  int32_t SpecialValues = CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT;
  int32_t MantissaControl = 0, MostMantissaBits = 0, MantissaBitOffset = 0;
  int32_t *MantissaBitsUsed = nullptr;
};

/// Whatever a program sets here, the one algorithm gives the product.
struct Algorithm {
  int32_t Id = 0, Splits = 1;
  uint32_t Tile = 0, Reduction = 0, Swizzling = 0, Custom = 0, Stages = 0;
  uint16_t InnerShape = 0, ClusterShape = 0;
};

MatrixLayout heldBy(const cublasLtMatrixLayoutOpaque_t &);
Operation heldBy(const cublasLtMatmulDescOpaque_t &);
Preference heldBy(const cublasLtMatmulPreferenceOpaque_t &);
Transformation heldBy(const cublasLtMatrixTransformDescOpaque_t &);
Emulation heldBy(const cublasLtEmulationDescOpaque_t &);
Algorithm heldBy(const cublasLtMatmulAlgo_t &);

template <class Opaque> using Contents = decltype(heldBy(Opaque()));

template <class Opaque>
void initialize(Opaque *Descriptor, size_t Size,
                const Contents<Opaque> &Value) {
  require(Size >= sizeof(Opaque), CUBLAS_STATUS_ALLOC_FAILED);
  std::memcpy(&deref(Descriptor), &Value, sizeof Value);
}

template <class Opaque> Contents<Opaque> contents(Opaque *Descriptor) {
  static_assert(sizeof(Contents<Opaque>) <= sizeof(Opaque));
  Contents<Opaque> Copy;
  std::memcpy(static_cast<void *>(&Copy), &deref(Descriptor), sizeof Copy);
  return Copy;
}

inline Array arrayOf(const void *Data, const MatrixLayout &Layout) {
  return {Data, Layout.Type, Layout.Leading, Layout.BatchStride,
          Data && Layout.BatchMode == CUBLASLT_BATCH_MODE_POINTER_ARRAY};
}

} // namespace gpucc::libraries

#endif
