// Each family of cuBLAS routines against textbook arithmetic.
// An H100 with CUDA 13.0 passes it too.
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lcublas && %t
#include "Inputs/harness.cuh"
#include <cublasXt.h>

cublasHandle_t h;
#define BLAS(name) pick<T>(cublasS##name, cublasD##name, cublasC##name, cublasZ##name)
#define PAIR(real, complex) pick<T>(cublasS##real, cublasD##real, cublasC##complex, cublasZ##complex)
#define ARG(m) m.data, m.ld
#define VEC(v) v.data, v.inc
constexpr cublasOperation_t Ops[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
constexpr cublasFillMode_t Fills[] = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};
constexpr cublasSideMode_t Sides[] = {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT};

template <class T> void level1() {
  for (int n : {0, 1, 19, 2500})
    for (int inc : {1, 3, -2}) {
      Vector<T> x(n, inc), y(n, 2);
      Reference X = *x, Y = *y;
      T dot;
      OK(PAIR(dot, dotc)(h, n, VEC(x), VEC(y), &dot));
      NEAR(wide(dot), (X.op(2) * Y)(0));
      OK(PAIR(dot_64, dotu_64)(h, n, VEC(x), VEC(y), &dot));
      NEAR(wide(dot), (X.op(1) * Y)(0));

      RealOf<T> norm, sum, c = 0.6;
      int largest, smallest, wantLargest = 0, wantSmallest = 0;
      OK(pick<T>(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2)(h, n, VEC(x), &norm));
      OK(pick<T>(cublasSasum, cublasDasum, cublasScasum, cublasDzasum)(h, n, VEC(x), &sum));
      OK(pick<T>(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax)(h, n, VEC(x), &largest));
      OK(pick<T>(cublasIsamin, cublasIdamin, cublasIcamin, cublasIzamin)(h, n, VEC(x), &smallest));
      auto size = [&](int i) { return std::abs(X(i - 1).real()) + std::abs(X(i - 1).imag()); };
      double wantSum = 0;
      for (int i = 1; i <= n && inc > 0; i++) {
        wantSum += size(i);
        if (i == 1 || size(i) > size(wantLargest)) wantLargest = i;
        if (i == 1 || size(i) < size(wantSmallest)) wantSmallest = i;
      }
      NEAR(norm, inc > 0 ? sqrt((X.op(2) * X)(0)) : 0);
      NEAR(sum, wantSum);
      EXPECT(largest == wantLargest && smallest == wantSmallest);

      OK(BLAS(rot)(h, n, VEC(x), VEC(y), &c, &beta<T>));
      NEAR(*x, c * X + BETA * Y);
      NEAR(*y, c * Y + -conj(BETA) * X);
      X = *x, Y = *y;
      OK(BLAS(swap)(h, n, VEC(x), VEC(y)));
      OK(BLAS(axpy)(h, n, &alpha<T>, VEC(x), VEC(y)));
      NEAR(*y, ALPHA * Y + X);
      OK(BLAS(copy)(h, n, VEC(x), VEC(y)));
      OK(BLAS(scal)(h, n, &beta<T>, VEC(y)));
      NEAR(*y, BETA * Y);
    }
  T a = narrow<T>({3, 1}), b = narrow<T>({-2, 2}), r = a, z = b, s;
  RealOf<T> c;
  OK(BLAS(rotg)(h, &r, &z, &c, &s));
  NEAR(Z(c) * wide(a) + wide(s) * wide(b), wide(r));
  NEAR(Z(c) * wide(b), conj(wide(s)) * wide(a));
}

template <class T> Matrix<T> banded(const Reference &a, int below, int above) {
  return Reference(below + above + 1, a.cols, [&](int i, int j) { return (i += j - above) >= 0 && i < a.rows ? a(i, j) : 0; });
}

