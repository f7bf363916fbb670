// cuSOLVER's reductions, iterative methods and whole solvers, against textbook arithmetic.
// An H200 with CUDA 13.0 passes it too, without -DBEYOND_GPU.
// RUN: gpucc -x c++ -std=c++17 -DBEYOND_GPU -o %t %s -lcusolver && %t 2> %t.err
// RUN: test $(grep -c 'warning: sytri inverts the matrix here' %t.err) = 1
#include "Inputs/harness.cuh"
#include <array>
#include <cusolverDn.h>

cusolverDnHandle_t h;
cusolverDnParams_t params;
int *info;
constexpr int M = 7, N = 5, Size = 1 << 20;
constexpr auto Lower = CUBLAS_FILL_MODE_LOWER, Upper = CUBLAS_FILL_MODE_UPPER;
constexpr auto Vectors = CUSOLVER_EIG_MODE_VECTOR;
char *space;
std::vector<char> hostSpace(16 * Size);
#define WORK (T *)space, Size
#define BUFFERS space, 16 * Size, hostSpace.data(), hostSpace.size()
#define PAIR(real, complex) pick<T>(cusolverDnS##real, cusolverDnD##real, cusolverDnC##complex, cusolverDnZ##complex)
#define DENSE(name) PAIR(name, name)
#define DONE(...) (*info = 99, OK(__VA_ARGS__), EXPECT(*info == 0))

template <class T> void reductions() {
  using R = RealOf<T>;
  Vector<R> d(N), e(N);
  Vector<T> tau(N), tauP(N);
  auto banded = [&](bool below) { return Reference(N, N, [&](int i, int j) { return i == j ? d.data[i] : j == i + 1 || (below && i == j + 1) ? e.data[std::min(i, j)] : 0; }); };
  Matrix<T> a(M, N);
  Reference A = *a;
  DONE(DENSE(gebrd)(h, M, N, a.data, a.ld, d.data, e.data, tau.data, tauP.data, WORK, info));
  Matrix<T> q = *a, p = (*a).block(N, N);
  DONE(PAIR(orgbr, ungbr)(h, CUBLAS_SIDE_LEFT, M, N, N, q.data, q.ld, tau.data, WORK, info));
  DONE(PAIR(orgbr, ungbr)(h, CUBLAS_SIDE_RIGHT, N, N, N, p.data, p.ld, tauP.data, WORK, info));
  NEAR(*q * banded(false) * *p, A);

  Reference H = (*Matrix<T>(N, N)).mirrored(false, 2);
  Matrix<T> s = H, c(N, 2);
  Reference C = *c;
  DONE(PAIR(sytrd, hetrd)(h, Lower, N, s.data, s.ld, d.data, e.data, tau.data, WORK, info));
  DONE(PAIR(ormtr, unmtr)(h, CUBLAS_SIDE_LEFT, Lower, CUBLAS_OP_N, N, 2, s.data, s.ld, tau.data, c.data, c.ld, WORK, info));
  DONE(PAIR(orgtr, ungtr)(h, Lower, N, s.data, s.ld, tau.data, WORK, info));
  NEAR(*s * banded(true) * (*s).op(2), H);
  NEAR(*c, *s * C);

  Matrix<T> v = A, triangle(N, N);
  DONE(DENSE(geqrf)(h, M, N, v.data, v.ld, tau.data, WORK, info));
  Reference V = (*v).triangle(false, true);
  Matrix<T> reflectors = V;
  OK(cusolverDnXlarft(h, params, CUBLAS_DIRECT_FORWARD, CUBLAS_STOREV_COLUMNWISE, M, N, typeOf<T>, reflectors.data, reflectors.ld, typeOf<T>, tau.data, typeOf<T>, triangle.data, triangle.ld, typeOf<T>, BUFFERS));
  NEAR((identity(M) + -1.0 * V * *triangle * V.op(2)) * (*v).triangle(true), A);
}

