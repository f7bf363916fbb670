// Extended precision gives these the accuracy that CUDA promises for double,
// which several of the C library's double functions lack.
#include "Native.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

using namespace gpucc::device;

#define GPUCC_DEFINE_PLAIN(Name)                                               \
  GPUCC_NATIVE(double, Name, double X) { return Name(X); }
#define GPUCC_DEFINE_EXTENDED(Name)                                            \
  GPUCC_NATIVE(double, Name, double X) { return Name##l(X); }
#define GPUCC_DEFINE_WIDENED(Name)                                             \
  GPUCC_DEFINE_EXTENDED(Name) GPUCC_NATIVE(float, Name##f, float X) {          \
    return Name(double(X));                                                    \
  }
GPUCC_NATIVE_PLAIN(GPUCC_DEFINE_PLAIN)
GPUCC_NATIVE_EXTENDED(GPUCC_DEFINE_EXTENDED)
GPUCC_NATIVE_WIDENED(GPUCC_DEFINE_WIDENED)

GPUCC_NATIVE(double, rcbrt, double X) { return 1 / cbrtl(X); }
GPUCC_NATIVE(double, pow, double X, double Y) { return pow(X, Y); }
GPUCC_NATIVE(double, fmod, double X, double Y) { return fmod(X, Y); }

GPUCC_NATIVE(double, remainder, double X, double Y) {
  const double Result = remainder(X, Y);
  return Result == 0 ? copysign(0, X) : Result;
}

GPUCC_NATIVE(int, quotient, double X, double Y) {
  int Quotient = 0;
  remquo(X, Y, &Quotient);
  return Quotient;
}

GPUCC_NATIVE(double, ldexp, double X, int Exponent) {
  return ldexp(X, Exponent);
}

// Plain lgamma would race for the global signgam.
GPUCC_NATIVE(double, lgamma, double X) {
  int Sign = 0;
  return lgammal_r(X, &Sign);
}

GPUCC_NATIVE(float, lgammaf, float X) {
  int Sign = 0;
  return lgamma_r(X, &Sign);
}

GPUCC_NATIVE(double, jn, int Order, double X) {
  return Order < 0 ? NAN : jnl(Order, X);
}

GPUCC_NATIVE(double, yn, int Order, double X) {
  return Order < 0 ? NAN : ynl(Order, X);
}

// For orders 0 and 1. All terms of the power series have one sign, so it is
// accurate right up to where the result overflows.
GPUCC_NATIVE(double, cyl_bessel_i, int Order, double X) {
  const long double Half = X / 2.0L;
  long double Term = Order == 0 && !isnan(X) ? 1 : Half, Sum = Term;
  for (int K = 1; fabsl(Term) > fabsl(Sum) * LDBL_EPSILON; ++K) {
    Term = Term * Half * Half / (K * (K + Order));
    Sum += Term;
  }
  return Sum;
}

GPUCC_NATIVE(double, erfcinv, double X) {
  if (!(X > 0 && X < 2))
    return X == 0 ? INFINITY : X == 2 ? -INFINITY : NAN;
  // Newton's method on log(erfc(y)), which is nearly a parabola.
  const long double Target = logl(X > 1 ? 2 - X : X);
  long double Y = sqrtl(-Target), Step = 1;
  while (fabsl(Step) > 0x1p-32L) {
    const long double Tail = erfcl(Y);
    Step = (logl(Tail) - Target) * Tail * expl(Y * Y) / M_2_SQRTPIl;
    Y += Step;
  }
  return X > 1 ? -Y : Y;
}

GPUCC_NATIVE(double, rounded, Operation Op, Rounding Mode, double A, double B,
             double C) {
  constexpr int Directions[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD,
                                FE_DOWNWARD};
  // Volatile keeps the operation between the two changes of mode.
  volatile double Value = A;
  const int Previous = fegetround();
  fesetround(Directions[static_cast<int>(Mode)]);
  switch (Op) {
  case Operation::Multiply:
    Value = Value * B;
    break;
  case Operation::Divide:
    Value = Value / B;
    break;
  case Operation::SquareRoot:
    Value = sqrt(Value);
    break;
  case Operation::MultiplyAdd:
    Value = fma(Value, B, C);
    break;
  }
  fesetround(Previous);
  return Value;
}
