// cuSPARSE against textbook arithmetic on dense matrices.
// An H200 with CUDA 13.0 passes it too, without -DBEYOND_GPU.
// RUN: gpucc -x c++ -std=c++17 -DBEYOND_GPU -o %t %s -lcusparse && %t 2> %t.err
// RUN: test $(grep -c 'warning: csr2csr_compress keeps negative entries' %t.err) = 1
#include "Inputs/harness.cuh"
#include <cusparse.h>

cusparseHandle_t h;
void *buffer() { return allocate<char>(1 << 18); }
constexpr int M = 9, K = 7, N = 3;
constexpr auto Plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr auto Csr = CUSPARSE_FORMAT_CSR, Csc = CUSPARSE_FORMAT_CSC, Coo = CUSPARSE_FORMAT_COO;
#define SPARSE(name) pick<T>(cusparseS##name, cusparseD##name, cusparseC##name, cusparseZ##name)
#define EACH_OP(op) for (auto op = Plain; op <= 1 + isComplex<T>; op = cusparseOperation_t(op + 1))

// Row 2 is empty, apart from its diagonal in a square matrix.
template <class T> Reference scattered(int rows, int cols) {
  return (rows == cols ? *dominant<T>(rows) : *Matrix<T>(rows, cols)).where([&](int i, int j) { return (rows == cols && i == j) || (i != 2 && rand() % 2); });
}

template <class T, class I = int> struct Sparse {
  int rows, cols, entries, base;
  cusparseFormat_t format;
  I *outer, *inner;
  T *values;
  cusparseSpMatDescr_t descriptor;

  Sparse(const Reference &a, cusparseFormat_t format = Csr, int base = 0) : rows(a.rows), cols(a.cols), base(base), format(format) {
    Reference lines = a.op(format == Csc);
    std::vector<I> offsets{I(base)}, lineOf, placeOf;
    std::vector<T> stored;
    for (int i = 0; i < lines.rows; offsets.push_back(stored.size() + base), i++)
      for (int j = 0; j < lines.cols; j++)
        if (lines(i, j) != 0.0) lineOf.push_back(i + base), placeOf.push_back(j + base), stored.push_back(narrow<T>(lines(i, j)));
    entries = stored.size(), outer = managed(format == Coo ? lineOf : offsets), inner = managed(placeOf), values = managed(stored);
    auto index = sizeof(I) == 4 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
    OK(format == Coo ? cusparseCreateCoo(&descriptor, rows, cols, entries, outer, inner, values, index, cusparseIndexBase_t(base), typeOf<T>)
                     : (format == Csr ? cusparseCreateCsr : cusparseCreateCsc)(&descriptor, rows, cols, entries, outer, inner, values, index, index, cusparseIndexBase_t(base), typeOf<T>));
  }
  Reference operator*() const {
    Reference a(rows, cols, [](int, int) { return 0; });
    for (int e = 0, line = 0; e < entries; e++) {
      while (format != Coo && e >= outer[line + 1] - base) line++;
      int i = format == Coo ? outer[e] - base : line, j = inner[e] - base;
      a.values.at(format == Csc ? j + i * rows : i + j * rows) = wide(values[e]);
    }
    return a;
  }
  void erase() { std::fill_n(inner, entries, base), std::fill_n(values, entries, T()); }
};

