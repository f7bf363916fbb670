// cuSOLVER's sparse solvers, orderings and refactorisation.
// An H200 with CUDA 13.0 passes it too, without -DBEYOND_GPU.
// RUN: gpucc -x c++ -std=c++17 -w -DBEYOND_GPU -o %t %s -lcusolver -lcusparse && %t
#include "Inputs/harness.cuh"
#include <cusolverRf.h>
#include <cusolverSp_LOWLEVEL_PREVIEW.h>

using T = double;
constexpr int N = 12;
cusolverSpHandle_t h;
cusparseMatDescr_t general;

struct Csr {
  int entries, *offsets, *indices;
  T *values;

  Csr(const Reference &a) : entries(0), offsets(allocate<int>(N + 1)), indices(allocate<int>(N * N)), values(allocate<T>(N * N)) {
    offsets[0] = 0;
    for (int i = 0; i < N; offsets[++i] = entries)
      for (int j = 0; j < N; j++)
        if (a(i, j) != 0.0) indices[entries] = j, values[entries++] = a(i, j).real();
  }
  Reference operator*() const {
    Reference a = 0.0 * identity(N);
    for (int i = 0; i < N; i++)
      for (int e = offsets[i]; e < offsets[i + 1]; e++) a.values[i + indices[e] * N] = values[e];
    return a;
  }
};
#define PATTERN(a) N, a.entries, general, a.offsets, a.indices
#define MATRIX(a) N, a.entries, general, a.values, a.offsets, a.indices

#define ARRAYS(a) a.entries, a.offsets, a.indices, a.values

// A path whose nodes are numbered out of order, and a matrix that is not symmetric.
const Reference A(N, N, [](int i, int j) { return i == j ? 4 + i : abs(i * 5 % N - j * 5 % N) == 1 ? -1 : 0; });
const Reference G = *Matrix<T>(N, N) * A, B = *Vector<T>(N);
T *rightSide() { return Matrix<T>(B).data; }
Reference column(const T *x) { return {N, 1, [&](int i, int) { return x[i]; }}; }
size_t internal, work;

// The symbol that objects call which were compiled against older headers of ours, or against NVIDIA's.
extern "C" cusolverStatus_t plainSymbol() asm("cusolverSpScsrlsvqrHost");
template <class Tolerance> int firstSmallPivot(Tolerance tolerance) {
  int count[] = {0, 1, 2}, position = 9;
  float values[] = {1, 1e-4}, b[] = {1, 1}, x[2];
  auto *volatile solve = (cusolverStatus_t (*)(cusolverSpHandle_t, int, int, cusparseMatDescr_t, float *, int *, int *, float *, Tolerance, int, float *, int *))plainSymbol;
  OK(solve(h, 2, 2, general, values, count, count, b, tolerance, 0, x, &position));
  return position;
}

void systems() {
  EXPECT(firstSmallPivot(1e-3f) == 1 && firstSmallPivot(1e-5f) == -1);
#ifdef BEYOND_GPU
  EXPECT(firstSmallPivot(1e-3) == 1 && firstSmallPivot(1e-5) == -1);
#endif
  Csr a(A), g(G);
  int singularity;
  for (int reorder : {0, 2})
    for (auto solve : {cusolverSpDcsrlsvchol, cusolverSpDcsrlsvqr, cusolverSpDcsrlsvluHost}) {
      Csr &system = solve == cusolverSpDcsrlsvchol ? a : g;
      Vector<T> x(N);
      OK(solve(h, MATRIX(system), rightSide(), 1e-12, reorder, x.data, &singularity));
      EXPECT(singularity == -1);
      NEAR(*system * *x, B);
    }

  // A Hermitian matrix with the pattern of A.
  Reference H(N, N, [&](int i, int j) { return A(i, j) * Z(1, i < j ? 0.5 : i > j ? -0.5 : 0); });
  cuDoubleComplex *entries = allocate<cuDoubleComplex>(a.entries);
  for (int i = 0; i < N; i++)
    for (int e = a.offsets[i]; e < a.offsets[i + 1]; e++) entries[e] = narrow<cuDoubleComplex>(H(i, a.indices[e]));
  for (auto solve : {cusolverSpZcsrlsvchol, cusolverSpZcsrlsvqr, cusolverSpZcsrlsvluHost}) {
    Vector<cuDoubleComplex> right(N), solution(N);
    OK(solve(h, N, a.entries, general, entries, a.offsets, a.indices, right.data, 1e-12, 0, solution.data, &singularity));
    NEAR(H * *solution, *right);
  }
}

