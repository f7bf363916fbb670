// What cuBLAS and cuBLASLt share: their statuses, and the element types that
// they accept in a matrix product.
#ifndef GPUCC_LIBRARIES_COMMON_PRODUCTS_H
#define GPUCC_LIBRARIES_COMMON_PRODUCTS_H

#include "common/Entry.h"

#include <cublas_api.h>

namespace gpucc::libraries {

/// The type of alpha and beta in a product of these types. Fails for types
/// that cublasGemmEx does not combine.
cudaDataType productScaleType(cublasComputeType_t Compute, cudaDataType A,
                              cudaDataType B, cudaDataType C);

const StatusText &blasStatus(cublasStatus_t Status);

} // namespace gpucc::libraries

#endif