template <class T> void level2() {
  const int m = 7, n = 5, k = 2;
  for (int inc : {1, -2}) {
    for (auto op : Ops) {
      Matrix<T> a(m, n), band = banded<T>(*a, 1, k);
      Vector<T> x(op ? m : n, inc), y(op ? n : m, -inc);
      Reference want = ALPHA * (*a).op(op) * *x + BETA * *y;
      OK(BLAS(gemv)(h, op, m, n, &alpha<T>, ARG(a), VEC(x), &beta<T>, VEC(y)));
      NEAR(*y, want);
      want = ALPHA * (*a).where([&](int i, int j) { return i - j <= 1 && j - i <= k; }).op(op) * *x + BETA * want;
      OK(BLAS(gbmv)(h, op, m, n, 1, k, &alpha<T>, ARG(band), VEC(x), &beta<T>, VEC(y)));
      OK(BLAS(gemv)(h, op, 0, n, &alpha<T>, ARG(a), VEC(x), &beta<T>, VEC(y)));
      NEAR(*y, want);
    }
    for (auto fill : Fills) {
      Matrix<T> a = dominant<T>(n), band = banded<T>(*a, fill ? 0 : k, fill ? k : 0), packed(n, n);
      Reference A = *a, Band = A.where([&](int i, int j) { return abs(i - j) <= k; });
      Vector<T> x(n, inc), y(n, 3);
      OK(BLAS(trttp)(h, fill, n, ARG(a), packed.data));
      Reference X = *x, Y = *y;
      auto product = [&](const Reference &matrix) { return Y = ALPHA * matrix * X + BETA * Y; };
      OK(BLAS(symv)(h, fill, n, &alpha<T>, ARG(a), VEC(x), &beta<T>, VEC(y)));
      NEAR(*y, product(A.mirrored(fill, 1)));
      OK(PAIR(symv, hemv)(h, fill, n, &alpha<T>, ARG(a), VEC(x), &beta<T>, VEC(y)));
      NEAR(*y, product(A.mirrored(fill, 2)));
      OK(PAIR(spmv, hpmv)(h, fill, n, &alpha<T>, packed.data, VEC(x), &beta<T>, VEC(y)));
      NEAR(*y, product(A.mirrored(fill, 2)));
      OK(PAIR(sbmv, hbmv)(h, fill, n, k, &alpha<T>, ARG(band), VEC(x), &beta<T>, VEC(y)));
      NEAR(*y, product(Band.mirrored(fill, 2)));

      for (auto op : Ops) {
        auto diag = cublasDiagType_t(op == CUBLAS_OP_T);
        OK(BLAS(trmv)(h, fill, op, diag, n, ARG(a), VEC(x)));
        NEAR(*x, A.triangle(fill, diag).op(op) * X);
        OK(BLAS(tpsv)(h, fill, op, diag, n, packed.data, VEC(x)));
        OK(BLAS(tpmv)(h, fill, op, diag, n, packed.data, VEC(x)));
        OK(BLAS(trsv)(h, fill, op, diag, n, ARG(a), VEC(x)));
        OK(BLAS(tbmv)(h, fill, op, diag, n, k, ARG(band), VEC(x)));
        NEAR(*x, Band.triangle(fill, diag).op(op) * X);
        OK(BLAS(tbsv)(h, fill, op, diag, n, k, ARG(band), VEC(x)));
        NEAR(*x, X);
      }

      Vector<T> w(n, 3);
      Reference W = *w;
      RealOf<T> two = 2;
      OK(PAIR(spr, hpr)(h, fill, n, &two, VEC(x), packed.data));
      OK(PAIR(spr2, hpr2)(h, fill, n, &alpha<T>, VEC(x), VEC(w), packed.data));
      OK(PAIR(syr, her)(h, fill, n, &two, VEC(x), ARG(a)));
      OK(PAIR(syr2, her2)(h, fill, n, &alpha<T>, VEC(x), VEC(w), ARG(a)));
      A = A.mirrored(fill, 2) + 2.0 * X * X.op(2) + ALPHA * X * W.op(2) + conj(ALPHA) * W * X.op(2);
      NEAR((*a).triangle(fill), A.triangle(fill));
      OK(BLAS(tpttr)(h, fill, n, packed.data, ARG(a)));
      OK(BLAS(syr)(h, fill, n, &beta<T>, VEC(x), ARG(a)));
      OK(BLAS(syr2)(h, fill, n, &alpha<T>, VEC(x), VEC(w), ARG(a)));
      NEAR((*a).triangle(fill), (A + BETA * X * X.op(1) + ALPHA * (X * W.op(1) + W * X.op(1))).triangle(fill));
      A = *a;
      OK(PAIR(ger, gerc)(h, n, n, &alpha<T>, VEC(x), VEC(w), ARG(a)));
      OK(PAIR(ger, geru)(h, n, n, &beta<T>, VEC(x), VEC(w), ARG(a)));
      NEAR(*a, A + ALPHA * X * W.op(2) + BETA * X * W.op(1));
    }
  }
}

