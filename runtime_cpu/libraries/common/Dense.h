// What the dense libraries share. It stands apart from Blas.h and Lapack.h
// because the headers of OpenBLAS and LAPACKE cannot be included together.
#ifndef GPUCC_LIBRARIES_COMMON_DENSE_H
#define GPUCC_LIBRARIES_COMMON_DENSE_H

#include "common/Elements.h"
#include "openblas/Names.inc"

#include <cublas_api.h>

namespace gpucc::libraries {

/// Fits OpenBLAS's threads to the runtime. Call it before any routine.
void prepareBlas();

/// Runs Body for each matrix of a batch. OpenBLAS spreads a large operation
/// over the cores itself; small ones run side by side.
void forEachInBatch(Index Count, Index CostOfEach,
                    const std::function<void(Index)> &Body);

/// The letter by which BLAS and LAPACK know an option; Letters is in the order
/// of the enumerators.
template <class Enum, size_t Size>
char letterOf(Enum Option, const char (&Letters)[Size]) {
  require(isWithin(Option, 0, Size - 2));
  return Letters[Option];
}
inline char letter(cublasOperation_t Op) { return letterOf(Op, "NTC"); }
inline char letter(cublasFillMode_t Fill) { return letterOf(Fill, "LU"); }
inline char letter(cublasDiagType_t Diagonal) {
  return letterOf(Diagonal, "NU");
}
inline char letter(cublasSideMode_t Side) { return letterOf(Side, "LR"); }

} // namespace gpucc::libraries

#endif
