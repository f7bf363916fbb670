// Matrices in managed memory and textbook arithmetic on them, as a reference for
// the libraries. The tests that use it also build with nvcc.
#pragma once
#include <algorithm>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <functional>
#include <vector>

using Z = std::complex<double>;
inline int failures = 0;

inline void expect(bool holds, const char *what, int line) {
  if (!holds && ++failures < 60)
    printf("line %d: %s\n", line, what);
}
inline void expectStatus(int status, int wanted, int line) {
  if (status != wanted && ++failures < 60)
    printf("line %d: status %d, not %d\n", line, status, wanted);
}
#define EXPECT(...) expect(__VA_ARGS__, #__VA_ARGS__, __LINE__)
#define STATUS(wanted, ...) expectStatus(__VA_ARGS__, wanted, __LINE__)
#define OK(...) (STATUS(0, __VA_ARGS__), STATUS(0, cudaDeviceSynchronize()))

inline int finish() {
  printf("%d failures\n", failures);
  return failures != 0;
}

template <class T> constexpr bool isComplex = std::is_same_v<T, cuComplex> || std::is_same_v<T, cuDoubleComplex>;
template <class T> constexpr bool isDouble = std::is_same_v<T, double> || std::is_same_v<T, cuDoubleComplex>;
template <class T> using RealOf = std::conditional_t<isDouble<T>, double, float>;
template <class T> constexpr double tolerance = isDouble<T> ? 1e-10 : sizeof(T) == 2 ? 2e-2 : 2e-4;
template <class T>
constexpr cudaDataType typeOf = isComplex<T> ? (isDouble<T> ? CUDA_C_64F : CUDA_C_32F) : isDouble<T> ? CUDA_R_64F : CUDA_R_32F;

template <class T> Z wide(T value) {
  if constexpr (isComplex<T>) return {value.x, value.y};
  else if constexpr (isDouble<T>) return value;
  else return float(value);
}

template <class T> T narrow(Z value) {
  if constexpr (isComplex<T>) return {RealOf<T>(value.real()), RealOf<T>(value.imag())};
  else return T(RealOf<T>(value.real()));
}

template <class T> const T alpha = narrow<T>({1.5, -0.5});
template <class T> const T beta = narrow<T>({-0.5, 0.25});
#define ALPHA wide(alpha<T>)
#define BETA wide(beta<T>)

// The one of four functions that goes with T.
template <class T, class S, class D, class C, class DC> auto pick(S s, D d, C c, DC z) {
  if constexpr (isComplex<T> && isDouble<T>) return z;
  else if constexpr (isComplex<T>) return c;
  else if constexpr (isDouble<T>) return d;
  else return s;
}

struct Reference {
  int rows, cols;
  std::vector<Z> values;

  Reference(int rows, int cols, const std::function<Z(int, int)> &at) : rows(rows), cols(cols) {
    for (int j = 0; j < cols; j++)
      for (int i = 0; i < rows; i++) values.push_back(at(i, j));
  }
  Z operator()(int i, int j = 0) const { return values.at(i + j * rows); }
  // 0 is the matrix, 1 its transpose and 2 its adjoint, as in every library.
  Reference op(int how) const {
    return how == 0 ? *this : Reference(cols, rows, [&](int i, int j) { return how == 2 ? conj((*this)(j, i)) : (*this)(j, i); });
  }
  Reference where(const std::function<bool(int, int)> &keep) const {
    return {rows, cols, [&](int i, int j) { return keep(i, j) ? (*this)(i, j) : 0; }};
  }
  Reference triangle(bool upper, bool unit = false) const {
    return {rows, cols, [&](int i, int j) { return i == j && unit ? 1 : (upper ? i <= j : i >= j) ? (*this)(i, j) : 0; }};
  }
  // The symmetric (1) or Hermitian (2) matrix that one triangle stands for.
  Reference mirrored(bool upper, int how) const {
    Reference other = op(how);
    return {rows, cols, [&](int i, int j) { return i == j && how == 2 ? other(i, j).real() : (i < j) == upper ? (*this)(i, j) : other(i, j); }};
  }
  Reference block(int height, int width) const { return {height, width, *this}; }
  Reference diagonal() const { return {rows, rows, [&](int i, int j) { return i == j ? (*this)(i) : 0; }}; }
};