template <class T> void symmetric() {
  Reference S = (*dominant<T>(N)).mirrored(false, 1);
  for (auto fill : {Lower, Upper}) {
    Matrix<T> a = S, b(N, 2);
    Reference B = *b;
    int *pivots = allocate<int>(N);
    DONE(DENSE(sytrf)(h, fill, N, a.data, a.ld, pivots, WORK, info));
    DONE(cusolverDnXsytrs(h, fill, N, 2, typeOf<T>, a.data, a.ld, managed<int64_t>({pivots, pivots + N}), typeOf<T>, b.data, b.ld, BUFFERS, info));
    NEAR(S * *b, B);
#ifdef BEYOND_GPU // Its sytri returns success and changes nothing.
    DONE(DENSE(sytri)(h, fill, N, a.data, a.ld, pivots, WORK, info));
    NEAR(S * (*a).mirrored(fill, 1), identity(N));
#endif
    Matrix<T> unit = S;
    DONE(cusolverDnXtrtri(h, fill, CUBLAS_DIAG_UNIT, N, typeOf<T>, unit.data, unit.ld, BUFFERS, info));
    NEAR(S.triangle(fill, true) * (*unit).triangle(fill), identity(N));
  }
}

template <class T> void eigenvalues() {
  using R = RealOf<T>;
  syevjInfo_t jacobi;
  OK(cusolverDnCreateSyevjInfo(&jacobi));
  for (int n : {N, 20}) {
    Reference H = (*Matrix<T>(n, n)).mirrored(false, 2);
    Matrix<T> a = H.triangle(true);
    Vector<R> w(n);
    DONE(PAIR(syevj, heevj)(h, Vectors, Upper, n, a.data, a.ld, w.data, WORK, info, jacobi));
    NEAR(*a * (*w).diagonal() * (*a).op(2), H);
    EXPECT(std::is_sorted(w.data, w.data + n));
  }

  Reference H = (*Matrix<T>(N, N)).mirrored(false, 2), P = (*dominant<T>(N)).mirrored(false, 2);
  Matrix<T> a = H, b = P, some = H, other = P, again = H, batch(Reference(N, 2 * N, [&](int i, int j) { return j < N ? P(i, j) : H(i, j - N); }));
  Vector<R> w(N), few(N), all(2 * N);
  DONE(PAIR(sygvj, hegvj)(h, CUSOLVER_EIG_TYPE_1, Vectors, Lower, N, a.data, a.ld, b.data, b.ld, w.data, WORK, info, jacobi));
  NEAR(H * *a, P * *a * (*w).diagonal());
  int found;
  DONE(PAIR(sygvdx, hegvdx)(h, CUSOLVER_EIG_TYPE_1, Vectors, CUSOLVER_EIG_RANGE_I, Lower, N, some.data, some.ld, other.data, other.ld, 0, 0, 2, 3, &found, few.data, WORK, info));
  EXPECT(found == 2);
  NEAR(H * (*some).block(N, 2), P * (*some).block(N, 2) * Reference(2, 1, [&](int i, int) { return w.data[i + 1]; }).diagonal());
  DONE(cusolverDnXsyevBatched(h, params, Vectors, Lower, N, typeOf<T>, batch.data, batch.ld, typeOf<R>, all.data, typeOf<T>, BUFFERS, info, 2));
  R low = (all.data[N + 2] + all.data[N + 3]) / 2, high = 100;
  int64_t count;
  DONE(cusolverDnXsyevdx(h, params, Vectors, CUSOLVER_EIG_RANGE_V, Lower, N, typeOf<T>, again.data, again.ld, &low, &high, 0, 0, &count, typeOf<R>, few.data, typeOf<T>, BUFFERS, info));
  EXPECT(count == 2);
  NEAR(few.data[1], all.data[N + 4]);

  if constexpr (isComplex<T>) {
    Matrix<T> g(N, N), v(N, N);
    Reference G = *g;
    Vector<T> values(N);
    DONE(cusolverDnXgeev(h, params, CUSOLVER_EIG_MODE_NOVECTOR, Vectors, N, typeOf<T>, g.data, g.ld, typeOf<T>, values.data, typeOf<T>, nullptr, 1, typeOf<T>, v.data, v.ld, typeOf<T>, BUFFERS, info));
    NEAR(G * *v, *v * (*values).diagonal());
  }
}