template <class T> cusparseDnMatDescr_t dense(const Matrix<T> &a, bool byRows = false) {
  cusparseDnMatDescr_t created;
  OK(cusparseCreateDnMat(&created, byRows ? a.cols : a.rows, byRows ? a.rows : a.cols, a.ld, a.data, typeOf<T>, byRows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
  return created;
}

template <class T> cusparseDnVecDescr_t dense(const Vector<T> &x) {
  cusparseDnVecDescr_t created;
  OK(cusparseCreateDnVec(&created, x.n, x.data, typeOf<T>));
  return created;
}

template <class T, class I = int> void products() {
  for (auto format : {Csr, Csc, Coo})
    EACH_OP(op) {
      Reference A = scattered<T>(M, K), Op = A.op(op);
      Sparse<T, I> a(A, format, op % 2);
      Vector<T> x(Op.cols), y(Op.rows);
      Reference want = ALPHA * Op * *x + BETA * *y;
      OK(cusparseSpMV(h, op, &alpha<T>, a.descriptor, dense(x), &beta<T>, dense(y), typeOf<T>, CUSPARSE_SPMV_ALG_DEFAULT, buffer()));
      NEAR(*y, want);
      for (bool byRows : {false, true}) {
        auto opB = cusparseOperation_t(op == 1);
        Matrix<T> b = operand<T>(byRows ^ opB, Op.cols, N), c = operand<T>(byRows, Op.rows, N), full = operand<T>(byRows, M, K);
        want = ALPHA * Op * (*b).op(byRows ^ opB) + BETA * (*c).op(byRows);
        OK(cusparseSpMM(h, op, opB, &alpha<T>, a.descriptor, dense(b, byRows), &beta<T>, dense(c, byRows), typeOf<T>, CUSPARSE_SPMM_ALG_DEFAULT, buffer()));
        NEAR((*c).op(byRows), want);

        OK(cusparseSparseToDense(h, a.descriptor, dense(full, byRows), CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer()));
        NEAR((*full).op(byRows), A);
        Sparse<T, I> back(A, format);
        void *space = buffer();
        back.erase();
        OK(cusparseDenseToSparse_analysis(h, dense(full, byRows), back.descriptor, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, space));
        OK(cusparseDenseToSparse_convert(h, dense(full, byRows), back.descriptor, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, space));
        NEAR(*back, A);
      }
    }

  Reference C = scattered<T>(M, K);
  Matrix<T> a(N, M), b(N, K);
  Sparse<T, I> c(C);
  OK(cusparseSDDMM(h, CUSPARSE_OPERATION_TRANSPOSE, Plain, &alpha<T>, dense(a), dense(b), &beta<T>, c.descriptor, typeOf<T>, CUSPARSE_SDDMM_ALG_DEFAULT, buffer()));
  NEAR(*c, (ALPHA * (*a).op(1) * *b + BETA * C).where([&](int i, int j) { return C(i, j) != 0.0; }));
}

template <class T> void sparseResults() {
  Sparse<T> a(scattered<T>(M, K)), b(scattered<T>(K, N)), c(0.0 * *a * *b), other(scattered<T>(M, K));
  cusparseSpGEMMDescr_t product;
  T zero = narrow<T>(0);
  size_t size;
  int64_t rows, cols, entries;
  OK(cusparseSpGEMM_createDescr(&product));
#define GEMM h, Plain, Plain, &alpha<T>, a.descriptor, b.descriptor, &zero, c.descriptor, typeOf<T>, CUSPARSE_SPGEMM_DEFAULT, product
  for (auto step : {cusparseSpGEMM_workEstimation, cusparseSpGEMM_compute}) {
    OK(step(GEMM, &size, nullptr));
    OK(step(GEMM, &size, allocate<char>(size)));
  }
  OK(cusparseSpMatGetSize(c.descriptor, &rows, &cols, &entries));
  c.entries = entries, c.inner = allocate<int>(entries), c.values = allocate<T>(entries);
  OK(cusparseCsrSetPointers(c.descriptor, c.outer, c.inner, c.values));
  OK(cusparseSpGEMM_copy(GEMM));
  NEAR(*c, ALPHA * *a * *b);

  cusparseMatDescr_t general;
  OK(cusparseCreateMatDescr(&general));
  Sparse<T> sum(Reference(M, K, [](int, int) { return 1; })), transposed(*a, Csc);
  void *space = buffer();
  OK(cusparseXcsrgeam2Nnz(h, M, K, general, a.entries, a.outer, a.inner, general, other.entries, other.outer, other.inner, general, sum.outer, &sum.entries, space));
  OK(SPARSE(csrgeam2)(h, M, K, &alpha<T>, general, a.entries, a.values, a.outer, a.inner, &beta<T>, general, other.entries, other.values, other.outer, other.inner, general, sum.values, sum.outer, sum.inner, space));
  NEAR(*sum, ALPHA * *a + BETA * *other);
  transposed.erase();
  OK(cusparseCsr2cscEx2(h, M, K, a.entries, a.values, a.outer, a.inner, transposed.values, transposed.outer, transposed.inner, typeOf<T>, CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_CSR2CSC_ALG1, buffer()));
  NEAR(*transposed, *a);
  Matrix<T> full = *a;
  int total, *counts = allocate<int>(M);
  OK(SPARSE(nnz)(h, CUSPARSE_DIRECTION_ROW, M, K, general, full.data, full.ld, counts, &total));
  EXPECT(total == a.entries && counts[2] == 0 && counts[3] == a.outer[4] - a.outer[3]);
}

template <class T> void solvers() {
  for (auto fill : {CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER})
    EACH_OP(op) {
      auto diagonal = cusparseDiagType_t(op == fill);
      Sparse<T> a(scattered<T>(M, M), op ? Csr : Coo, fill);
      Reference Op = (*a).triangle(fill, diagonal).op(op);
      OK(cusparseSpMatSetAttribute(a.descriptor, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
      OK(cusparseSpMatSetAttribute(a.descriptor, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
      Vector<T> x(M), y(M);
      Matrix<T> b(M, N), c(M, N);
      cusparseSpSVDescr_t vectorPlan;
      cusparseSpSMDescr_t matrixPlan;
      size_t size;
      OK(cusparseSpSV_createDescr(&vectorPlan));
      OK(cusparseSpSM_createDescr(&matrixPlan));
#define SV h, op, &alpha<T>, a.descriptor, dense(x), dense(y), typeOf<T>, CUSPARSE_SPSV_ALG_DEFAULT, vectorPlan
#define SM h, op, Plain, &alpha<T>, a.descriptor, dense(b), dense(c), typeOf<T>, CUSPARSE_SPSM_ALG_DEFAULT, matrixPlan
      OK(cusparseSpSV_bufferSize(SV, &size));
      OK(cusparseSpSV_analysis(SV, allocate<char>(size)));
      OK(cusparseSpSV_solve(SV));
      NEAR(Op * *y, ALPHA * *x);
      OK(cusparseSpSM_bufferSize(SM, &size));
      OK(cusparseSpSM_analysis(SM, allocate<char>(size)));
      OK(cusparseSpSM_solve(SM));
      NEAR(Op * *c, ALPHA * *b);
    }

  // An incomplete factorisation reproduces its matrix wherever that has entries.
  cusparseMatDescr_t general;
  csrilu02Info_t lu;
  csric02Info_t cholesky;
  int pivot;
  void *space = buffer();
  OK(cusparseCreateMatDescr(&general));
  OK(cusparseCreateCsrilu02Info(&lu));
  OK(cusparseCreateCsric02Info(&cholesky));
  Reference A = scattered<T>(M, M), H = A.mirrored(false, 2);
  Sparse<T> a(A), hermitian(H), gap(A.where([](int i, int j) { return i != 4 || j != 4; }));
#define FACTOR(a, info) h, M, a.entries, general, a.values, a.outer, a.inner, info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, space
  OK(SPARSE(csrilu02_analysis)(FACTOR(a, lu)));
  OK(SPARSE(csrilu02)(FACTOR(a, lu)));
  OK(cusparseXcsrilu02_zeroPivot(h, lu, &pivot));
  NEAR(((*a).triangle(false, true) * (*a).triangle(true)).where([&](int i, int j) { return A(i, j) != 0.0; }), A);
  OK(SPARSE(csrilu02_analysis)(FACTOR(gap, lu)));
  STATUS(CUSPARSE_STATUS_ZERO_PIVOT, cusparseXcsrilu02_zeroPivot(h, lu, &pivot));
  EXPECT(pivot == 4);
  OK(SPARSE(csric02_analysis)(FACTOR(hermitian, cholesky)));
  OK(SPARSE(csric02)(FACTOR(hermitian, cholesky)));
  Reference L = (*hermitian).triangle(false);
  NEAR((L * L.op(2)).where([&](int i, int j) { return H(i, j) != 0.0; }), H);

  auto band = [&](int offset) { return Matrix<T>(Reference(M, 1, [&](int i, int) { return unsigned(i + offset) < M ? A(i, i + offset) : 0; })).data; };
  Matrix<T> b(M, N);
  Reference B = *b;
  OK(SPARSE(gtsv2)(h, M, N, band(-1), band(0), band(1), b.data, b.ld, buffer()));
  NEAR(A.where([](int i, int j) { return abs(i - j) <= 1; }) * *b, B);
}

bool holds(const int *values, const std::vector<int> &wanted) { return std::equal(wanted.begin(), wanted.end(), values); }

void vectorsAndIndices() {
  using T = float;
  cusparseSpVecDescr_t x;
  Vector<T> y(4);
  Reference Y = *y, X(4, 1, [](int i, int) { return i == 0 ? 5 : i == 3 ? 7 : 0; });
  float *values = managed<float>({5, 7}), dot;
  OK(cusparseCreateSpVec(&x, 4, 2, managed<int>({1, 4}), values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ONE, CUDA_R_32F));
  OK(cusparseSpVV(h, Plain, x, dense(y), &dot, CUDA_R_32F, buffer()));
  NEAR(dot, (X.op(1) * Y)(0));
  OK(cusparseAxpby(h, &alpha<T>, x, &beta<T>, dense(y)));
  NEAR(*y, ALPHA * X + BETA * Y);
  OK(cusparseGather(h, dense(y), x));
  EXPECT(values[1] == y.data[3]);
  values[0] = 9;
  OK(cusparseScatter(h, x, dense(y)));
  EXPECT(y.data[0] == 9);

  int *rows = managed<int>({2, 0, 2, 0}), *cols = managed<int>({1, 3, 0, 2}), *order = allocate<int>(4), *offsets = allocate<int>(4);
  OK(cusparseCreateIdentityPermutation(h, 4, order));
  OK(cusparseXcoosortByRow(h, 3, 4, 4, rows, cols, order, buffer()));
  EXPECT(holds(cols, {2, 3, 0, 1}) && holds(order, {3, 1, 2, 0}));
  OK(cusparseXcoo2csr(h, rows, 4, 3, offsets, CUSPARSE_INDEX_BASE_ZERO));
  OK(cusparseXcsr2coo(h, offsets, 4, 3, order, CUSPARSE_INDEX_BASE_ZERO));
  EXPECT(holds(offsets, {0, 2, 2, 4}) && holds(order, {0, 0, 2, 2}));
  cusparseMatDescr_t general;
  OK(cusparseCreateMatDescr(&general));
  cols = managed<int>({3, 1, 0, 2});
  OK(cusparseCreateIdentityPermutation(h, 4, order));
  OK(cusparseXcsrsort(h, 3, 4, 4, general, offsets, cols, order, buffer()));
  EXPECT(holds(cols, {1, 3, 0, 2}) && holds(order, {1, 0, 2, 3}));

  Sparse<T> empty(0.0 * identity(4));
  Y = *y;
  OK(cusparseSpMV(h, Plain, &alpha<T>, empty.descriptor, dense(Vector<T>(4)), &beta<T>, dense(y), CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer()));
  NEAR(*y, BETA * Y);
  STATUS(CUSPARSE_STATUS_INVALID_VALUE, cusparseSpMV(h, Plain, &alpha<T>, empty.descriptor, dense(Vector<T>(5)), &beta<T>, dense(y), CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer()));
}

template <class T> void reusedProduct() {
  Sparse<T> a(scattered<T>(M, K)), b(scattered<T>(K, N)), c(0.0 * *a * *b);
  cusparseSpGEMMDescr_t product;
  T zero = narrow<T>(0);
  size_t sizes[3];
  int64_t rows, cols, entries;
  OK(cusparseSpGEMM_createDescr(&product));
#define PATTERNS h, Plain, Plain, a.descriptor, b.descriptor, c.descriptor, CUSPARSE_SPGEMM_DEFAULT, product
  OK(cusparseSpGEMMreuse_workEstimation(PATTERNS, sizes, nullptr));
  OK(cusparseSpGEMMreuse_workEstimation(PATTERNS, sizes, allocate<char>(sizes[0])));
  OK(cusparseSpGEMMreuse_nnz(PATTERNS, sizes, nullptr, sizes + 1, nullptr, sizes + 2, nullptr));
  OK(cusparseSpGEMMreuse_nnz(PATTERNS, sizes, allocate<char>(sizes[0]), sizes + 1, allocate<char>(sizes[1]), sizes + 2, allocate<char>(sizes[2])));
  OK(cusparseSpMatGetSize(c.descriptor, &rows, &cols, &entries));
  c.entries = entries, c.inner = allocate<int>(entries), c.values = allocate<T>(entries);
  OK(cusparseCsrSetPointers(c.descriptor, c.outer, c.inner, c.values));
  OK(cusparseSpGEMMreuse_copy(PATTERNS, sizes, nullptr));
  OK(cusparseSpGEMMreuse_copy(PATTERNS, sizes, allocate<char>(sizes[0])));
  for (int round = 0; round < 2; round++) {
    for (int e = 0; e < a.entries; e++) a.values[e] = narrow<T>(draw());
    OK(cusparseSpGEMMreuse_compute(GEMM));
    NEAR(*c, ALPHA * *a * *b);
  }
}

template <class T> void olderInterface() {
  constexpr int Count = 2;
  Reference A[Count] = {*dominant<T>(M), *dominant<T>(M)};
  auto band = [&](int offset) { return Matrix<T>(Reference(Count, M, [&](int s, int i) { return unsigned(i + offset) < M ? A[s](i, i + offset) : 0; }), 0).data; };
  for (int reach : {1, 2}) {
    Matrix<T> x(Count, M, 0);
    Reference B = *x;
    OK(reach == 1 ? SPARSE(gtsvInterleavedBatch)(h, 1, M, band(-1), band(0), band(1), x.data, Count, buffer())
                  : SPARSE(gpsvInterleavedBatch)(h, 0, M, band(-2), band(-1), band(0), band(1), band(2), x.data, Count, buffer()));
    Reference product = A[1].where([&](int i, int j) { return abs(i - j) <= reach; }) * (*x).op(1);
    for (int i = 0; i < M; i++) NEAR(product(i, 1), B(1, i));
  }

  Matrix<T> full(M, K);
  Vector<T> y(M);
  T *terms = Vector<T>(2).data;
  Reference want = ALPHA * *full * Reference(K, 1, [&](int i, int) { return i == 1 ? wide(terms[0]) : i == 4 ? wide(terms[1]) : 0; }) + BETA * *y;
  OK(SPARSE(gemvi)(h, Plain, M, K, &alpha<T>, full.data, full.ld, 2, terms, managed<int>({1, 4}), &beta<T>, y.data, CUSPARSE_INDEX_BASE_ZERO, buffer()));
  NEAR(*y, want);

  cusparseMatDescr_t general;
  OK(cusparseCreateMatDescr(&general));
  Reference S = scattered<T>(M, M).mirrored(false, 1), large = S.where([&](int i, int j) { return abs(S(i, j)) > 0.7; });
  auto compress = [&](const Reference &A) {
    Sparse<T> a(A), kept(A);
    int *sizes = allocate<int>(M);
    kept.erase();
    OK(SPARSE(nnz_compress)(h, M, general, a.values, a.outer, sizes, &kept.entries, narrow<T>(0.7)));
    OK(SPARSE(csr2csr_compress)(h, M, M, general, a.values, a.inner, a.outer, a.entries, sizes, kept.values, kept.inner, kept.outer, narrow<T>(0.7)));
    NEAR(*kept, A.where([&](int i, int j) { return abs(A(i, j)) > 0.7; }));
  };
  // A GPU counts negative real entries, and then does not copy them.
  compress(S.where([&](int i, int j) { return isComplex<T> || S(i, j).real() > 0; }));
#ifdef BEYOND_GPU
  compress(S);
#endif
  if constexpr (std::is_same_v<T, double>) {
    T threshold = 0.7;
    Matrix<T> all = S;
    Sparse<T> pruned(S);
    void *space = buffer();
    OK(cusparseDpruneDense2csrNnz(h, M, M, all.data, all.ld, &threshold, general, pruned.outer, &pruned.entries, space));
    OK(cusparseDpruneDense2csr(h, M, M, all.data, all.ld, &threshold, general, pruned.values, pruned.outer, pruned.inner, space));
    NEAR(*pruned, large);
  }

  Sparse<T> a(S);
  cusparseColorInfo_t coloring;
  RealOf<T> everything = 1;
  int *color = allocate<int>(M), colors;
  OK(cusparseCreateColorInfo(&coloring));
  OK(SPARSE(csrcolor)(h, M, a.entries, general, a.values, a.outer, a.inner, &everything, &colors, color, allocate<int>(M), coloring));
  NEAR(S.where([&](int i, int j) { return i == j || (color[i] != color[j] && color[i] < colors); }), S);

  csru2csrInfo_t sorting;
  size_t size;
  OK(cusparseCreateCsru2csrInfo(&sorting));
  for (int i = 0; i < M; i++) std::reverse(a.inner + a.outer[i], a.inner + a.outer[i + 1]), std::reverse(a.values + a.outer[i], a.values + a.outer[i + 1]);
  std::vector<int> reversed(a.inner, a.inner + a.entries);
  OK(SPARSE(csru2csr_bufferSizeExt)(h, M, M, a.entries, a.values, a.outer, a.inner, sorting, &size));
  OK(SPARSE(csru2csr)(h, M, M, a.entries, general, a.values, a.outer, a.inner, sorting, allocate<char>(size)));
  EXPECT(std::equal(a.inner, a.inner + a.entries, Sparse<T>(S).inner) && near(*a, S, 0));
  OK(SPARSE(csr2csru)(h, M, M, a.entries, general, a.values, a.outer, a.inner, sorting, allocate<char>(size)));
  EXPECT(holds(a.inner, reversed) && near(*a, S, 0));
}

// Enough entries that a transposed product is split into parts.
void longTransposedProduct() {
  using T = double;
  Reference A = *Matrix<T>(400, 50);
  Vector<T> x(400), y(50);
  Reference want = ALPHA * A.op(1) * *x + BETA * *y;
  OK(cusparseSpMV(h, CUSPARSE_OPERATION_TRANSPOSE, &alpha<T>, Sparse<T>(A, Coo).descriptor, dense(x), &beta<T>, dense(y), CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, buffer()));
  NEAR(*y, want);
}

int main() {
  OK(cusparseCreate(&h));
  products<float>();
  products<double, int64_t>();
  products<cuComplex>();
  sparseResults<float>();
  sparseResults<cuDoubleComplex>();
  solvers<double>();
  solvers<cuComplex>();
  vectorsAndIndices();
  reusedProduct<double>();
  olderInterface<double>();
  olderInterface<cuComplex>();
  longTransposedProduct();
  OK(cusparseDestroy(h));
  return finish();
}