template <class T> void level3() {
  const int m = 6, n = 4;
  for (auto opA : Ops)
    for (auto opB : Ops)
      for (int k : {0, 5}) {
        Matrix<T> a = operand<T>(opA, m, k), b = operand<T>(opB, k, n), c(m, n);
        Reference want = ALPHA * (*a).op(opA) * (*b).op(opB) + BETA * *c;
        OK(BLAS(gemm)(h, opA, opB, m, n, k, &alpha<T>, ARG(a), ARG(b), &beta<T>, ARG(c)));
        OK(BLAS(gemm_64)(h, opA, opB, 0, n, k, &alpha<T>, ARG(a), ARG(b), &beta<T>, ARG(c)));
        NEAR(*c, want);
        Matrix<T> d = operand<T>(opA, 19, 35), e = operand<T>(opB, 19, 35), f(19, 35);
        OK(BLAS(geam)(h, opA, opB, 19, 35, &alpha<T>, ARG(d), &beta<T>, ARG(e), ARG(f)));
        NEAR(*f, ALPHA * (*d).op(opA) + BETA * (*e).op(opB));
      }
  for (auto fill : Fills) {
    for (auto side : Sides) {
      Matrix<T> a = dominant<T>(side ? n : m), b(m, n), c(m, n);
      auto times = [&](const Reference &square, const Reference &other) { return side ? other * square : square * other; };
      Reference want = ALPHA * times((*a).mirrored(fill, 1), *b) + BETA * *c;
      OK(BLAS(symm)(h, side, fill, m, n, &alpha<T>, ARG(a), ARG(b), &beta<T>, ARG(c)));
      OK(PAIR(symm, hemm)(h, side, fill, m, n, &alpha<T>, ARG(a), ARG(b), &beta<T>, ARG(c)));
      NEAR(*c, ALPHA * times((*a).mirrored(fill, 2), *b) + BETA * want);
      for (auto op : Ops) {
        OK(BLAS(trmm)(h, side, fill, op, CUBLAS_DIAG_NON_UNIT, m, n, &alpha<T>, ARG(a), ARG(b), ARG(c)));
        NEAR(*c, ALPHA * times((*a).triangle(fill).op(op), *b));
        OK(BLAS(trsm)(h, side, fill, op, CUBLAS_DIAG_NON_UNIT, m, n, &beta<T>, ARG(a), ARG(c)));
        NEAR(*c, ALPHA * BETA * *b);
        OK(BLAS(trsmBatched)(h, side, fill, op, CUBLAS_DIAG_UNIT, m, n, &beta<T>, managed<T *>({a.data}), a.ld, managed<T *>({c.data}), c.ld, 1));
        NEAR(times((*a).triangle(fill, true).op(op), *c), ALPHA * BETA * BETA * *b);
      }
      Vector<T> x(a.rows, fill ? -2 : 1);
      OK(BLAS(dgmm)(h, side, m, n, ARG(b), VEC(x), ARG(c)));
      NEAR(*c, times((*x).diagonal(), *b));
    }
    for (bool transposed : {false, true}) {
      auto op = Ops[transposed], adjoint = Ops[transposed * (1 + isComplex<T>)];
      Matrix<T> a = operand<T>(op, n, m), b = operand<T>(op, n, m), c(n, n);
      Reference A = (*a).op(op), B = (*b).op(op), C = *c, untouched = C.triangle(!fill, true);
      OK(BLAS(syrk)(h, fill, op, n, m, &alpha<T>, ARG(a), &beta<T>, ARG(c)));
      C = ALPHA * A * A.op(1) + BETA * C;
      OK(BLAS(syr2k)(h, fill, op, n, m, &alpha<T>, ARG(a), ARG(b), &beta<T>, ARG(c)));
      C = ALPHA * (A * B.op(1) + B * A.op(1)) + BETA * C;
      OK(BLAS(syrkx)(h, fill, op, n, m, &alpha<T>, ARG(a), ARG(b), &beta<T>, ARG(c)));
      C = ALPHA * A * B.op(1) + BETA * C;
      NEAR((*c).triangle(fill), C.triangle(fill));
      RealOf<T> half = 0.5;
      A = (*a).op(adjoint), B = (*b).op(adjoint);
      OK(PAIR(syrk, herk)(h, fill, adjoint, n, m, &half, ARG(a), &half, ARG(c)));
      C = 0.5 * (A * A.op(2) + C.mirrored(fill, 2));
      OK(PAIR(syr2k, her2k)(h, fill, adjoint, n, m, &alpha<T>, ARG(a), ARG(b), &half, ARG(c)));
      C = ALPHA * A * B.op(2) + conj(ALPHA) * B * A.op(2) + 0.5 * C;
      OK(PAIR(syrkx, herkx)(h, fill, adjoint, n, m, &alpha<T>, ARG(a), ARG(b), &half, ARG(c)));
      NEAR((*c).triangle(fill), (ALPHA * A * B.op(2) + 0.5 * C).mirrored(fill, 2).triangle(fill));
      NEAR((*c).triangle(!fill, true), untouched);
    }
  }
}

