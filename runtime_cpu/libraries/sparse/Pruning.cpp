// Copies of a matrix in CSR form, without its small elements.
#include "sparse/Matrix.h"

#include <algorithm>
#include <cstring>
#include <variant>

using namespace gpucc::libraries;

/// Each step finds its threshold again, so there is nothing to keep.
struct pruneInfo {}; // NOLINT(readability-identifier-naming)

namespace {

/// A threshold, or the percentage of the elements that are to lie within it.
using Limit = std::variant<Scalar, float>;

/// The elements of a sparse or a dense matrix, row by row.
struct Elements {
  struct Element {
    int Column;
    Index Source;
    double Magnitude;
  };

  Array Values;
  std::vector<Index> Ends;
  std::vector<Element> All;

  explicit Elements(const SparseMatrix &A) : Values(A.values()) {
    // Counting takes no indices.
    const int *Offsets = static_cast<int *>(A.Outer);
    const int *Indices = static_cast<int *>(A.Inner);
    for (Index Row = 0; Row < A.Rows; ++Row) {
      for (Index At = Offsets[Row] - A.Base; At < Offsets[Row + 1] - A.Base;
           ++At)
        add(Indices ? Indices[At] - A.Base : 0, At);
      Ends.push_back(std::ssize(All));
    }
  }

  explicit Elements(const DenseMatrix &A) : Values(A.Values) {
    for (Index Row = 0; Row < A.Rows; ++Row) {
      for (Index Column = 0; Column < A.Columns; ++Column)
        add(Column, Row + Column * Values.Leading);
      Ends.push_back(std::ssize(All));
    }
  }

  void add(int Column, Index Source) {
    All.push_back(
        {Column, Source,
         std::abs(load<std::complex<double>>(Values.at(Source), Values.Type))});
  }

  double threshold(const Limit &Given) const {
    if (const auto *Absolute = std::get_if<Scalar>(&Given))
      return Absolute->as<double>();
    std::vector<double> Sorted;
    Sorted.reserve(All.size());
    for (const Element &Each : All)
      Sorted.push_back(std::isnan(Each.Magnitude) ? INFINITY : Each.Magnitude);
    if (Sorted.empty())
      return 0;
    auto Position =
        Sorted.begin() +
        std::clamp<Index>(
            std::ceil(Sorted.size() * double(std::get<float>(Given)) / 100) - 1,
            0, std::ssize(Sorted) - 1);
    std::ranges::nth_element(Sorted, Position);
    return *Position;
  }
};

/// The arrays to write. Those that are null are left out.
struct Pruned {
  int Base;
  int *Offsets, *Indices = nullptr;
  void *Values = nullptr;
  int *RowSizes = nullptr;

  /// Returns the number of entries.
  int write(const Elements &From, const Limit &Given) const {
    double Threshold = From.threshold(Given);
    size_t Size = sizeOf(From.Values.Type);
    int Count = 0;
    if (Offsets)
      Offsets[0] = Base;
    for (Index Row = 0, Next = 0; Row < std::ssize(From.Ends); ++Row) {
      int Before = Count;
      for (; Next < From.Ends[Row]; ++Next) {
        const Elements::Element &Each = From.All[Next];
        if (!(Each.Magnitude > Threshold))
          continue;
        if (Indices)
          Indices[Count] = Each.Column + Base;
        if (Values)
          std::memcpy(static_cast<char *>(Values) + Count * Size,
                      From.Values.at(Each.Source), Size);
        ++Count;
      }
      if (Offsets)
        Offsets[Row + 1] = Count + Base;
      if (RowSizes)
        RowSizes[Row] = Count - Before;
    }
    return Count;
  }
};

Limit percent(float Percentage) {
  require(Percentage >= 0 && Percentage <= 100);
  return Percentage;
}

/// Only the real part of a tolerance counts.
Limit tolerance(const void *Value, cudaDataType Type) {
  Scalar Given(Value, realType(Type), false);
  require(Given.as<double>() >= 0);
  return Given;
}

void count(cusparseHandle_t Handle, const auto &A, const Limit &Given,
           const Pruned &Result, int *Total) {
  deliverTotal(Handle, Total, [=] { return Result.write(Elements(A), Given); });
}

void prune(cusparseHandle_t Handle, const auto &A, const Limit &Given,
           const Pruned &Result) {
  enqueue(Handle->Stream, [=] { Result.write(Elements(A), Given); });
}

void compress(cusparseHandle_t Handle, const SparseMatrix &A,
              const Limit &Given, const Pruned &Result) {
  enqueue(Handle->Stream, [=] {
    const Array Kept{Result.Values, A.Type};
    const int Count = Result.write(Elements(A), Given);
    for (Index I = 0; Kept.Data && !isComplex(A.Type) && I < Count; ++I)
      if (load<double>(Kept.at(I), A.Type) < 0)
        return warnOnce(
            "csr2csr_compress keeps negative entries here, but NVIDIA's "
            "cuSPARSE of CUDA 13.0 leaves their places unwritten");
  });
}

} // namespace

#include "sparse/Pruning.inc"
