// Vector routines. Each serves both the typed functions and the Ex one, and
// does nothing for a length below one.
#include "blas/Context.h"
#include "common/Blas.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

using namespace gpucc::libraries;

namespace {

void requireSameType(const Array &X, const Array &Y) {
  requireSupport(X.Type == Y.Type);
}

/// The Ex functions take vectors of floating-point types, and compute in the
/// arithmetic type. Each has its own rule for the types of its scalars.
void requireTypes(cudaDataType Vector, bool OthersSuit = true) {
  requireSupport(OthersSuit && (Vector == CUDA_R_16F || Vector == CUDA_R_16BF ||
                                Vector == arithmeticType(Vector)));
}

cudaDataType realArithmeticType(cudaDataType Type) {
  return realType(arithmeticType(Type));
}

/// Submits Body(N, X, Y), with both vectors staged, and writes Y back. An
/// operation that changes X too commits it.
void update(cublasHandle_t Handle, int N, const Array &X, const Array &Y,
            auto Body) {
  requireSameType(X, Y);
  if (N > 0)
    withType(X.Type, [&]<class T>(T) {
      submit(Handle, [=] {
        Staged<T> First(X, 1, N), Second(Y, 1, N);
        Body(First, Second);
        Second.commit();
      });
    });
}

/// Adds up Sum(First, Count) over short pieces, in double precision. A GPU sums
/// in a tree, and one long running sum would be far less exact.
template <class T> T sumInPieces(Index N, const auto &Sum) {
  constexpr Index Piece = 2048;
  std::conditional_t<IsComplex<T>, std::complex<double>, double> Total = 0;
  for (Index First = 0; First < N; First += Piece)
    Total += Sum(First, std::min(Piece, N - First));
  return T(Total);
}

/// OpenBLAS 0.3.21's scasum gives wrong sums with AVX-512, so real and
/// imaginary parts are summed as real vectors.
template <class T> Real<T> sumOfMagnitudes(int N, const T *X, Index Increment) {
  constexpr int Parts = IsComplex<T> ? 2 : 1;
  Real<T> Sum = 0;
  for (int Part = 0; Part < Parts; ++Part)
    Sum += sumInPieces<Real<T>>(N, [&](Index First, Index Count) {
      return callBlas(pick<T>(sasum_, dasum_, sasum_, dasum_), Count,
                      reinterpret_cast<const Real<T> *>(X + First * Increment) +
                          Part,
                      Parts * Increment);
    });
  return Sum;
}

/// The position, from 1, of the first element of the largest or the smallest
/// magnitude. A GPU passes over NaNs, where OpenBLAS may stop at one.
template <class T>
Index positionOfExtreme(const Staged<T> &X, Index N, bool Largest) {
  if (!std::isnan(sumOfMagnitudes(N, X.data(), X.leading())))
    return callBlas(Largest ? pick<T>(isamax_, idamax_, icamax_, izamax_)
                            : pick<T>(isamin_, idamin_, icamin_, izamin_),
                    N, X.data(), X.leading());
  Real<T> Sign = Largest ? 1 : -1;
  auto Rank = [&](Index I) {
    return Sign * (std::abs(std::real(X(0, I))) + std::abs(std::imag(X(0, I))));
  };
  Index Best = 0;
  while (Best < N && std::isnan(Rank(Best)))
    ++Best;
  if (Best == N)
    return 1;
  Real<T> Highest = Rank(Best);
  for (Index I = Best + 1; I < N; ++I)
    if (Rank(I) > Highest)
      Highest = Rank(Best = I);
  return Best + 1;
}

template <class Integer>
void findExtreme(cublasHandle_t Handle, int N, const Array &X, bool Largest,
                 Integer *Result) {
  withType(X.Type, [&]<class T>(T) {
    submitForResult(Handle, Result, [=] {
      *Result = N > 0 && X.Leading > 0
                    ? positionOfExtreme<T>({X, 1, N}, N, Largest)
                    : 0;
    });
  });
}

enum class Norm { Sum, Euclidean };

void norm(cublasHandle_t Handle, int N, const Array &X, Norm Kind, void *Result,
          cudaDataType ResultType) {
  withType(X.Type, [&]<class T>(T) {
    submitForResult(Handle, Result, [=] {
      Staged<T> Values(X, 1, std::max(N, 0));
      Real<T> Value = 0;
      if (N > 0 && X.Leading > 0)
        Value = Kind == Norm::Sum
                    ? sumOfMagnitudes(N, Values.data(), Values.leading())
                    : callBlas(pick<T>(snrm2_, dnrm2_, scnrm2_, dznrm2_), N,
                               Values.data(), Values.leading());
      // As in hypot, an infinity outweighs a NaN.
      for (Index I = 0; Kind == Norm::Euclidean && std::isnan(Value) && I < N;
           ++I)
        if (std::isinf(std::abs(Values(0, I))))
          Value = INFINITY;
      store(Value, Result, ResultType);
    });
  });
}

void dot(cublasHandle_t Handle, int N, const Array &X, const Array &Y,
         bool Conjugate, void *Result, cudaDataType ResultType) {
  requireSameType(X, Y);
  withType(X.Type, [&]<class T>(T) {
    auto Routine = Conjugate ? pick<T>(sdot_, ddot_, cdotc_, zdotc_)
                             : pick<T>(sdot_, ddot_, cdotu_, zdotu_);
    submitForResult(Handle, Result, [=] {
      Staged<T> Left(X, 1, std::max(N, 0)), Right(Y, 1, std::max(N, 0));
      T Sum = sumInPieces<T>(N, [&](Index First, Index Count) {
        // BLAS takes a vector by its lowest address.
        auto Start = [&](const Staged<T> &V) {
          return &element(V.data(), N, V.leading(),
                          V.leading() < 0 ? First + Count - 1 : First);
        };
        return std::bit_cast<T>(callBlas(Routine, Count, Start(Left),
                                         Left.leading(), Start(Right),
                                         Right.leading()));
      });
      store(Sum, Result, ResultType);
    });
  });
}

void axpy(cublasHandle_t Handle, int N, const Scalar &Alpha, const Array &X,
          const Array &Y) {
  update(Handle, N, X, Y, [=]<class T>(Staged<T> &From, Staged<T> &To) {
    callBlas(GPUCC_BLAS(axpy), N, Alpha.as<T>(), From.data(), From.leading(),
             To.data(), To.leading());
  });
}

void copy(cublasHandle_t Handle, int N, const Array &X, const Array &Y,
          bool Swap) {
  update(Handle, N, X, Y, [=]<class T>(Staged<T> &From, Staged<T> &To) {
    callBlas(Swap ? GPUCC_BLAS(swap) : GPUCC_BLAS(copy), N, From.data(),
             From.leading(), To.data(), To.leading());
    if (Swap)
      From.commit();
  });
}

void scale(cublasHandle_t Handle, int N, const Scalar &Alpha, const Array &X) {
  if (X.Leading <= 0)
    return;
  update(Handle, N, X, X, [=]<class T>(Staged<T> &, Staged<T> &Values) {
    T Factor = Alpha.as<T>();
    if (std::real(Factor) != 0 && (!IsComplex<T> || std::imag(Factor) != 0))
      return callBlas(GPUCC_BLAS(scal), N, Factor, Values.data(),
                      Values.leading());
    // OpenBLAS would skip a part that is zero, where a GPU makes a NaN of it.
    for (Index I = 0; I < N; ++I)
      Values(0, I) *= Factor;
  });
}

void rotate(cublasHandle_t Handle, int N, const Array &X, const Array &Y,
            const Scalar &Cosine, const Scalar &Sine) {
  update(Handle, N, X, Y, [=]<class T>(Staged<T> &First, Staged<T> &Second) {
    // BLAS has no rotation with a complex sine.
    T C = Cosine.as<Real<T>>(), S = Sine.as<T>();
    for (Index I = 0; I < N; ++I) {
      T &U = element(First.data(), N, First.leading(), I);
      T &V = element(Second.data(), N, Second.leading(), I);
      V = C * V - conjugateIf(true, S) * std::exchange(U, C * U + S * V);
    }
    First.commit();
  });
}

/// The parameters of a modified rotation.
constexpr int RotationSize = 5;

void rotateModified(cublasHandle_t Handle, int N, const Array &X,
                    const Array &Y, const void *Parameters) {
  std::vector<Scalar> Given;
  Given.reserve(RotationSize);
  for (int I = 0; I < RotationSize; ++I)
    Given.push_back(scalar(
        Handle,
        Array{&deref(static_cast<const char *>(Parameters)), X.Type}.at(I),
        X.Type));
  update(Handle, N, X, Y, [=]<class T>(Staged<T> &First, Staged<T> &Second) {
    if constexpr (!IsComplex<T>) {
      std::array<T, RotationSize> Values;
      std::ranges::transform(Given, Values.begin(), &Scalar::as<T>);
      callBlas(pick<T>(srotm_, drotm_, 0, 0), N, First.data(), First.leading(),
               Second.data(), Second.leading(), Values.data());
      First.commit();
    }
  });
}

void makeRotation(auto Routine, cublasHandle_t Handle, auto *First,
                  auto *...Others) {
  require((Others && ...));
  submitForResult(Handle, First, [=] { callBlas(Routine, First, Others...); });
}

/// The same for real arguments of any type. All but the last are one number.
void makeRotationEx(auto Single, auto Double, cublasHandle_t Handle,
                    cudaDataType Type, int LastSize, const void *Last,
                    auto *...Others) {
  require((Others && ...));
  auto Run = [=]<class T>(T, auto Routine) {
    Staged<T> Tail({Last, Type}, LastSize, 1);
    [&](const auto &...Each) {
      callBlas(Routine, Each.data()..., Tail.data());
      (Each.commit(), ...);
    }(Staged<T>({Others, Type}, 1, 1)...);
    Tail.commit();
  };
  submitForResult(Handle, Last, [=] {
    Type == CUDA_R_64F ? Run(double(), Double) : Run(float(), Single);
  });
}

} // namespace

#include "blas/Level1.inc"