template <class T> void batched() {
  const int n = 5;
  Matrix<T> a(n, n), b = dominant<T>(n), x(n, 2), y(n, 2), p(n, n), q(n, n);
  Reference A = *a, B = *b, X = *x, Y = *y;
  T **squares = managed<T *>({a.data, b.data}), **sides = managed<T *>({x.data, y.data}), **results = managed<T *>({p.data, q.data});
  T zero = narrow<T>(0);
  int *pivots = allocate<int>(2 * n), *infos = allocate<int>(2), info = -1;
  OK(BLAS(gemmBatched)(h, CUBLAS_OP_C, CUBLAS_OP_N, n, 2, n, &alpha<T>, squares, a.ld, sides, x.ld, &zero, results, p.ld, 2));
  NEAR((*q).block(n, 2), ALPHA * B.op(2) * Y);
  OK(BLAS(gemvBatched)(h, CUBLAS_OP_N, n, n, &beta<T>, squares, a.ld, sides, 1, &zero, results, 1, 2));
  NEAR((*q).block(n, 1), BETA * B * Y.block(n, 1));
  OK(BLAS(gemmStridedBatched)(h, CUBLAS_OP_N, CUBLAS_OP_N, n, 1, n, &alpha<T>, ARG(a), 0, ARG(b), b.ld, &zero, ARG(p), p.ld, n));
  OK(BLAS(gemvStridedBatched)(h, CUBLAS_OP_N, n, n, &alpha<T>, ARG(a), 0, b.data, 1, b.ld, &beta<T>, p.data, 1, p.ld, n));
  NEAR(*p, (1.0 + BETA) * ALPHA * A * B);

  OK(BLAS(matinvBatched)(h, n, squares, a.ld, results, p.ld, infos, 2));
  NEAR(B * *q, identity(n));
  OK(BLAS(getrfBatched)(h, n, squares, a.ld, pivots, infos, 2));
  OK(BLAS(getrsBatched)(h, CUBLAS_OP_T, n, 2, squares, a.ld, pivots, sides, x.ld, &info, 2));
  OK(BLAS(getriBatched)(h, n, squares, a.ld, pivots, results, p.ld, infos, 2));
  EXPECT(info == 0 && infos[0] == 0 && infos[1] == 0);
  NEAR(A.op(1) * *x, X);
  NEAR(B.op(1) * *y, Y);
  NEAR(A * *p, identity(n));

  Matrix<T> unpivoted = B, tall(9, 3), factored = *tall, singular = Reference(n, n, [](int, int) { return 1; });
  OK(BLAS(getrfBatched)(h, n, managed<T *>({unpivoted.data, singular.data}), a.ld, nullptr, infos, 2));
  NEAR((*unpivoted).triangle(false, true) * (*unpivoted).triangle(true), B);
  EXPECT(infos[0] == 0 && infos[1] == 2);
  Reference Tall = *tall, solution = *Matrix<T>(3, 1);
  Matrix<T> rhs = Tall * solution;
  OK(BLAS(gelsBatched)(h, CUBLAS_OP_N, 9, 3, 1, managed<T *>({tall.data}), tall.ld, managed<T *>({rhs.data}), rhs.ld, &info, infos, 1));
  NEAR((*rhs).block(3, 1), solution);
  OK(BLAS(geqrfBatched)(h, 9, 3, managed<T *>({factored.data}), factored.ld, results, &info, 1));
  Reference R = (*factored).triangle(true);
  NEAR(R.op(2) * R, Tall.op(2) * Tall);
}

