// Tridiagonal and pentadiagonal systems.
#include "common/Lapack.h"
#include "sparse/Descriptors.h"

#include <algorithm>
#include <array>
#include <vector>

using namespace gpucc::libraries;

namespace {

/// Which zeros on the diagonal an algorithm of a GPU divides by.
enum class Pivoting { ByRows, NoneInFirstRow, None };

/// Count systems of the same size, with the bands from the lowest up.
template <class T, size_t Width> struct BandedSystems {
  int Size;
  std::array<const T *, Width> Bands;
  T *B;
  Pivoting How;
  /// Elements from one system to the next, and from one row to the next.
  Index Count, Stride, Step;
  /// The right-hand sides of each system.
  Index Columns = 1, Leading = 0;

  static constexpr int Reach = Width / 2;

  T band(int Band, Index System, Index Row) const {
    return Bands[Band][System * Stride + Row * Step];
  }

  /// Returns whether the matrix is regular.
  bool eliminate(Index System, T *X) const {
    constexpr int Height = 3 * Reach + 1;
    std::vector<T> Packed(Index(Height) * Size);
    if constexpr (Reach == 1) {
      for (Index Band = 0; Band < 3; ++Band)
        for (Index Row = 0; Row < Size; ++Row)
          Packed[Band * Size + Row] = band(Band, System, Row);
      T *Lower = Packed.data(), *Diagonal = Lower + Size;
      return GPUCC_LAPACK(gtsv_work, Size, Columns, Lower + 1, Diagonal,
                          Diagonal + Size, X, Size) == 0;
    } else {
      for (Index Row = 0; Row < Size; ++Row)
        for (int Offset = -Reach; Offset <= Reach; ++Offset)
          if (Index Column = Row + Offset; Column >= 0 && Column < Size)
            Packed[Column * Height + 2 * Reach - Offset] =
                band(Reach + Offset, System, Row);
      std::vector<int> Pivots(Size);
      return GPUCC_LAPACK(gbsv_work, Size, Reach, Reach, Columns, Packed.data(),
                          Height, Pivots.data(), X, Size) == 0;
    }
  }

  bool dividesByZero(Index System) const {
    Index Rows = How == Pivoting::None ? Size : How == Pivoting::NoneInFirstRow;
    for (Index Row = 0; Row < Rows; ++Row)
      if (band(Reach, System, Row) == T())
        return true;
    return false;
  }

  void solve(Index System) const {
    std::vector<T> X(Size * Columns);
    auto ForEachElement = [&](const auto &Visit) {
      for (Index Column = 0; Column < Columns; ++Column)
        for (Index Row = 0; Row < Size; ++Row)
          Visit(B[System * Stride + Column * Leading + Row * Step],
                X[Column * Size + Row]);
    };
    ForEachElement([](const T &Given, T &Own) { Own = Given; });
    if (dividesByZero(System) || !eliminate(System, X.data()))
      std::ranges::fill(X, notANumber<T>());
    ForEachElement([](T &Given, const T &Own) { Given = Own; });
  }
};

template <class T, size_t Width>
void solve(cusparseHandle_t Handle, const BandedSystems<T, Width> &Systems) {
  if (Systems.Size == 0 || Systems.Columns == 0)
    return;
  prepareBlas();
  enqueue(Handle->Stream, [=] {
    parallelForEach(Systems.Count, 8 * Index(Systems.Size),
                    [&](Index System) { Systems.solve(System); });
  });
}

} // namespace

#include "sparse/Banded.inc"
