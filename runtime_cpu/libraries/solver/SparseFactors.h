// Sparse Cholesky, LU and QR in double precision, on CXSparse.
#ifndef GPUCC_LIBRARIES_SOLVER_SPARSEFACTORS_H
#define GPUCC_LIBRARIES_SOLVER_SPARSEFACTORS_H

#include "sparse/Descriptors.h"

#include <cusolverSp.h>

#define NCOMPLEX
#include <suitesparse/cs.h>

#include <vector>

struct cusolverSpContext {
  cudaStream_t Stream = nullptr;
};

namespace gpucc::libraries {

struct FreeSparse {
  void operator()(cs_di *Matrix) const { cs_di_spfree(Matrix); }
  void operator()(cs_dis *Symbolic) const { cs_di_sfree(Symbolic); }
  void operator()(cs_din *Numeric) const { cs_di_nfree(Numeric); }
  void operator()(int *Indices) const { cs_di_free(Indices); }
};

template <class T> using Owned = std::unique_ptr<T, FreeSparse>;

/// Takes a result of CXSparse that is null only for want of memory.
template <class T> Owned<T> own(T *Result) {
  if (!Result)
    throw std::bad_alloc();
  return Owned<T>(Result);
}

/// A matrix as the program passes it. Without values its entries are ones.
struct CsrInput {
  int Rows, Columns, Entries, Base;
  const int *Offsets, *Indices;
  Array Values;

  /// This matrix minus Shift times the identity, by sorted columns.
  Owned<cs_di> read(double Shift = 0) const;
};

CsrInput csr(int Rows, int Columns, int Entries,
             const cusparseMatDescr &Description, const int *Offsets,
             const int *Indices, const Array &Values = {nullptr, CUDA_R_64F});

enum class Method { Cholesky, Lu, Qr };

/// Cholesky reads the lower triangle; QR solves in the least-squares sense.
class SparseFactors {
public:
  /// Analyses the pattern.
  SparseFactors(const cs_di &A, Method How, bool Reorder);

  /// LU keeps a diagonal pivot that is at least Threshold times the largest.
  void factor(const cs_di &A, double Threshold = 1);
  /// The first pivot that is within Tolerance of zero, or else -1.
  int firstSmallPivot(double Tolerance) const;
  /// Replaces the right-hand side with the solution.
  void solve(std::vector<double> &Values) const;
  const cs_din &numeric() const;

  const int Rows, Columns;

private:
  Method How;
  Owned<cs_dis> Symbolic;
  Owned<cs_din> Numeric;
  /// Where the factorisation broke down, if it did.
  int Breakdown = -1;
};

} // namespace gpucc::libraries

#endif
