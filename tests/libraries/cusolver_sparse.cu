// cuSOLVER's sparse solvers, orderings and refactorisation.
// RUN: gpucc -x c++ -std=c++17 -w -o %t %s -lcusolver -lcusparse && %t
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

// The symbol that objects call which were compiled against older headers of ours, or against NVIDIA's.
extern "C" cusolverStatus_t plainSymbol() asm("cusolverSpScsrlsvqrHost");
template <class Tolerance> int firstSmallPivot(Tolerance tolerance) {
  int count[] = {0, 1, 2}, position = 9;
  float values[] = {1, 1e-4}, b[] = {1, 1}, x[2];
  auto *volatile solve = (cusolverStatus_t (*)(cusolverSpHandle_t, int, int, cusparseMatDescr_t, float *, int *, int *, float *, Tolerance, int, float *, int *))plainSymbol;
  OK(solve(h, 2, 2, general, values, count, count, b, tolerance, 0, x, &position));
  return position;
}

int main() {
  OK(cusolverSpCreate(&h));
  OK(cusparseCreateMatDescr(&general));
  EXPECT(firstSmallPivot(1e-3) == 1 && firstSmallPivot(1e-3f) == 1 && firstSmallPivot(1e-5) == -1 && firstSmallPivot(1e-5f) == -1);
  // A path whose nodes are numbered out of order.
  Reference A(N, N, [](int i, int j) { return i == j ? 4 + i : abs(i * 5 % N - j * 5 % N) == 1 ? -1 : 0; });
  Reference G = *Matrix<T>(N, N) * A;
  Csr a(A), g(G), indefinite(A + -7.5 * identity(N).where([](int i, int) { return i == 3; }));
  Vector<T> b(N);
  Reference B = *b;
  int singularity;
  for (int reorder : {0, 2})
    for (auto solve : {cusolverSpDcsrlsvchol, cusolverSpDcsrlsvqr, cusolverSpDcsrlsvluHost}) {
      Csr &system = solve == cusolverSpDcsrlsvchol ? a : g;
      Vector<T> x(N);
      OK(solve(h, MATRIX(system), b.data, 1e-12, reorder, x.data, &singularity));
      EXPECT(singularity == -1);
      NEAR(*system * *x, B);
    }
  OK(cusolverSpDcsrlsvcholHost(h, MATRIX(indefinite), b.data, 1e-12, 0, Vector<T>(N).data, &singularity));
  EXPECT(singularity == 3);

  int order[N], P[N], Q[N], symmetric;
  void *buffer = allocate<char>(1 << 18);
  OK(cusolverSpXcsrissymHost(h, N, a.entries, general, a.offsets, a.offsets + 1, a.indices, &symmetric));
  EXPECT(symmetric == 1);
  for (auto reorder : {cusolverSpXcsrsymamdHost, cusolverSpXcsrsymrcmHost}) {
    Csr moved(A);
    std::vector<int> map(a.entries);
    for (int e = 0; e < a.entries; e++) map[e] = e;
    OK(reorder(h, PATTERN(a), order));
    OK(cusolverSpXcsrpermHost(h, N, PATTERN(moved), order, order, map.data(), buffer));
    for (int e = 0; e < a.entries; e++) moved.values[e] = a.values[map[e]];
    NEAR(*moved, Reference(N, N, [&](int i, int j) { return A(order[i], order[j]); }));
    if (reorder == cusolverSpXcsrsymrcmHost) NEAR(*moved, (*moved).where([](int i, int j) { return abs(i - j) <= 1; }));
  }

  size_t internal, work;
  Vector<T> x(N), scratch(N);
  csrqrInfo_t qr;
  OK(cusolverSpCreateCsrqrInfo(&qr));
  OK(cusolverSpXcsrqrAnalysis(h, N, PATTERN(a), qr));
  OK(cusolverSpDcsrqrBufferInfo(h, N, MATRIX(a), qr, &internal, &work));
  OK(cusolverSpDcsrqrSetup(h, N, MATRIX(a), 0.5, qr));
  OK(cusolverSpDcsrqrFactor(h, N, N, a.entries, Matrix<T>(B).data, x.data, qr, allocate<char>(work)));
  NEAR((A + -0.5 * identity(N)) * *x, B);

  csrluInfoHost_t lu;
  Csr l(A), u(A), doubled(2.0 * G);
  OK(cusolverSpCreateCsrluInfoHost(&lu));
  OK(cusolverSpXcsrluAnalysisHost(h, PATTERN(g), lu));
  OK(cusolverSpDcsrluBufferInfoHost(h, MATRIX(g), lu, &internal, &work));
  OK(cusolverSpDcsrluFactorHost(h, MATRIX(g), lu, 1, buffer));
  OK(cusolverSpXcsrluNnzHost(h, &l.entries, &u.entries, lu));
  OK(cusolverSpDcsrluExtractHost(h, P, Q, general, l.values, l.offsets, l.indices, general, u.values, u.offsets, u.indices, lu, buffer));
  NEAR((*l + identity(N)) * *u, Reference(N, N, [&](int i, int j) { return G(P[i], Q[j]); }));

#define ARRAYS(a) a.entries, a.offsets, a.indices, a.values
  cusolverRfHandle_t rf;
  int *deviceP = managed<int>({P, P + N}), *deviceQ = managed<int>({Q, Q + N});
  OK(cusolverRfCreate(&rf));
  OK(cusolverRfSetMatrixFormat(rf, CUSOLVERRF_MATRIX_FORMAT_CSR, CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L));
  OK(cusolverRfSetupHost(N, ARRAYS(g), ARRAYS(l), ARRAYS(u), P, Q, rf));
  OK(cusolverRfAnalyze(rf));
  OK(cusolverRfResetValues(N, ARRAYS(doubled), deviceP, deviceQ, rf));
  OK(cusolverRfRefactor(rf));
  OK(cusolverRfSolve(rf, deviceP, deviceQ, 1, scratch.data, N, b.data, N));
  NEAR(2.0 * G * *b, B);

  double *members[] = {g.values, doubled.values}, **sides = managed<double *>({Matrix<T>(B).data, Matrix<T>(B).data});
  int positions[2];
  OK(cusolverRfCreate(&rf));
  OK(cusolverRfSetMatrixFormat(rf, CUSOLVERRF_MATRIX_FORMAT_CSR, CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L));
  OK(cusolverRfBatchSetupHost(2, N, g.entries, g.offsets, g.indices, members, ARRAYS(l), ARRAYS(u), P, Q, rf));
  OK(cusolverRfBatchAnalyze(rf));
  OK(cusolverRfBatchRefactor(rf));
  OK(cusolverRfBatchZeroPivot(rf, positions));
  OK(cusolverRfBatchSolve(rf, deviceP, deviceQ, 1, allocate<T>(4 * N), N, sides, N));
  NEAR(2.0 * G * Reference(N, 1, [&](int i, int) { return sides[1][i]; }), B);

  // Two systems with the pattern of A, the second twice the first.
  std::vector<T> both(a.values, a.values + a.entries);
  for (int e = 0; e < a.entries; e++) both.push_back(2 * a.values[e]);
  Matrix<T> given(N, 2, 0), found(N, 2, 0);
  OK(cusolverSpCreateCsrqrInfo(&qr));
  OK(cusolverSpXcsrqrAnalysisBatched(h, N, PATTERN(a), qr));
  OK(cusolverSpDcsrqrBufferInfoBatched(h, N, MATRIX(a), 2, qr, &internal, &work));
  OK(cusolverSpDcsrqrsvBatched(h, N, N, a.entries, general, managed(both), a.offsets, a.indices, given.data, found.data, 2, qr, allocate<char>(work)));
  NEAR(A * *found * Reference(2, 1, [](int i, int) { return i + 1; }).diagonal(), *given);

  T *eigenvalue = allocate<T>(1);
  int count;
  OK(cusolverSpDcsreigvsi(h, MATRIX(a), 0.1 + 3, Matrix<T>(B).data, 1000, 1e-12, eigenvalue, x.data));
  EXPECT(near(A * *x, *eigenvalue * *x, 1e-8) && near(((*x).op(1) * *x)(0), 1, 1e-8));
  OK(cusolverSpDcsreigsHost(h, MATRIX(a), {*eigenvalue - 0.01, -0.01}, {*eigenvalue + 0.01, 0.01}, &count));
  EXPECT(count == 1);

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
  return finish();
}