template <class In, class T, class Scale> void mixed(cudaDataType in, cudaDataType out, cublasComputeType_t compute) {
  Z range = sizeof(In) == 1 ? 100 : 1;
  Matrix<In> a(range * *Matrix<float>(8, 6), 4), b(range * *Matrix<float>(8, 5), 4);
  Matrix<T> c(6, 5);
  Scale two = narrow<Scale>(2), minus = narrow<Scale>(-1);
  Reference want = 2.0 * (*a).op(1) * *b + -1.0 * *c;
  OK(cublasGemmEx(h, CUBLAS_OP_T, CUBLAS_OP_N, 6, 5, 8, &two, a.data, in, a.ld, b.data, in, b.ld, &minus, c.data, out, c.ld, compute, CUBLAS_GEMM_DEFAULT));
  NEAR(*c, want);
}

void narrowTypes() {
  mixed<__half, __half, __half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  mixed<__half, float, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  mixed<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
  mixed<int8_t, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  using T = __half;
  Vector<T> x(9, -2), y(9, 3);
  Reference want = 1.5 * *x + *y;
  T dot;
  OK(cublasAxpyEx(h, 9, &alpha<float>, CUDA_R_32F, x.data, CUDA_R_16F, x.inc, y.data, CUDA_R_16F, y.inc, CUDA_R_32F));
  OK(cublasDotEx(h, 9, x.data, CUDA_R_16F, x.inc, y.data, CUDA_R_16F, y.inc, &dot, CUDA_R_16F, CUDA_R_32F));
  NEAR(*y, want);
  NEAR(wide(dot), ((*x).op(1) * want)(0));
}

