// The last error, and the names of errors.
#include "cuda_runtime_api.h"
#include "state/Device.h"
#include "support/CheckHooks.h"

namespace gpucc::runtime {

extern "C" {

cudaError_t cudaGetLastError() {
  cudaError_t Last = cudaPeekAtLastError();
  thisThread().LastError = cudaSuccess;
  return Last;
}

cudaError_t cudaPeekAtLastError() {
  check::noteErrorQuery();
  return settings().Devices == 0 ? cudaErrorNoDevice : thisThread().LastError;
}

const char *cudaGetErrorName(cudaError_t Error) {
  switch (Error) {
#define GPUCC_ERROR(Name, Text)                                                \
  case Name:                                                                   \
    return #Name;
#include "api/ErrorCodes.def"
  }
  return "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t Error) {
  switch (Error) {
#define GPUCC_ERROR(Name, Text)                                                \
  case Name:                                                                   \
    return Text;
#include "api/ErrorCodes.def"
  }
  return "unrecognized error code";
}
}

} // namespace gpucc::runtime
