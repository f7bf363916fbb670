// Cyclic Jacobi, in double precision, on a matrix whose largest element is
// scaled to about 1.
#include "solver/Jacobi.h"

#include <algorithm>
#include <cfloat>
#include <numeric>
#include <vector>

namespace gpucc::libraries {
namespace {

template <class T> struct Matrix {
  int Rows, Columns;
  std::vector<T> Values = std::vector<T>(Index(Rows) * Columns);

  static Matrix identity(int N) {
    Matrix Result{N, N};
    for (Index I = 0; I < N; ++I)
      Result(I, I) = 1;
    return Result;
  }

  T &operator()(Index Row, Index Column) { return Values[Row + Column * Rows]; }
  Array array() { return {Values.data(), TypeOf<T>, Rows}; }

  Matrix adjoint() {
    Matrix Result{Columns, Rows};
    for (Index Column = 0; Column < Columns; ++Column)
      for (Index Row = 0; Row < Rows; ++Row)
        Result(Column, Row) = conjugateIf(true, (*this)(Row, Column));
    return Result;
  }

  /// Returns what it was divided by, which is a power of two.
  double normalize() {
    double Largest = DBL_MIN;
    for (T Value : Values)
      Largest = std::max(Largest, std::abs(Value));
    double Scale = std::scalbn(1.0, std::ilogb(Largest));
    for (T &Value : Values)
      Value /= Scale;
    return Scale;
  }

  T dot(Index Left, Index Right) {
    T Sum = T();
    for (Index Row = 0; Row < Rows; ++Row)
      Sum += conjugateIf(true, (*this)(Row, Left)) * (*this)(Row, Right);
    return Sum;
  }

  void copyColumn(Index From, const Array &Target, Index To) {
    convert(&(*this)(0, From), TypeOf<T>, Target.at(To * Target.Leading),
            Target.Type, Rows);
  }
};

/// The smaller rotation that makes a Hermitian 2 x 2 matrix diagonal.
template <class T> struct Rotation {
  double Cosine;
  T Sine;

  Rotation(double First, double Second, T Between) {
    double Ratio = (Second - First) / (2 * std::abs(Between));
    double Tangent =
        std::copysign(1 / (std::abs(Ratio) + std::hypot(Ratio, 1)), Ratio);
    Cosine = 1 / std::sqrt(1 + Tangent * Tangent);
    Sine = Tangent * Cosine * (Between / std::abs(Between));
  }

  void turnColumns(Matrix<T> &A, Index P, Index Q) const {
    for (Index I = 0; I < A.Rows; ++I)
      turn(A(I, P), A(I, Q), Sine);
  }
  void turnRows(Matrix<T> &A, Index P, Index Q) const {
    for (Index I = 0; I < A.Columns; ++I)
      turn(A(P, I), A(Q, I), conjugateIf(true, Sine));
  }
  void turn(T &X, T &Y, T By) const {
    Y = By * std::exchange(X, Cosine * X - conjugateIf(true, By) * Y) +
        Cosine * Y;
  }
};

double toleranceOf(const JacobiOptions &Options, cudaDataType Type) {
  return std::max<double>(Options.Tolerance, realType(Type) == CUDA_R_32F
                                                 ? FLT_EPSILON
                                                 : DBL_EPSILON);
}

std::vector<int> ascending(const std::vector<double> &Keys) {
  std::vector<int> Order(Keys.size());
  std::iota(Order.begin(), Order.end(), 0);
  std::ranges::sort(Order, {}, [&](int I) { return std::pair(Keys[I], I); });
  return Order;
}

template <class T>
JacobiReport eigen(const JacobiOptions &Options, bool Vectors, char Fill, int N,
                   const Array &Given, const Array &Values) {
  Matrix<T> A{N, N}, V = Matrix<T>::identity(N);
  convert(Given, A.array(), N, N);
  for (Index Q = 0; Q < N; ++Q) {
    for (Index P = 0; P < Q; ++P)
      (Fill == 'L' ? A(P, Q) : A(Q, P)) =
          conjugateIf(true, Fill == 'L' ? A(Q, P) : A(P, Q));
    A(Q, Q) = std::real(A(Q, Q));
  }
  double Scale = A.normalize();
  auto Norm = [&](bool WithDiagonal) {
    double Sum = 0;
    for (Index Q = 0; Q < N; ++Q)
      for (Index P = 0; P < N; ++P)
        Sum += WithDiagonal || P != Q ? std::norm(A(P, Q)) : 0;
    return std::sqrt(Sum);
  };
  double Goal = toleranceOf(Options, Given.Type) * Norm(true);
  int Sweeps = 0;
  for (; Sweeps < Options.MostSweeps && Norm(false) > Goal; ++Sweeps)
    for (Index Q = 0; Q < N; ++Q)
      for (Index P = 0; P < Q; ++P) {
        if (std::abs(A(P, Q)) < DBL_MIN)
          continue;
        Rotation<T> Turn(std::real(A(P, P)), std::real(A(Q, Q)), A(P, Q));
        Turn.turnColumns(A, P, Q);
        Turn.turnRows(A, P, Q);
        Turn.turnColumns(V, P, Q);
        A(P, Q) = A(Q, P) = 0;
      }

  std::vector<double> Diagonal(N);
  for (Index I = 0; I < N; ++I)
    Diagonal[I] = std::real(A(I, I)) * Scale;
  std::vector<int> Order = ascending(Diagonal);
  for (Index I = 0; I < N; ++I) {
    Index From = Options.Sorts ? Order[I] : I;
    store(Diagonal[From], Values.at(I), Values.Type);
    if (Vectors)
      V.copyColumn(From, Given, I);
  }
  return {Sweeps, Norm(false) * Scale, Norm(false) <= Goal};
}

/// Turns the columns of A until they are orthogonal, and those of V with them.
template <class T>
JacobiReport orthogonalize(Matrix<T> &A, Matrix<T> &V, double Tolerance,
                           int MostSweeps) {
  constexpr double Negligible = DBL_EPSILON * DBL_EPSILON / 1024;
  Tolerance = std::max(Tolerance, std::sqrt(A.Rows) * DBL_EPSILON);
  // The last pass only measures.
  for (int Sweeps = 0;; ++Sweeps) {
    double Off = 0;
    bool IsOrthogonal = true;
    for (Index Q = 0; Q < A.Columns; ++Q)
      for (Index P = 0; P < Q; ++P) {
        double First = std::real(A.dot(P, P)), Second = std::real(A.dot(Q, Q));
        T Between = A.dot(P, Q);
        if (std::min(First, Second) < Negligible)
          continue;
        Off += std::norm(Between) / std::max(First, Second);
        if (std::abs(Between) <= Tolerance * std::sqrt(First * Second))
          continue;
        IsOrthogonal = false;
        if (Sweeps >= MostSweeps)
          continue;
        Rotation<T> Turn(First, Second, Between);
        Turn.turnColumns(A, P, Q);
        Turn.turnColumns(V, P, Q);
      }
    if (IsOrthogonal || Sweeps >= MostSweeps)
      return {Sweeps, std::sqrt(Off), IsOrthogonal};
  }
}

/// So many orthonormal columns, the first of which point along those of A in
/// the given order. QR finds them even where A has zeros.
template <class T>
Matrix<T> basisAlong(Matrix<T> &A, const std::vector<int> &Order, int Count) {
  Matrix<T> Q{A.Rows, Count};
  for (Index I = 0; I < A.Columns; ++I)
    A.copyColumn(Order[I], Q.array(), I);
  std::vector<T> Tau(A.Columns);
  GPUCC_LAPACK(geqrf, Q.Rows, A.Columns, Q.Values.data(), Q.Rows, Tau.data());
  std::vector<bool> IsReversed(A.Columns);
  for (Index I = 0; I < A.Columns; ++I)
    IsReversed[I] = std::real(Q(I, I)) < 0;
  GPUCC_LAPACK_PAIR(orgqr, ungqr, Q.Rows, Count, A.Columns, Q.Values.data(),
                    Q.Rows, Tau.data());
  for (Index I = 0; I < A.Columns; ++I)
    for (Index Row = 0; IsReversed[I] && Row < Q.Rows; ++Row)
      Q(Row, I) = -Q(Row, I);
  return Q;
}

template <class T>
JacobiReport singular(const JacobiOptions &Options, int M, int N,
                      const Array &Given, const Array &Values, Array Left,
                      int LeftCount, Array Right, int RightCount) {
  Matrix<T> A{M, N};
  convert(Given, A.array(), M, N);
  if (M < N) {
    A = A.adjoint();
    std::swap(Left, Right);
    std::swap(LeftCount, RightCount);
  }
  double Scale = A.normalize();
  Matrix<T> V = Matrix<T>::identity(A.Columns);
  JacobiReport Report =
      orthogonalize(A, V, toleranceOf(Options, Given.Type), Options.MostSweeps);
  Report.OffDiagonal *= Scale;

  std::vector<double> Negated(A.Columns);
  for (Index I = 0; I < A.Columns; ++I)
    Negated[I] = -std::sqrt(std::real(A.dot(I, I))) * Scale;
  std::vector<int> Order = ascending(Negated);
  Matrix<T> U = basisAlong(A, Order, std::max(LeftCount, A.Columns));
  for (Index I = 0; I < U.Columns; ++I) {
    Index To = Options.Sorts || I >= A.Columns ? I : Order[I];
    if (LeftCount > 0)
      U.copyColumn(I, Left, To);
    if (I < A.Columns)
      store(-Negated[Order[I]], Values.at(To), Values.Type);
    if (I < RightCount)
      V.copyColumn(Order[I], Right, To);
  }
  return Report;
}

} // namespace

JacobiReport jacobiEigen(const JacobiOptions &Options, bool Vectors, char Fill,
                         int N, const Array &A, void *Values) {
  return (isComplex(A.Type) ? eigen<std::complex<double>>
                            : eigen<double>)(Options, Vectors, Fill, N, A,
                                             {Values, realType(A.Type)});
}

JacobiReport jacobiSingular(const JacobiOptions &Options, int M, int N,
                            const Array &A, void *Values, const Array &U,
                            int ColumnsOfU, const Array &V, int ColumnsOfV) {
  return (isComplex(A.Type) ? singular<std::complex<double>>
                            : singular<double>)(Options, M, N, A,
                                                {Values, realType(A.Type)}, U,
                                                ColumnsOfU, V, ColumnsOfV);
}

} // namespace gpucc::libraries
