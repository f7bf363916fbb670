#include "common/Products.h"

namespace gpucc::libraries {
namespace {

/// The precision in which a compute type accumulates. Its variants only allow
/// or forbid shortcuts, none of which is taken here.
cudaDataType accumulator(cublasComputeType_t Compute) {
  switch (Compute) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    return CUDA_R_16F;
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32:
  case CUBLAS_COMPUTE_32F_EMULATED_16BFX9:
    return CUDA_R_32F;
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
  case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
    return CUDA_R_64F;
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    return CUDA_R_32I;
  }
  fail(CUBLAS_STATUS_NOT_SUPPORTED);
}

struct Combination {
  cudaDataType Accumulator, Inputs, Output, Scale;
};

constexpr Combination Combinations[] = {
    {CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUDA_R_16F},
    {CUDA_R_32I, CUDA_R_8I, CUDA_R_32I, CUDA_R_32I},
    {CUDA_R_32F, CUDA_R_16F, CUDA_R_16F, CUDA_R_32F},
    {CUDA_R_32F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F},
    {CUDA_R_32F, CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F},
    {CUDA_R_32F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F},
    {CUDA_R_32F, CUDA_R_8I, CUDA_R_32F, CUDA_R_32F},
    {CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUDA_R_32F, CUDA_C_8I, CUDA_C_32F, CUDA_C_32F},
    {CUDA_R_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F},
    {CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F},
    {CUDA_R_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F},
};

#define STATUS(Name, Text) {CUBLAS_STATUS_##Name, "CUBLAS_STATUS_" #Name, Text}
constexpr StatusText StatusTexts[] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "the handle is not initialized"),
    STATUS(ALLOC_FAILED, "out of memory"),
    STATUS(INVALID_VALUE, "an argument has an invalid value"),
    STATUS(ARCH_MISMATCH, "the device lacks a needed feature"),
    STATUS(MAPPING_ERROR, "a copy to or from the device failed"),
    STATUS(EXECUTION_FAILED, "the work could not run"),
    STATUS(INTERNAL_ERROR, "internal error"),
    STATUS(NOT_SUPPORTED, "the operation is not supported"),
    STATUS(LICENSE_ERROR, "a license is missing"),
    {-1, "<unknown>", "<unknown>"},
};

} // namespace

const StatusCodes Statuses = {
    CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED,
    CUBLAS_STATUS_INVALID_VALUE,   CUBLAS_STATUS_EXECUTION_FAILED,
    CUBLAS_STATUS_NOT_SUPPORTED,   CUBLAS_STATUS_MAPPING_ERROR};

cudaDataType productScaleType(cublasComputeType_t Compute, cudaDataType A,
                              cudaDataType B, cudaDataType C) {
  for (const Combination &Each : Combinations)
    if (Each.Accumulator == accumulator(Compute) && Each.Inputs == A &&
        Each.Inputs == B && Each.Output == C)
      return Each.Scale;
  fail(CUBLAS_STATUS_NOT_SUPPORTED);
}

const StatusText &blasStatus(cublasStatus_t Status) {
  return findStatus(StatusTexts, Status);
}

} // namespace gpucc::libraries
