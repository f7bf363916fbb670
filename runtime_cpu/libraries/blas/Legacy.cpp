// The interface without handles. Each function calls its newer form, with a
// handle that the process shares, and keeps a failure for cublasGetError.
#include "blas/Context.h"

#include <cuda_runtime_api.h>

#include <atomic>
#include <cstring>

using namespace gpucc::libraries;

namespace {

constinit cublasContext Shared;
std::atomic<cublasStatus_t> LastError = CUBLAS_STATUS_SUCCESS;

/// The enumerator for a letter in either case. Others give an invalid one.
template <class Enum> Enum option(char Letter, const char *Letters) {
  const char *Found = std::strchr(Letters, std::toupper(Letter));
  return static_cast<Enum>(Found && Letter ? Found - Letters : -1);
}

void forward(auto Function, auto... Arguments) {
  prepareBlas();
  if (cublasStatus_t Status = Function(&Shared, Arguments...))
    LastError = Status;
}

/// For a function whose newer form stores its result.
template <class Result> Result fetch(auto Function, auto... Arguments) {
  Result Value = {};
  forward(Function, Arguments..., &Value);
  return Value;
}

void allocate(int Count, int ElementSize, void **Memory) {
  require(Count > 0 && ElementSize > 0 && Memory);
  require(cudaMalloc(Memory, size_t(Count) * ElementSize) == cudaSuccess,
          CUBLAS_STATUS_ALLOC_FAILED);
}

} // namespace

#include "blas/Legacy.inc"