// Cholesky names a pivot by its place in the postorder of the elimination tree. On the device it counts a negative one from 1.
void badPivots() {
  const int places[N] = {4, 7, 1, 6, 0, 5, 8, 2, 9, 3, 10, 11};
  for (int row = 0; row < N; row++)
    for (double pivot : {-0.5, 1e-20}) {
      Csr a(Reference(N, N, [&](int i, int j) { return i == row && j == row ? pivot : i == row || j == row ? 1e-30 * A(i, j) : A(i, j); }));
      int onHost, onDevice, bySteps;
      OK(cusolverSpDcsrlsvcholHost(h, MATRIX(a), rightSide(), 1e-6, 0, allocate<T>(N), &onHost));
      OK(cusolverSpDcsrlsvchol(h, MATRIX(a), rightSide(), 1e-6, 0, allocate<T>(N), &onDevice));
      csrcholInfo_t steps;
      OK(cusolverSpCreateCsrcholInfo(&steps));
      OK(cusolverSpXcsrcholAnalysis(h, PATTERN(a), steps));
      OK(cusolverSpDcsrcholBufferInfo(h, MATRIX(a), steps, &internal, &work));
      void *buffer = allocate<char>(work);
      OK(cusolverSpDcsrcholFactor(h, MATRIX(a), steps, buffer));
      OK(cusolverSpDcsrcholZeroPivot(h, steps, 1e-6, &bySteps));
      OK(cusolverSpDcsrcholSolve(h, N, rightSide(), allocate<T>(N), steps, buffer));
      EXPECT(onHost == places[row] && onDevice == onHost + (pivot < 0));
      EXPECT(bySteps == onDevice);
      if (pivot > 0) {
        T *diagonal = allocate<T>(N);
        OK(cusolverSpDcsrcholDiag(h, steps, diagonal));
        EXPECT(diagonal[places[row]] < 1e-6);
      }
    }

  Csr singular(A.where([](int i, int j) { return i != 3 && j != 3; }));
  int singularity;
  T *x = rightSide();
  OK(cusolverSpDcsrlsvluHost(h, MATRIX(singular), rightSide(), 1e-6, 0, x, &singularity));
  EXPECT(singularity == 3 && !std::isfinite(x[3]));
}

void orderings() {
  Csr a(A);
  int order[N], symmetric;
  OK(cusolverSpXcsrissymHost(h, N, a.entries, general, a.offsets, a.offsets + 1, a.indices, &symmetric));
  EXPECT(symmetric == 1);
  for (auto reorder : {cusolverSpXcsrsymamdHost, cusolverSpXcsrsymrcmHost}) {
    Csr moved(A);
    std::vector<int> map(a.entries);
    for (int e = 0; e < a.entries; e++) map[e] = e;
    OK(reorder(h, PATTERN(a), order));
    OK(cusolverSpXcsrpermHost(h, N, PATTERN(moved), order, order, map.data(), allocate<char>(1 << 18)));
    for (int e = 0; e < a.entries; e++) moved.values[e] = a.values[map[e]];
    NEAR(*moved, Reference(N, N, [&](int i, int j) { return A(order[i], order[j]); }));
    if (reorder == cusolverSpXcsrsymrcmHost) NEAR(*moved, (*moved).where([](int i, int j) { return abs(i - j) <= 1; }));
  }
}

void qrBySteps() {
  Csr a(A);
  Vector<T> x(N);
  csrqrInfo_t qr;
  OK(cusolverSpCreateCsrqrInfo(&qr));
  OK(cusolverSpXcsrqrAnalysis(h, N, PATTERN(a), qr));
  OK(cusolverSpDcsrqrBufferInfo(h, N, MATRIX(a), qr, &internal, &work));
  OK(cusolverSpDcsrqrSetup(h, N, MATRIX(a), 0.5, qr));
  OK(cusolverSpDcsrqrFactor(h, N, N, a.entries, rightSide(), x.data, qr, allocate<char>(work)));
  NEAR((A + -0.5 * identity(N)) * *x, B);

  // Two systems with the pattern of A, the second twice the first.
  std::vector<T> both(a.values, a.values + a.entries);
  for (int e = 0; e < a.entries; e++) both.push_back(2 * a.values[e]);
  Matrix<T> given(N, 2, 0), found(N, 2, 0);
  OK(cusolverSpCreateCsrqrInfo(&qr));
  OK(cusolverSpXcsrqrAnalysisBatched(h, N, PATTERN(a), qr));
  OK(cusolverSpDcsrqrBufferInfoBatched(h, N, MATRIX(a), 2, qr, &internal, &work));
  OK(cusolverSpDcsrqrsvBatched(h, N, N, a.entries, general, managed(both), a.offsets, a.indices, given.data, found.data, 2, qr, allocate<char>(work)));
  NEAR(A * *found * Reference(2, 1, [](int i, int) { return i + 1; }).diagonal(), *given);
}

