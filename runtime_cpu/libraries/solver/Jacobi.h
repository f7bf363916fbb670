// Jacobi's methods. LAPACK's direct ones are far quicker on a large matrix, and
// reach any tolerance, so they stand in unless the program could tell.
#ifndef GPUCC_LIBRARIES_SOLVER_JACOBI_H
#define GPUCC_LIBRARIES_SOLVER_JACOBI_H

#include "solver/Context.h"

namespace gpucc::libraries {

struct JacobiReport {
  int Sweeps = 0;
  double OffDiagonal = 0;
  bool HasConverged = true;
};

struct JacobiOptions {
  /// Zero stands for the precision of the matrix.
  double Tolerance = 0;
  int MostSweeps = 100;
  /// Only batches can be left unsorted.
  bool Sorts = true;
  /// About the last single matrix.
  std::shared_ptr<JacobiReport> Last = std::make_shared<JacobiReport>();

  bool iterates(int Size) const {
    constexpr int Small = 16, FewSweeps = 5;
    return Size <= Small || MostSweeps < FewSweeps || !Sorts;
  }

  /// The options for one call.
  JacobiOptions forCall(bool IsBatch) const {
    JacobiOptions Copy = *this;
    Copy.Sorts |= !IsBatch;
    if (IsBatch)
      Copy.Last = nullptr;
    return Copy;
  }

  JacobiReport lastReport(cusolverDnHandle_t Handle) const {
    runAndWait(Handle->Stream, [] {});
    return *Last;
  }
};

/// With Vectors, they replace A.
JacobiReport jacobiEigen(const JacobiOptions &Options, bool Vectors, char Fill,
                         int N, const Array &A, void *Values);

/// Stores so many columns of U and of V.
JacobiReport jacobiSingular(const JacobiOptions &Options, int M, int N,
                            const Array &A, void *Values, const Array &U,
                            int ColumnsOfU, const Array &V, int ColumnsOfV);

} // namespace gpucc::libraries

// NOLINTBEGIN(readability-identifier-naming)
struct syevjInfo : gpucc::libraries::JacobiOptions {};
struct gesvdjInfo : gpucc::libraries::JacobiOptions {};
// NOLINTEND(readability-identifier-naming)

#endif
