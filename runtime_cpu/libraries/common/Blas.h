// Calls into OpenBLAS. Its Fortran interface takes everything by address, so
// one call serves all four precisions.
#ifndef GPUCC_LIBRARIES_COMMON_BLAS_H
#define GPUCC_LIBRARIES_COMMON_BLAS_H

#include "common/Dense.h"

#include <f77blas.h>

/// The routine of this name for the element type T.
#define GPUCC_BLAS(Name) pick<T>(s##Name##_, d##Name##_, c##Name##_, z##Name##_)

namespace gpucc::libraries {

/// Holds an argument for as long as a routine may use its address.
template <class Parameter, class T> struct FortranArgument {
  std::conditional_t<std::is_integral_v<T>, std::remove_pointer_t<Parameter>, T>
      Value;

  explicit FortranArgument(const T &Given) : Value(Given) {}
  Parameter address() const {
    const void *Address;
    if constexpr (std::is_pointer_v<T>)
      Address = Value;
    else if constexpr (std::is_same_v<T, Scalar>)
      Address = Value.data();
    else
      Address = &Value;
    return static_cast<Parameter>(const_cast<void *>(Address));
  }
};

template <class Result, class... Parameters, class... Arguments>
Result callBlas(Result (*Routine)(Parameters...), const Arguments &...Given) {
  return Routine(FortranArgument<Parameters, Arguments>(Given).address()...);
}

/// The shape of op(A) op(B), where a transposition is 'N', 'T' or 'C'.
struct ProductShape {
  char TransA, TransB;
  int M, N, K;

  Index cost() const { return Index(M) * N * (K + 1); }
};

/// C = Alpha op(A) op(B) + Beta C, for A and B of any element type.
template <class T>
void multiply(const ProductShape &Shape, T Alpha, const Array &A,
              const Array &B, T Beta, const Staged<T> &C) {
  auto [TransA, TransB, M, N, K] = Shape;
  if (K == 0 || Alpha == T()) { // A and B need not be valid.
    for (Index Column = 0; Column < N; ++Column)
      for (Index Row = 0; Row < M; ++Row)
        C(Row, Column) = scaleOld(Beta, C(Row, Column));
    return;
  }
  require(A.Data && B.Data);
  Staged<T> Left(A, TransA == 'N' ? M : K, TransA == 'N' ? K : M);
  Staged<T> Right(B, TransB == 'N' ? K : N, TransB == 'N' ? N : K);
  callBlas(GPUCC_BLAS(gemm), TransA, TransB, M, N, K, Alpha, Left.data(),
           Left.leading(), Right.data(), Right.leading(), Beta, C.data(),
           C.leading());
}

} // namespace gpucc::libraries

#endif
