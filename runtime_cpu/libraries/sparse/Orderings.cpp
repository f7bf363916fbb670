// Sorting the entries of a sparse matrix, and colouring its rows.
#include "sparse/Matrix.h"

#include <algorithm>
#include <array>
#include <numeric>

using namespace gpucc::libraries;

// NOLINTNEXTLINE(readability-identifier-naming)
struct csru2csrInfo {
  /// Where each sorted entry came from.
  std::shared_ptr<std::vector<int>> Origins =
      std::make_shared<std::vector<int>>();
};

/// On a GPU this chooses among algorithms.
struct cusparseColorInfo {};

namespace {

/// Stably sorts a range of entries by Major, then by Minor if there is one, and
/// moves the elements of Permutation with them.
void sortEntries(int Begin, int End, int *Major, int *Minor, int *Permutation) {
  struct Entry {
    std::array<int, 3> Key;
    int Origin;
  };
  std::vector<Entry> Entries;
  Entries.reserve(End - Begin);
  for (int I = Begin; I < End; ++I)
    Entries.push_back({{Major[I], Minor ? Minor[I] : 0, I},
                       Permutation ? Permutation[I] : 0});
  std::ranges::sort(Entries, {}, &Entry::Key);
  for (int I = Begin; const Entry &Each : Entries) {
    Major[I] = Each.Key[0];
    if (Minor)
      Minor[I] = Each.Key[1];
    if (Permutation)
      Permutation[I] = Each.Origin;
    ++I;
  }
}

void sortCoordinates(cusparseHandle_t Handle, int Entries, int *Major,
                     int *Minor, int *Permutation) {
  enqueue(Handle->Stream,
          [=] { sortEntries(0, Entries, Major, Minor, Permutation); });
}

void sortRows(cusparseHandle_t Handle, int Rows, int Base, const int *Offsets,
              int *Indices, int *Permutation) {
  enqueue(Handle->Stream, [=] {
    parallelForEach(Rows, 256, [&](Index Row) {
      sortEntries(Offsets[Row] - Base, Offsets[Row + 1] - Base, Indices,
                  nullptr, Permutation);
    });
  });
}

/// Sorts each row with its values, or with Undo puts them back as they were.
template <class T>
void sortWithValues(cusparseHandle_t Handle, const SparseMatrix &A,
                    const csru2csrInfo &Info, bool Undo) {
  enqueue(Handle->Stream, [=] {
    std::vector<int> &Origins = *Info.Origins;
    auto *Offsets = static_cast<int *>(A.Outer);
    auto *Indices = static_cast<int *>(A.Inner);
    auto *Values = static_cast<T *>(A.Values);
    std::vector<T> OldValues(Values, Values + A.Entries);
    if (Undo) {
      require(std::ssize(Origins) == A.Entries);
      std::vector<int> OldIndices(Indices, Indices + A.Entries);
      for (Index I = 0; I < A.Entries; ++I) {
        Values[Origins[I]] = OldValues[I];
        Indices[Origins[I]] = OldIndices[I];
      }
      return;
    }
    Origins.resize(A.Entries);
    std::iota(Origins.begin(), Origins.end(), 0);
    for (Index Row = 0; Row < A.Rows && A.Entries > 0; ++Row)
      sortEntries(Offsets[Row] - A.Base, Offsets[Row + 1] - A.Base, Indices,
                  nullptr, Origins.data());
    for (Index I = 0; I < A.Entries; ++I)
      Values[I] = OldValues[Origins[I]];
  });
}

/// Gives each row the lowest colour that none of its neighbours has.
void color(cusparseHandle_t Handle, const SparseMatrix &A, int *Total,
           int *Colors, int *ByColor) {
  deliverTotal(Handle, Total, [=] {
    Pattern Rows(A, false), Columns(A, true);
    std::vector<int> LastTakenAt;
    for (int Row = 0; Row < A.Rows; ++Row) {
      for (const Pattern *Each : {&Rows, &Columns})
        for (int Entry = Each->begin(Row); Entry < Each->end(Row); ++Entry)
          if (Each->column(Entry) < Row)
            LastTakenAt[Colors[Each->column(Entry)]] = Row;
      auto Free =
          std::ranges::find_if(LastTakenAt, [=](int At) { return At != Row; });
      Colors[Row] = Free - LastTakenAt.begin();
      if (Free == LastTakenAt.end())
        LastTakenAt.push_back(-1);
    }
    if (ByColor) {
      std::iota(ByColor, ByColor + A.Rows, 0);
      std::ranges::sort(ByColor, ByColor + A.Rows, {},
                        [=](int Row) { return std::pair(Colors[Row], Row); });
    }
    return int(LastTakenAt.size());
  });
}

} // namespace

#include "sparse/Orderings.inc"
