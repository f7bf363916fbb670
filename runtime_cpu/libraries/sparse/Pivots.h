// How the older interface's solves and factorisations report a zero pivot.
#ifndef GPUCC_LIBRARIES_SPARSE_PIVOTS_H
#define GPUCC_LIBRARIES_SPARSE_PIVOTS_H

#include "sparse/Matrix.h"

namespace gpucc::libraries {

struct PivotReport {
  /// The first row of blocks with one, in the matrix's index base, or else -1.
  std::shared_ptr<int> Position = std::make_shared<int>(-1);
  bool IsAnalyzed = false;

  void clear() const { *Position = -1; }
  /// Rows must come in order.
  void note(const SparseMatrix &A, Index Row) const {
    if (*Position < 0)
      *Position = Row / A.Block.Rows + A.Base;
  }
};

/// For each line, where the values hold its diagonal entry, or else -1.
inline std::vector<int> diagonalSources(const Lines &A) {
  std::vector<int> Sources(A.Count, -1);
  for (Index Line = 0; Line < A.Count; ++Line)
    A.forEach(Line, [&](Index Place, Index Source) {
      if (Place == Line)
        Sources[Line] = Source;
    });
  return Sources;
}

/// Finds the first diagonal entry that is absent from the pattern.
inline void analyzePivots(cusparseHandle_t Handle, const SparseMatrix &A,
                          PivotReport &Report, bool NeedsDiagonal = true) {
  Report.IsAnalyzed = true;
  enqueue(Handle->Stream, [=] {
    Report.clear();
    for (Index Row = 0; int Source : diagonalSources(Lines(A))) {
      if (Source < 0 && NeedsDiagonal)
        Report.note(A, Row);
      ++Row;
    }
  });
}

inline void reportZeroPivot(cusparseHandle_t Handle, const PivotReport &Report,
                            int *Position) {
  require(Position != nullptr);
  runAndWait(Handle->Stream, [&] { *Position = *Report.Position; });
  require(*Report.Position < 0, CUSPARSE_STATUS_ZERO_PIVOT);
}

} // namespace gpucc::libraries

#endif
