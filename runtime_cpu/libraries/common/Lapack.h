// Calls into LAPACK, through LAPACKE, which allocates the workspace.
#ifndef GPUCC_LIBRARIES_COMMON_LAPACK_H
#define GPUCC_LIBRARIES_COMMON_LAPACK_H

#include "common/Dense.h"
#include "common/Factor.h"

#include <numeric>
#include <vector>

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

/// Does nothing without a matrix.
template <class T> void fill(T *A, int Lda, int Rows, int Columns, T Value) {
  if (A)
    GPUCC_LAPACK(laset, 'A', Rows, Columns, Value, Value, A, Lda);
}

/// Without gaps between the columns.
template <class T>
std::vector<T> copyOf(const T *A, int Lda, int Rows, int Columns) {
  std::vector<T> Copy(Index(Rows) * Columns);
  GPUCC_LAPACK(lacpy, 'A', Rows, Columns, A, Lda, Copy.data(), Rows);
  return Copy;
}

/// The exchanges as LAPACK takes them. A null pointer stands for none.
template <class Pivot> std::vector<int> exchanges(const Pivot *Pivots, int N) {
  std::vector<int> Rows(N);
  if (Pivots)
    std::copy_n(Pivots, N, Rows.begin());
  else
    std::iota(Rows.begin(), Rows.end(), 1);
  return Rows;
}

/// LU in place, with row exchanges only if there are Pivots to record them.
template <class T>
int factorLu(int Rows, int Columns, T *A, int Lda, int *Pivots) {
  return Pivots ? GPUCC_LAPACK(getrf, Rows, Columns, A, Lda, Pivots)
                : factorWithoutPivoting({A, TypeOf<T>, Lda}, Rows, Columns);
}

/// Solves with the factors from factorLu.
template <class T, class Pivot>
int solveLu(char Trans, int Size, int Count, const T *A, int Lda,
            const Pivot *Pivots, T *B, int Ldb) {
  return GPUCC_LAPACK(getrs, Trans, Size, Count, A, Lda,
                      exchanges(Pivots, Size).data(), B, Ldb);
}

} // namespace gpucc::libraries

#endif
