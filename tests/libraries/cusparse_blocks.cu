// cuSPARSE's formats with blocks and padding, against textbook arithmetic.
// An H100 with CUDA 13.0 passes it too.
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lcusparse && %t
#include "Inputs/harness.cuh"
#include <cusparse.h>

cusparseHandle_t h;
void *buffer() { return allocate<char>(1 << 18); }
constexpr int Mb = 4, Nb = 3, Dim = 3, M = Mb * Dim, K = Nb * Dim, N = 2;
constexpr auto Plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr auto Policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;
constexpr auto I32 = CUSPARSE_INDEX_32I;
#define SPARSE(name) pick<T>(cusparseS##name, cusparseD##name, cusparseC##name, cusparseZ##name)
#define EACH_DIRECTION(dir) for (auto dir : {CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN})

bool kept(int i, int j) { return i / Dim == j / Dim || (i / Dim + j / Dim) % 3 != 0; }

template <class T> struct Blocks {
  int mb, nb, count, height, width, base;
  cusparseDirection_t dir;
  int *offsets, *indices;
  T *values;
  cusparseMatDescr_t descr;

  int at(int block, int i, int j) const { return block * height * width + (dir ? i + j * height : i * width + j); }
  Blocks(const Reference &a, int height, int width, cusparseDirection_t dir, int base)
      : mb((a.rows + height - 1) / height), nb((a.cols + width - 1) / width), count(0), height(height), width(width), base(base), dir(dir),
        offsets(allocate<int>(mb + 1)), indices(allocate<int>(mb * nb)), values(allocate<T>(mb * nb * height * width)) {
    offsets[0] = base;
    for (int I = 0; I < mb; offsets[++I] = count + base)
      for (int J = 0; J < nb; J++) {
        bool any = false;
        for (int i = 0; i < height; i++)
          for (int j = 0; j < width; j++) {
            Z value = I * height + i < a.rows && J * width + j < a.cols ? a(I * height + i, J * width + j) : 0;
            values[at(count, i, j)] = narrow<T>(value), any |= value != 0.0;
          }
        if (any) indices[count++] = J + base;
      }
    cusparseCreateMatDescr(&descr);
    cusparseSetMatIndexBase(descr, cusparseIndexBase_t(base));
  }
  Reference operator*() const {
    return {mb * height, nb * width, [&](int i, int j) {
              for (int e = offsets[i / height] - base; e < offsets[i / height + 1] - base; e++)
                if (indices[e] - base == j / width) return wide(values[at(e, i % height, j % width)]);
              return Z();
            }};
  }
  Blocks erased() && {
    std::fill_n(offsets, mb + 1, -9), std::fill_n(indices, mb * nb, -9), std::fill_n(values, mb * nb * height * width, narrow<T>(9));
    return *this;
  }
};
#define ARRAYS(a) a.descr, a.values, a.offsets, a.indices

template <class T> void products() {
  EACH_DIRECTION(dir) {
    Reference A = (*Matrix<T>(M, K)).where(kept);
    Blocks<T> a(A, Dim, Dim, dir, dir);
    Vector<T> x(K), y(M);
    Reference want = ALPHA * A * *x + BETA * *y;
    OK(SPARSE(bsrmv)(h, dir, Plain, Mb, Nb, a.count, &alpha<T>, ARRAYS(a), Dim, x.data, &beta<T>, y.data));
    NEAR(*y, want);

    // Only the second row of blocks, without its last block.
    int *ends = managed<int>({0, a.offsets[2] - 1, 0, 0}), dropped = a.indices[ends[1] - a.base] - a.base;
    Reference Y = *y, all = ALPHA * A.where([&](int, int j) { return j / Dim != dropped; }) * *x + BETA * Y;
    OK(SPARSE(bsrxmv)(h, dir, Plain, 1, Mb, Nb, a.count, &alpha<T>, a.descr, a.values, managed<int>({1 + a.base}), a.offsets, ends, a.indices, Dim, x.data, &beta<T>, y.data));
    NEAR(*y, Reference(M, 1, [&](int i, int) { return i / Dim == 1 ? all(i) : Y(i); }));

    for (auto op : {Plain, CUSPARSE_OPERATION_TRANSPOSE}) {
      Matrix<T> b = operand<T>(op, K, N), c(M, N);
      want = ALPHA * A * (*b).op(op) + BETA * *c;
      OK(SPARSE(bsrmm)(h, dir, Plain, op, Mb, N, Nb, a.count, &alpha<T>, ARRAYS(a), Dim, b.data, b.ld, &beta<T>, c.data, c.ld));
      NEAR(*c, want);
    }
  }
}