inline Reference identity(int n) { return {n, n, [](int i, int j) { return i == j; }}; }
inline Reference operator*(Z factor, const Reference &a) { return {a.rows, a.cols, [&](int i, int j) { return factor * a(i, j); }}; }
inline Reference operator+(const Reference &a, const Reference &b) { return {a.rows, a.cols, [&](int i, int j) { return a(i, j) + b(i, j); }}; }
inline Reference operator*(const Reference &a, const Reference &b) {
  return {a.rows, b.cols, [&](int i, int j) {
            Z sum;
            for (int k = 0; k < a.cols; k++) sum += a(i, k) * b(k, j);
            return sum;
          }};
}

inline bool near(Z a, Z b, double limit) { return abs(a - b) <= limit * (1 + abs(b)); }
inline bool near(const Reference &a, const Reference &b, double limit) {
  bool all = a.rows == b.rows && a.cols == b.cols;
  for (size_t i = 0; all && i < a.values.size(); i++) all = near(a.values[i], b.values[i], limit);
  return all;
}
#define NEAR(a, b) expect(near(a, b, tolerance<T>), #a " is not " #b, __LINE__)

// Eighths between -1 and 1, which every element type holds exactly.
inline Z draw() { return {(rand() % 17 - 8) / 8.0, (rand() % 17 - 8) / 8.0}; }

// A test's allocations are small and live until it ends.
template <class T> T *allocate(size_t count) {
  static char *next, *end;
  size_t bytes = (count * sizeof(T) + 256) / 256 * 256, chunk = std::max<size_t>(bytes, 1 << 20);
  if (size_t(end - next) < bytes) {
    cudaMallocManaged(&next, chunk);
    end = next + chunk;
  }
  return reinterpret_cast<T *>((next += bytes) - bytes);
}

template <class T> T *managed(const std::vector<T> &values) {
  T *copy = allocate<T>(values.size());
  std::copy(values.begin(), values.end(), copy);
  return copy;
}

// Random elements, with padding between the columns.
template <class T> struct Matrix {
  int rows, cols, ld;
  T *data;

  Matrix(int rows, int cols, int padding = 2) : rows(rows), cols(cols), ld(rows + padding), data(allocate<T>(ld * cols)) {
    for (int i = 0; i < ld * cols; i++) data[i] = narrow<T>(draw());
  }
  Matrix(const Reference &values, int padding = 2) : Matrix(values.rows, values.cols, padding) {
    for (int j = 0; j < cols; j++)
      for (int i = 0; i < rows; i++) data[i + j * ld] = narrow<T>(values(i, j));
  }
  Reference operator*() const { return {rows, cols, [&](int i, int j) { return wide(data[i + j * ld]); }}; }
};

// A matrix whose op() has this shape.
template <class T> Matrix<T> operand(int how, int rows, int cols) { return how ? Matrix<T>(cols, rows) : Matrix<T>(rows, cols); }
template <class T> Matrix<T> dominant(int n) { return *Matrix<T>(n, n) + Z(2 * n) * identity(n); }

template <class T> struct Vector {
  int n, inc;
  T *data;

  Vector(int n, int inc = 1) : n(n), inc(inc), data(Matrix<T>(n * abs(inc), 1).data) {}
  Reference operator*() const { return {n, 1, [&](int i, int) { return wide(data[(inc < 0 ? i + 1 - n : i) * inc]); }}; }
};

#define EACH_PRECISION(test) (test<float>(), test<double>(), test<cuComplex>(), test<cuDoubleComplex>())
