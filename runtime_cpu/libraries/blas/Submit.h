#ifndef GPUCC_LIBRARIES_BLAS_SUBMIT_H
#define GPUCC_LIBRARIES_BLAS_SUBMIT_H

#include "blas/Context.h"
#include "common/Blas.h"

namespace gpucc::libraries {

/// The whole of a cuBLAS function that takes the arguments of its BLAS routine.
template <class Routine, class... Arguments>
void submitBlas(Routine Run, cublasHandle_t Handle, const Arguments &...Given) {
  submit(Handle, [=] { callBlas(Run, Given...); });
}

} // namespace gpucc::libraries

#endif
