// Permutations of sparse matrices in host memory.
#include "solver/SparseFactors.h"

#include <algorithm>
#include <numeric>

using namespace gpucc::libraries;

namespace {

bool isSymmetric(int Size, int Base, const int *Starts, const int *Ends,
                 const int *Indices) {
  std::vector<std::pair<int, int>> Entries, Mirrored;
  for (int Row = 0; Row < Size; ++Row)
    for (int Entry = Starts[Row] - Base; Entry < Ends[Row] - Base; ++Entry) {
      Entries.emplace_back(Row, Indices[Entry] - Base);
      Mirrored.emplace_back(Indices[Entry] - Base, Row);
    }
  std::ranges::sort(Entries);
  std::ranges::sort(Mirrored);
  return Entries == Mirrored;
}

/// Approximate minimum degree.
void reduceFill(const CsrInput &A, int *Order) {
  std::copy_n(own(cs_di_amd(1, A.read().compressed().get())).get(), A.Rows,
              Order);
}

/// Reverse Cuthill-McKee: breadth first, and lowest degree first.
void reduceBandwidth(const CsrInput &A, int *Order) {
  Owned<cs_di> Given = A.read().compressed();
  Owned<cs_di> Graph = own(cs_di_add(
      Given.get(), own(cs_di_transpose(Given.get(), false)).get(), 1, 1));
  auto Rank = [&](int Node) {
    return std::pair(Graph->p[Node + 1] - Graph->p[Node], Node);
  };
  std::vector<int> Roots(A.Rows);
  std::iota(Roots.begin(), Roots.end(), 0);
  std::ranges::sort(Roots, {}, Rank);
  std::vector<bool> Seen(A.Rows);
  int *End = Order;
  auto Visit = [&](int Node) {
    if (!Seen[Node])
      *End++ = Node;
    Seen[Node] = true;
  };
  for (int *Next = Order; int Root : Roots)
    for (Visit(Root); Next < End; ++Next) {
      int *Added = End;
      std::for_each(Graph->i + Graph->p[*Next], Graph->i + Graph->p[*Next + 1],
                    Visit);
      std::ranges::sort(Added, End, {}, Rank);
    }
  std::reverse(Order, End);
}

/// An order of the rows that puts as many entries as it can on the diagonal.
/// Returns their number.
int matchRows(const CsrInput &A, int *Order) {
  Owned<int> Matches = own(cs_di_maxtrans(A.entries().compressed().get(), 0));
  const int *ColumnOf = Matches.get(), *RowOf = ColumnOf + A.Rows;
  int Count = 0;
  for (int Column = 0, Spare = 0; Column < A.Rows; ++Column) {
    while (RowOf[Column] < 0 && ColumnOf[Spare] >= 0)
      ++Spare;
    Count += RowOf[Column] >= 0;
    Order[Column] = RowOf[Column] >= 0 ? RowOf[Column] : Spare++;
  }
  return Count;
}

/// Rewrites the pattern as that of P A Q^T, and moves Map with its entries.
void permute(const CsrInput &A, const int *P, const int *Q, int *Offsets,
             int *Indices, int *Map) {
  Owned<int> NewColumn = own(cs_di_pinv(&deref(Q), A.Columns));
  std::vector<int> Starts = {A.Base};
  std::vector<std::pair<int, int>> Entries;
  for (int Row : std::span(&deref(P), A.Rows)) {
    for (int Entry = Offsets[Row] - A.Base; Entry < Offsets[Row + 1] - A.Base;
         ++Entry)
      Entries.emplace_back(NewColumn.get()[Indices[Entry] - A.Base] + A.Base,
                           Map ? Map[Entry] : 0);
    std::sort(Entries.begin() + (Starts.back() - A.Base), Entries.end());
    Starts.push_back(Entries.size() + A.Base);
  }
  std::ranges::copy(Starts, Offsets);
  for (auto [Column, Origin] : Entries) {
    *Indices++ = Column;
    if (Map)
      *Map++ = Origin;
  }
}

} // namespace

#include "solver/Orderings.inc"
