// Calls into LAPACK, through LAPACKE, which allocates the workspace.
#ifndef GPUCC_LIBRARIES_COMMON_LAPACK_H
#define GPUCC_LIBRARIES_COMMON_LAPACK_H

#include "common/Dense.h"
#include "common/Factor.h"

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

/// Calls the column-major routine for the element type T, whose name may
/// differ between real and complex types, and gives its info.
#define GPUCC_LAPACK_PAIR(RealName, ComplexName, ...)                          \
  checkedInfo(pick<T>(LAPACKE_s##RealName, LAPACKE_d##RealName,                \
                      LAPACKE_c##ComplexName,                                  \
                      LAPACKE_z##ComplexName)(LAPACK_COL_MAJOR, __VA_ARGS__))
#define GPUCC_LAPACK(Name, ...) GPUCC_LAPACK_PAIR(Name, Name, __VA_ARGS__)

namespace gpucc::libraries {

inline int checkedInfo(int Info) {
  if (Info == LAPACK_WORK_MEMORY_ERROR)
    throw std::bad_alloc();
  return Info;
}

/// LU in place, with row exchanges only if there are Pivots to record them.
template <class T>
int factorLu(int Rows, int Columns, T *A, int Lda, int *Pivots) {
  return Pivots ? GPUCC_LAPACK(getrf, Rows, Columns, A, Lda, Pivots)
                : factorWithoutPivoting({A, TypeOf<T>, Lda}, Rows, Columns);
}

/// Solves with the factors from factorLu.
template <class T>
void solveLu(char Trans, int Size, int Count, const T *A, int Lda,
             const int *Pivots, T *B, int Ldb) {
  std::unique_ptr<int[]> Identity;
  if (!Pivots) {
    Identity = std::make_unique<int[]>(Size);
    for (int Row = 0; Row < Size; ++Row)
      Identity[Row] = Row + 1;
    Pivots = Identity.get();
  }
  GPUCC_LAPACK(getrs, Trans, Size, Count, A, Lda, Pivots, B, Ldb);
}

} // namespace gpucc::libraries

#endif