template <class T> void solvers() {
  bsrsv2Info_t sv;
  bsrsm2Info_t sm;
  bsrilu02Info_t lu;
  bsric02Info_t cholesky;
  int size, pivot;
  OK(cusparseCreateBsrsv2Info(&sv));
  OK(cusparseCreateBsrsm2Info(&sm));
  OK(cusparseCreateBsrilu02Info(&lu));
  OK(cusparseCreateBsric02Info(&cholesky));
  EACH_DIRECTION(dir) {
    Reference A = (*dominant<T>(M)).where(kept), H = A.mirrored(false, 2);
    Blocks<T> a(A, Dim, Dim, dir, dir), hermitian(H, Dim, Dim, dir, 0);
    void *space = buffer();
    for (int upper : {0, 1})
      for (auto op = Plain; op <= 1 + isComplex<T>; op = cusparseOperation_t(op + 1)) {
        bool unit = op == upper;
        auto opX = cusparseOperation_t(upper);
        cusparseSetMatFillMode(a.descr, cusparseFillMode_t(upper));
        cusparseSetMatDiagType(a.descr, cusparseDiagType_t(unit));
        Reference Op = A.triangle(upper, unit).op(op);
        Vector<T> f(M), x(M);
        Matrix<T> b = operand<T>(opX, M, N), c = operand<T>(opX, M, N);
        OK(SPARSE(bsrsv2_bufferSize)(h, dir, op, Mb, a.count, ARRAYS(a), Dim, sv, &size));
        OK(SPARSE(bsrsv2_analysis)(h, dir, op, Mb, a.count, ARRAYS(a), Dim, sv, Policy, space));
        OK(SPARSE(bsrsv2_solve)(h, dir, op, Mb, a.count, &alpha<T>, ARRAYS(a), Dim, sv, f.data, x.data, Policy, space));
        OK(cusparseXbsrsv2_zeroPivot(h, sv, &pivot));
        NEAR(Op * *x, ALPHA * *f);
        OK(SPARSE(bsrsm2_bufferSize)(h, dir, op, opX, Mb, N, a.count, ARRAYS(a), Dim, sm, &size));
        OK(SPARSE(bsrsm2_analysis)(h, dir, op, opX, Mb, N, a.count, ARRAYS(a), Dim, sm, Policy, space));
        OK(SPARSE(bsrsm2_solve)(h, dir, op, opX, Mb, N, a.count, &alpha<T>, ARRAYS(a), Dim, sm, b.data, b.ld, c.data, c.ld, Policy, space));
        NEAR(Op * (*c).op(opX), ALPHA * (*b).op(opX));
      }

#define FACTOR(name, a, info)                                                                       \
  OK(SPARSE(name##_bufferSize)(h, dir, Mb, a.count, ARRAYS(a), Dim, info, &size));                  \
  OK(SPARSE(name##_analysis)(h, dir, Mb, a.count, ARRAYS(a), Dim, info, Policy, space)); \
  OK(SPARSE(name)(h, dir, Mb, a.count, ARRAYS(a), Dim, info, Policy, space))
    FACTOR(bsrilu02, a, lu);
    OK(cusparseXbsrilu02_zeroPivot(h, lu, &pivot));
    NEAR(((*a).triangle(false, true) * (*a).triangle(true)).where(kept), A);
    FACTOR(bsric02, hermitian, cholesky);
    Reference L = (*hermitian).triangle(false);
    NEAR((L * L.op(2)).where(kept), H);
    Blocks<T> singular(A.where([](int i, int j) { return i != 7; }), Dim, Dim, dir, 1);
    FACTOR(bsrilu02, singular, lu);
    STATUS(CUSPARSE_STATUS_ZERO_PIVOT, cusparseXbsrilu02_zeroPivot(h, lu, &pivot));
    EXPECT(pivot == 7 / Dim + 1);
  }
}

template <class T> void conversions() {
  EACH_DIRECTION(dir) {
    // The last blocks stick out of the matrix.
    Reference A = (*Matrix<T>(M - 1, K - 1)).where(kept);
    Blocks<T> csr(A, 1, 1, dir, dir), square(A, Dim, Dim, dir, 0), oblong(A, 2, 3, dir, 1);
    auto b = Blocks<T>(A, Dim, Dim, dir, 0).erased(), g = Blocks<T>(A, 2, 3, dir, 1).erased(), again = Blocks<T>(A, 2, 3, dir, 1).erased();
    int total = 0;
    void *space = buffer();
    OK(cusparseXcsr2bsrNnz(h, dir, A.rows, A.cols, csr.descr, csr.offsets, csr.indices, Dim, b.descr, b.offsets, &total));
    OK(SPARSE(csr2bsr)(h, dir, A.rows, A.cols, ARRAYS(csr), Dim, ARRAYS(b)));
    EXPECT(total == square.count && near(*b, *square, 0));
    OK(cusparseXcsr2gebsrNnz(h, dir, A.rows, A.cols, csr.descr, csr.offsets, csr.indices, g.descr, g.offsets, 2, 3, &total, space));
    OK(SPARSE(csr2gebsr)(h, dir, A.rows, A.cols, ARRAYS(csr), ARRAYS(g), 2, 3, space));
    EXPECT(total == oblong.count && near(*g, *oblong, 0));
    OK(cusparseXgebsr2gebsrNnz(h, dir, Mb, Nb, b.count, b.descr, b.offsets, b.indices, Dim, Dim, again.descr, again.offsets, 2, 3, &total, space));
    OK(SPARSE(gebsr2gebsr)(h, dir, Mb, Nb, b.count, ARRAYS(b), Dim, Dim, ARRAYS(again), 2, 3, space));
    EXPECT(near(*again, *oblong, 0));

    auto back = Blocks<T>(*square, 1, 1, dir, 1).erased();
    OK(SPARSE(bsr2csr)(h, dir, Mb, Nb, ARRAYS(square), Dim, ARRAYS(back)));
    EXPECT(back.offsets[M] - 1 == square.count * Dim * Dim && near(*back, *square, 0));
    OK(SPARSE(gebsr2csr)(h, dir, g.mb, g.nb, ARRAYS(oblong), 2, 3, ARRAYS(back)));
    EXPECT(near(*back, *oblong, 0));

    // The blocks move as they are, so read in the other direction they are transposed.
    auto t = Blocks<T>(A.op(1), 3, 2, cusparseDirection_t(!dir), 1).erased();
    OK(SPARSE(gebsr2gebsc)(h, g.mb, g.nb, g.count, g.values, g.offsets, g.indices, 2, 3, t.values, t.indices, t.offsets, CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ONE, space));
    EXPECT(near(*t, (*g).op(1), 0));
  }
}

void generic() {
  using T = float;
  auto dense = [](const Matrix<T> &a) {
    cusparseDnMatDescr_t created;
    OK(cusparseCreateDnMat(&created, a.rows, a.cols, a.ld, a.data, CUDA_R_32F, CUSPARSE_ORDER_COL));
    return created;
  };
  auto timesVector = [](cusparseSpMatDescr_t a, const Reference &A) {
    Vector<T> x(A.cols), y(A.rows);
    cusparseDnVecDescr_t vx, vy;
    OK(cusparseCreateDnVec(&vx, x.n, x.data, CUDA_R_32F));
    OK(cusparseCreateDnVec(&vy, y.n, y.data, CUDA_R_32F));
    Reference want = ALPHA * A * *x + BETA * *y;
    OK(cusparseSpMV(h, Plain, &alpha<T>, a, vx, &beta<T>, vy, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer()));
    NEAR(*y, want);
  };
  auto timesMatrix = [&](cusparseSpMatDescr_t a, const Reference &A) {
    Matrix<T> b(A.cols, 4, 0), c(A.rows, 4, 0);
    Reference want = ALPHA * A * *b + BETA * *c;
    OK(cusparseSpMM(h, Plain, Plain, &alpha<T>, a, dense(b), &beta<T>, dense(c), CUDA_R_32F, CUSPARSE_SPMM_ALG_DEFAULT, buffer()));
    NEAR(*c, want);
  };
  auto listed = [](int rows, int cols, std::vector<double> byRows) { return Reference(rows, cols, [&](int i, int j) { return byRows[i * cols + j]; }); };
  cusparseSpMatDescr_t a;
  Reference A = (*Matrix<T>(M, K)).where(kept);
  Blocks<T> bsr(A, Dim, Dim, CUSPARSE_DIRECTION_ROW, 0);
  OK(cusparseCreateBsr(&a, Mb, Nb, bsr.count, Dim, Dim, bsr.offsets, bsr.indices, bsr.values, I32, I32, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F, CUSPARSE_ORDER_ROW));
  timesVector(a, A);
  timesMatrix(a, A);

  OK(cusparseCreateSlicedEll(&a, 3, 3, 4, 6, 2, managed<int>({0, 4, 6}), managed<int>({0, 1, 2, -1, 1, -1}), managed<T>({1, 3, 2, 0, 4, 0}), I32, I32, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  timesVector(a, listed(3, 3, {1, 0, 2, 0, 3, 0, 0, 4, 0}));

  A = listed(4, 6, {1, 2, 0, 0, 3, 4, 5, 6, 0, 0, 7, 8, 0, 0, 9, 1, 0, 0, 0, 0, 2, 3, 0, 0});
  T *values = managed(std::vector<T>(16));
  OK(cusparseCreateBlockedEll(&a, 4, 6, 2, 4, managed<int>({0, 2, 1, -1}), values, I32, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  std::copy_n(std::vector<T>{1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 0, 0, 2, 3, 0, 0}.data(), 16, values);
  timesMatrix(a, A);
}

int main() {
  OK(cusparseCreate(&h));
  products<float>();
  products<cuDoubleComplex>();
  solvers<double>();
  solvers<cuDoubleComplex>();
  conversions<float>();
  generic();
  return finish();
}