void refactoring() {
  csrluInfoHost_t lu;
  Csr g(G), l(A), u(A), doubled(2.0 * G);
  int *P = allocate<int>(N), *Q = allocate<int>(N);
  OK(cusolverSpCreateCsrluInfoHost(&lu));
  OK(cusolverSpXcsrluAnalysisHost(h, PATTERN(g), lu));
  OK(cusolverSpDcsrluBufferInfoHost(h, MATRIX(g), lu, &internal, &work));
  void *buffer = allocate<char>(work);
  OK(cusolverSpDcsrluFactorHost(h, MATRIX(g), lu, 1, buffer));
  OK(cusolverSpXcsrluNnzHost(h, &l.entries, &u.entries, lu));
  OK(cusolverSpDcsrluExtractHost(h, P, Q, general, l.values, l.offsets, l.indices, general, u.values, u.offsets, u.indices, lu, buffer));
  NEAR((*l + identity(N)) * *u, Reference(N, N, [&](int i, int j) { return G(P[i], Q[j]); }));

  cusolverRfHandle_t rf;
  T *x = rightSide(), *y = rightSide(), *scratch = allocate<T>(4 * N);
  OK(cusolverRfCreate(&rf));
  OK(cusolverRfSetMatrixFormat(rf, CUSOLVERRF_MATRIX_FORMAT_CSR, CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L));
  OK(cusolverRfSetupHost(N, ARRAYS(g), ARRAYS(l), ARRAYS(u), P, Q, rf));
#ifdef BEYOND_GPU // It returns success and leaves the work undone.
  STATUS(CUSOLVER_STATUS_INVALID_VALUE, cusolverRfRefactor(rf));
#endif
  OK(cusolverRfAnalyze(rf));
  OK(cusolverRfResetValues(N, ARRAYS(doubled), P, Q, rf));
#ifdef BEYOND_GPU // It takes the matrix for its factors.
  STATUS(CUSOLVER_STATUS_INVALID_VALUE, cusolverRfSolve(rf, P, Q, 1, scratch, N, x, N));
#endif
  OK(cusolverRfRefactor(rf));
  OK(cusolverRfSolve(rf, P, Q, 1, scratch, N, x, N));
  NEAR(2.0 * G * column(x), B);
  STATUS(CUSOLVER_STATUS_INVALID_VALUE, cusolverRfSolve(rf, P, Q, 2, scratch, N, allocate<T>(2 * N), N));
  // Without new values, the factors are factored.
  OK(cusolverRfRefactor(rf));
  OK(cusolverRfSolve(rf, P, Q, 1, scratch, N, y, N));
  EXPECT(near((*l + 2.0 * *u) * Reference(N, 1, [&](int i, int) { return y[Q[i]]; }), Reference(N, 1, [&](int i, int) { return B(P[i]); }), 1e-8));

#ifdef BEYOND_GPU // It crashes in cusolverRfBatchAnalyze.
  double *members[] = {g.values, doubled.values}, **sides = managed<double *>({rightSide(), rightSide()});
  int positions[2];
  OK(cusolverRfCreate(&rf));
  OK(cusolverRfSetMatrixFormat(rf, CUSOLVERRF_MATRIX_FORMAT_CSR, CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L));
  OK(cusolverRfBatchSetupHost(2, N, g.entries, g.offsets, g.indices, members, ARRAYS(l), ARRAYS(u), P, Q, rf));
  OK(cusolverRfBatchAnalyze(rf));
  OK(cusolverRfBatchRefactor(rf));
  OK(cusolverRfBatchZeroPivot(rf, positions));
  OK(cusolverRfBatchSolve(rf, P, Q, 1, scratch, N, sides, N));
  NEAR(2.0 * G * column(sides[1]), B);
#endif
}

void eigenvalues() {
  Csr a(A);
  Vector<T> x(N);
  T *eigenvalue = allocate<T>(1);
  int count;
  OK(cusolverSpDcsreigvsi(h, MATRIX(a), 0.1 + 3, rightSide(), 1000, 1e-12, eigenvalue, x.data));
  EXPECT(near(A * *x, *eigenvalue * *x, 1e-8) && near(((*x).op(1) * *x)(0), 1, 1e-8));
  OK(cusolverSpDcsreigsHost(h, MATRIX(a), {*eigenvalue - 0.01, -0.01}, {*eigenvalue + 0.01, 0.01}, &count));
  EXPECT(count == 1);
}

int main() {
  OK(cusolverSpCreate(&h));
  OK(cusparseCreateMatDescr(&general));
  systems(), badPivots(), orderings(), qrBySteps(), refactoring(), eigenvalues();
  return finish();
}