// A graph keeps host scalars as they were, and reads device scalars anew.
void streamsAndGraphs() {
  using T = float;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t launchable;
  Vector<T> x(100), y(100);
  Reference X = *x, Y = *y;
  float onHost = 2, *onDevice = managed<float>({1, 0});
  cudaStreamCreate(&stream);
  OK(cublasSetStream(h, stream));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  STATUS(0, cublasSaxpy(h, 100, &onHost, VEC(x), VEC(y)));
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  STATUS(0, cublasSscal(h, 100, onDevice, VEC(y)));
  STATUS(0, cublasSdot(h, 100, VEC(x), VEC(y), onDevice + 1));
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
  OK(cudaStreamEndCapture(stream, &graph));
  NEAR(*y, Y);
  OK(cudaGraphInstantiate(&launchable, graph, 0));
  onHost = 100;
  for (float scale : {3, -1}) {
    *onDevice = scale;
    OK(cudaGraphLaunch(launchable, stream));
    Y = scale * (2.0 * X + Y);
    NEAR(onDevice[1], (X.op(1) * Y)(0));
  }
  OK(cublasSetStream(h, nullptr));
}

void hostMemoryAndErrors() {
  float host[6] = {1, 2, 3, 4, 5, 6}, back[6] = {}, *device, one = 1, zero = 0;
  cudaMalloc(&device, 64);
  OK(cublasSetMatrix(2, 2, 4, host, 3, device, 4));
  OK(cublasGetVector(2, 4, device + 1, 4, back, 2));
  EXPECT(back[0] == 2 && back[1] == 0 && back[2] == 5);
  cublasXtHandle_t xt;
  int first = 0;
  OK(cublasXtCreate(&xt));
  OK(cublasXtDeviceSelect(xt, 1, &first));
  STATUS(0, cublasXtSgemm(xt, CUBLAS_OP_T, CUBLAS_OP_N, 1, 1, 6, &one, host, 6, host, 6, &zero, back, 1));
  EXPECT(back[0] == 91);

  const int Long = 1 << 22;
  float *tenths = managed(std::vector<float>(Long, 0.1f)), dot, sum;
  OK(cublasSdot(h, Long, tenths, 1, tenths, 1, &dot));
  OK(cublasSasum(h, Long, tenths, 1, &sum));
  EXPECT(near(dot, 0.01 * Long, 5e-6) && near(sum, 0.1 * Long, 5e-6));

  float *values = managed<float>({NAN, 1});
  OK(cublasSscal(h, 2, &zero, values, 1));
  EXPECT(std::isnan(values[0]) && values[1] == 0);

  const auto N = CUBLAS_OP_N;
  STATUS(CUBLAS_STATUS_NOT_INITIALIZED, cublasSscal(nullptr, 1, &one, device, 1));
  STATUS(CUBLAS_STATUS_INVALID_VALUE, cublasSgemm(h, N, N, -1, 2, 2, &one, device, 2, device, 2, &one, device, 2));
  STATUS(CUBLAS_STATUS_INVALID_VALUE, cublasSgemm(h, N, N, 2, 2, 2, &one, device, 1, device, 2, &one, device, 2));
  STATUS(CUBLAS_STATUS_INVALID_VALUE, cublasSgemm(h, cublasOperation_t('N'), N, 2, 2, 2, &one, device, 2, device, 2, &one, device, 2));
  STATUS(CUBLAS_STATUS_INVALID_VALUE, cublasSgemv(h, N, 2, 2, &one, device, 1, device, 1, &one, device, 1));
  STATUS(CUBLAS_STATUS_INVALID_VALUE, cublasSetVector(2, 4, host, 0, device, 1));
  STATUS(CUBLAS_STATUS_NOT_SUPPORTED, cublasGemmEx(h, N, N, 2, 2, 2, &one, device, CUDA_R_16F, 2, device, CUDA_R_32F, 2, &one, device, CUDA_R_32F, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT));
}

int main() {
  OK(cublasCreate(&h));
  EACH_PRECISION(level1);
  EACH_PRECISION(level2);
  EACH_PRECISION(level3);
  EACH_PRECISION(batched);
  narrowTypes();
  streamsAndGraphs();
  hostMemoryAndErrors();
  OK(cublasDestroy(h));
  return finish();
}
