// Products of two sparse matrices, by Gustavson's algorithm: first the pattern,
// then the values. Entries that cancel to zero stay, as on a GPU.
#include "sparse/Matrix.h"

#include <algorithm>

using namespace gpucc::libraries;

namespace {

struct ProductPattern {
  std::vector<int> Offsets, Columns;
  Index Multiplications;

  Index averageCost() const {
    return Multiplications / std::ssize(Offsets) + 1;
  }
};

} // namespace

struct cusparseSpGEMMDescr {
  Index Multiplications = 0;
  std::shared_ptr<const ProductPattern> Found;
  /// Elements of the arithmetic type.
  std::shared_ptr<const void> Values;
};

namespace {

/// Calls Visit with the column and the two sources of each term of a row.
void forEachTerm(const Lines &A, const Lines &B, Index Row, const auto &Visit) {
  A.forEach(Row, [&](Index Middle, Index Left) {
    B.forEach(Middle,
              [&](Index Column, Index Right) { Visit(Column, Left, Right); });
  });
}

Index countTerms(const SparseMatrix &A, const SparseMatrix &B) {
  Pattern Left(A, false), Right(B, false);
  Index Count = 0;
  for (Index Entry = 0; Entry < Left.begin(Left.Rows); ++Entry)
    Count += Right.end(Left.column(Entry)) - Right.begin(Left.column(Entry));
  return Count;
}

ProductPattern findPattern(const SparseMatrix &A, const SparseMatrix &B) {
  Lines Left(A), Right(B);
  ProductPattern Found{
      std::vector<int>(Index(A.Rows) + 1), {}, countTerms(A, B)};
  // The first pass counts the columns of each row, and the second lists them.
  for (bool Lists : {false, true}) {
    parallelFor(A.Rows, Found.averageCost(), [&](Index Begin, Index End) {
      std::vector<int> LastRow(B.Columns, -1), Columns;
      for (Index Row = Begin; Row < End; ++Row) {
        Columns.clear();
        forEachTerm(Left, Right, Row, [&](Index Column, Index, Index) {
          if (std::exchange(LastRow[Column], Row) != Row)
            Columns.push_back(Column);
        });
        if (!Lists) {
          Found.Offsets[Row + 1] = Columns.size();
          continue;
        }
        std::ranges::sort(Columns);
        std::ranges::copy(Columns, Found.Columns.begin() + Found.Offsets[Row]);
      }
    });
    if (!Lists) {
      Index Total = 0;
      for (int &Offset : Found.Offsets)
        Offset = toInt(Total += Offset);
      Found.Columns.resize(Total);
    }
  }
  return Found;
}

template <class T>
std::vector<T> findValues(const SparseMatrix &A, const SparseMatrix &B,
                          const ProductPattern &Found) {
  Lines Left(A), Right(B);
  Staged<T> OfA(A.values(), A.Entries, 1), OfB(B.values(), B.Entries, 1);
  std::vector<T> Values(Found.Columns.size());
  parallelFor(A.Rows, Found.averageCost(), [&](Index Begin, Index End) {
    std::vector<T> Sums(B.Columns);
    for (Index Row = Begin; Row < End; ++Row) {
      forEachTerm(Left, Right, Row, [&](Index Column, Index InA, Index InB) {
        Sums[Column] += OfA(InA, 0) * OfB(InB, 0);
      });
      for (Index I = Found.Offsets[Row]; I < Found.Offsets[Row + 1]; ++I)
        Values[I] = std::exchange(Sums[Found.Columns[I]], T());
    }
  });
  return Values;
}

template <class T>
void addInto(const SparseMatrix &C, T Alpha, const T *Product, T Beta) {
  Staged<T> Values(C.values(), C.Entries, 1);
  for (Index I = 0; I < C.Entries; ++I)
    Values(I, 0) = Alpha * Product[I] + scaleOld(Beta, Values(I, 0));
  Values.commit();
}

/// The arguments that every step has.
struct Step {
  cusparseHandle_t Handle;
  const SparseMatrix &A, &B;
  SparseMatrix &C;
  cusparseSpGEMMDescr &Product;

  Step(cusparseHandle_t Handle, Operation OpA, Operation OpB,
       const SparseMatrix &A, const SparseMatrix &B, SparseMatrix &C,
       cudaDataType Compute, cusparseSpGEMMDescr &Product)
      : Handle(Handle), A(A), B(B), C(C), Product(Product) {
    checkSpGEMM(OpA, OpB, A, B, C, Compute);
  }

  /// Without a buffer, a step only tells how large that must be.
  static bool hasBuffer(const void *Buffer, size_t *Size) {
    if (!Buffer)
      deref(Size) = BufferBytes;
    return Buffer;
  }

  void expectPatternsOnDevice() const {
    for (const SparseMatrix *Each : {&A, &B})
      if (Each->Entries > 0) {
        expectOnDevice(Each->Outer, "an input");
        expectOnDevice(Each->Inner, "an input");
      }
  }

  void estimate(size_t *Size, const void *Buffer) const {
    if (!hasBuffer(Buffer, Size))
      return;
    expectPatternsOnDevice();
    runAndWait(Handle->Stream,
               [&] { Product.Multiplications = countTerms(A, B); });
  }

  /// Blocks, because the program must learn the size of C.
  void analyze() const {
    expectPatternsOnDevice();
    runAndWait(Handle->Stream, [&] {
      Product.Found = std::make_shared<ProductPattern>(findPattern(A, B));
    });
    C.Entries = Product.Found->Offsets.back();
  }

  void compute(size_t *Size, const void *Buffer) const {
    if (!hasBuffer(Buffer, Size))
      return;
    require(deref(Size) >= BufferBytes, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
    expectOnDevice(A, "the first matrix");
    expectOnDevice(B, "the second matrix");
    analyze();
    withType(C.Type, [&]<class T>(T) {
      runAndWait(Handle->Stream, [&] {
        auto Values = std::make_shared<std::vector<T>>(
            findValues<T>(A, B, *Product.Found));
        Product.Values = {Values, Values->data()};
      });
    });
  }

  std::shared_ptr<const ProductPattern> pattern() const {
    require(Product.Found && C.Entries == Product.Found->Offsets.back() &&
            C.Outer && (C.Entries == 0 || C.Inner));
    return Product.Found;
  }

  void copyPattern() const {
    expectOnDevice(C.Outer, "the result");
    enqueue(Handle->Stream, [Found = pattern(), Result = C] {
      writeIndices(Found->Offsets, Result.Base, Result.Outer, Result.OuterType);
      writeIndices(Found->Columns, Result.Base, Result.Inner, Result.InnerType);
    });
  }

  /// Takes the values that compute left, or with Afresh computes them.
  void addValues(const Scalar &Alpha, const Scalar &Beta, bool Afresh) const {
    require(C.Entries == 0 || (C.Values && (Afresh || Product.Values)));
    expectOnDevice(C, "the result");
    withType(C.Type, [&]<class T>(T) {
      enqueue(Handle->Stream, [=, Left = A, Right = B, Result = C,
                               Found = pattern(), Kept = Product.Values] {
        std::vector<T> Fresh;
        if (Afresh)
          Fresh = findValues<T>(Left, Right, *Found);
        addInto(Result, Alpha.as<T>(),
                Afresh ? Fresh.data() : static_cast<const T *>(Kept.get()),
                Beta.as<T>());
      });
    });
  }
};

} // namespace

#include "sparse/SparseProducts.inc"
