// Sparse Cholesky, LU and QR in double precision, on CXSparse.
#ifndef GPUCC_LIBRARIES_SOLVER_SPARSEFACTORS_H
#define GPUCC_LIBRARIES_SOLVER_SPARSEFACTORS_H

#include "sparse/Descriptors.h"

#include <cusolverSp.h>
#include <suitesparse/cs.h>

#include <vector>

struct cusolverSpContext {
  cudaStream_t Stream = nullptr;
};

namespace gpucc::libraries {

using Complex = std::complex<double>;

struct FreeSparse {
  void operator()(cs_di *Matrix) const { cs_di_spfree(Matrix); }
  void operator()(cs_dis *Symbolic) const { cs_di_sfree(Symbolic); }
  void operator()(cs_din *Numeric) const { cs_di_nfree(Numeric); }
  void operator()(cs_ci *Matrix) const { cs_ci_spfree(Matrix); }
  void operator()(cs_cis *Symbolic) const { cs_ci_sfree(Symbolic); }
  void operator()(cs_cin *Numeric) const { cs_ci_nfree(Numeric); }
  void operator()(int *Indices) const { cs_di_free(Indices); }
};

template <class T> using Owned = std::unique_ptr<T, FreeSparse>;

/// Takes a result of CXSparse that is null only for want of memory.
template <class T> Owned<T> own(T *Result) {
  if (!Result)
    throw std::bad_alloc();
  return Owned<T>(Result);
}

/// A matrix as a list of entries in any order. Those in the same place add up.
struct Triplets {
  struct Entry {
    int Row, Column;
    Complex Value;
  };

  int Rows, Columns;
  bool IsComplex;
  std::vector<Entry> Entries = {};

  std::vector<Complex> times(const std::vector<Complex> &X) const;
  /// By columns, with real parts only.
  Owned<cs_di> compressed() const;
};

/// A matrix as the program passes it. Without values its entries are ones.
struct CsrInput {
  int Rows, Columns, Entries, Base;
  const int *Offsets, *Indices;
  Array Values;

  Triplets entries() const;
  /// This matrix minus Shift times the identity, with all of its diagonal.
  Triplets read(Complex Shift = 0) const;
};

/// The program's arrays for a result.
struct CsrOutput {
  int Base;
  Array Values;
  int *Offsets, *Indices;

  void write(Triplets Factor, bool WithDiagonal) const;
};

inline const cusparseMatDescr &described(const cusparseMatDescr *Given) {
  require(Given != nullptr, CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
  return *Given;
}

CsrInput csr(int Rows, int Columns, int Entries,
             const cusparseMatDescr &Description, const int *Offsets,
             const int *Indices, const Array &Values = {nullptr, CUDA_R_64F});

std::vector<Complex> readVector(const Array &From, Index Size);
void writeVector(const std::vector<Complex> &Values, const Array &To);

enum class Method { Cholesky, Lu, Qr };

/// Cholesky reads the lower triangle; QR solves in the least-squares sense.
class SparseFactors {
public:
  /// LU keeps a diagonal pivot that is at least Threshold times the largest.
  static std::unique_ptr<SparseFactors> create(const Triplets &A, Method How,
                                               bool Reorder = false,
                                               double Threshold = 1);

  SparseFactors(int Rows, int Columns) : Rows(Rows), Columns(Columns) {}
  virtual ~SparseFactors() = default;

  /// The first pivot that is within Tolerance of zero, or else -1.
  int firstSmallPivot(double Tolerance) const;
  bool hasBrokenDown() const { return Breakdown >= 0; }
  virtual std::vector<Complex> pivots() const = 0;
  /// Gives NaNs after a breakdown.
  virtual std::vector<Complex> solve(const std::vector<Complex> &B) const = 0;
  /// LU's factors, column by column, and where each row of the matrix went.
  virtual Triplets factor(bool Upper) const = 0;
  virtual const int *rowPlaces() const = 0;

  const int Rows, Columns;

protected:
  /// Where the factorisation broke down, if it did.
  int Breakdown = -1;
};

} // namespace gpucc::libraries

#endif