template <class T> void singularValues() {
  using R = RealOf<T>;
  gesvdjInfo_t jacobi;
  OK(cusolverDnCreateGesvdjInfo(&jacobi));
  // Tall, wide, large, and of low rank.
  for (Reference A : {*Matrix<T>(M, N), *Matrix<T>(N, M), *Matrix<T>(20, 18), *Matrix<T>(M, 2) * *Matrix<T>(2, N)}) {
    int m = A.rows, n = A.cols, k = std::min(m, n);
    Matrix<T> a = A, u(m, m), v(n, n);
    Vector<R> s(k);
    DONE(DENSE(gesvdj)(h, Vectors, 0, m, n, a.data, a.ld, s.data, u.data, u.ld, v.data, v.ld, WORK, info, jacobi));
    NEAR((*u).block(m, k) * (*s).diagonal() * (*v).block(n, k).op(2), A);
    NEAR((*u).op(2) * *u, identity(m));
    NEAR((*v).op(2) * *v, identity(n));
    EXPECT(std::is_sorted(s.data, s.data + k, std::greater<R>()));
  }

  Reference A = *Matrix<T>(M, N), L = *Matrix<T>(M, 2) * *Matrix<T>(2, N);
  Matrix<T> a = A, polar = A, low = L, u(M, N), v(N, N);
  Vector<R> s(N);
  double error;
  DONE(DENSE(gesvdaStridedBatched)(h, Vectors, N, M, N, a.data, a.ld, a.ld * N, s.data, N, u.data, u.ld, u.ld * N, v.data, v.ld, v.ld * N, WORK, info, &error, 1));
  NEAR(*u * (*s).diagonal() * (*v).op(2), A);
#define FACTORS(a) typeOf<T>, a.data, a.ld, typeOf<R>, s.data, typeOf<T>, u.data, u.ld, typeOf<T>, v.data, v.ld, typeOf<T>, BUFFERS, info
  DONE(cusolverDnXgesvdp(h, params, Vectors, 1, M, N, FACTORS(polar), &error));
  NEAR(*u * (*s).diagonal() * (*v).op(2), A);
  // With more samples than the rank, a GPU gets only half of the digits.
  DONE(cusolverDnXgesvdr(h, params, 'S', 'S', M, N, 2, 0, 2, FACTORS(low)));
  NEAR((*u).block(M, 2) * (*s).block(2, 1).diagonal() * (*v).block(N, 2).op(2), L);
  for (auto [samples, iterations, blamed] : {std::array{4, 2, -7}, {-1, 2, -7}, {2, -1, -8}}) {
    STATUS(CUSOLVER_STATUS_INVALID_VALUE, cusolverDnXgesvdr(h, params, 'S', 'S', M, N, 2, samples, iterations, FACTORS(low)));
    EXPECT(cudaDeviceSynchronize() == cudaSuccess && *info == blamed);
  }
}

void systems() {
  using T = double;
  Reference A = *dominant<T>(N), Tall = *Matrix<T>(M, N);
  Matrix<T> a = A, again = A, b(N, 2), x(N, 2), y(N, 2), tall = Tall, c(M, 2);
  Reference B = *b, C = *c;
  int iterations;
  DONE(cusolverDnDSgesv(h, N, 2, a.data, a.ld, allocate<int>(N), b.data, b.ld, x.data, x.ld, space, 16 * Size, &iterations, info));
  NEAR(A * *x, B);
  DONE(cusolverDnDDgels(h, M, N, 2, tall.data, tall.ld, c.data, c.ld, x.data, x.ld, space, 16 * Size, &iterations, info));
  NEAR(Tall.op(1) * Tall * *x, Tall.op(1) * C);
  Matrix<T> singular = A.where([](int i, int) { return i != N - 1; });
  DONE(cusolverDnDDgesv(h, N, 2, singular.data, singular.ld, allocate<int>(N), b.data, b.ld, x.data, x.ld, space, 16 * Size, &iterations, info));
  EXPECT(iterations == -5 && !std::isfinite(x.data[0]));
  cusolverDnIRSParams_t options;
  cusolverDnIRSInfos_t report;
  OK(cusolverDnIRSParamsCreate(&options));
  OK(cusolverDnIRSInfosCreate(&report));
  OK(cusolverDnIRSParamsSetSolverPrecisions(options, CUSOLVER_R_64F, CUSOLVER_R_32F));
  OK(cusolverDnIRSParamsSetRefinementSolver(options, CUSOLVER_IRS_REFINE_CLASSICAL));
  DONE(cusolverDnIRSXgesv(h, options, report, N, 2, again.data, again.ld, b.data, b.ld, y.data, y.ld, space, 16 * Size, &iterations, info));
  NEAR(A * *y, B);
}

int main() {
  OK(cusolverDnCreate(&h));
  OK(cusolverDnCreateParams(&params));
  info = allocate<int>(2), space = allocate<char>(16 * Size);
  reductions<double>();
  reductions<cuComplex>();
  symmetric<double>();
  eigenvalues<float>();
  eigenvalues<cuDoubleComplex>();
  singularValues<double>();
  singularValues<cuComplex>();
  systems();
  return finish();
}
