// Hyperbolic functions and their inverses.
#include "Exponential.h"
#include "Library.h"
#include "Native.h"

namespace gpucc::device {
namespace {

float sinh(float X) {
  const double E = shortExpm1(abs(X));
  return copySign(float((E + E / (E + 1)) / 2), X);
}

float cosh(float X) {
  const double E = shortExpm1(abs(X)) + 1;
  return (E + 1 / E) / 2;
}

double sinh(double X) {
  if (GPUCC_RARELY(abs(X) > Expm1Limit))
    return __gpucc_native_sinh(X);
  const Pair<double> E = preciseExpm1(abs(X));
  return copySign((E + E / (E + 1.0)).rounded() / 2, X);
}

double cosh(double X) {
  if (GPUCC_RARELY(abs(X) > Expm1Limit))
    return __gpucc_native_cosh(X);
  const Pair<double> E = preciseExpm1(abs(X)) + 1.0;
  return (E + Pair<double>{1} / E).rounded() / 2;
}

double tanh(double X) {
  const Pair<double> E = preciseExpm1(2 * atMost(abs(X), 20.0));
  return copySign((E / (E + 2.0)).rounded(), X);
}

float tanh(float X) {
  const float A = abs(X), Z = A * A;
  const float Near = fma(polynomial(Z, Coefficients<float>::Tanh) * Z, A, A);
  const float Far = 1 - 2 / (exp2(A * (2 * Log2E<float>.High)) + 1);
  return copySign(A < 0.625f ? Near : Far, X);
}

/// Squares up to this do not overflow.
constexpr double SquareLimit = 0x1p500;

double asinh(double X) {
  const double A = abs(X);
  if (GPUCC_RARELY(!(A < SquareLimit)))
    return __gpucc_native_asinh(X);
  return copySign(log1pOfFinite(fma(A, A / (1 + sqrt(fma(A, A, 1.0))), A)), X);
}

double acosh(double X) {
  if (GPUCC_RARELY(!(X >= 1 && X < SquareLimit)))
    return __gpucc_native_acosh(X);
  const double Excess = X - 1;
  return log1pOfFinite(Excess + sqrt(fma(Excess, Excess, 2 * Excess)));
}

double atanh(double X) {
  const double A = abs(X);
  const double Inside = log1pOfFinite(fma(2 * A, A / (1 - A), 2 * A)) / 2;
  const double Outside = A == 1 ? Infinity<double> : NotANumber<double>;
  return copySign(A < 1 ? Inside : Outside, X);
}

} // namespace

GPUCC_UNARY(GPUCC_DEVICE, sinh, sinh(X))
GPUCC_UNARY(GPUCC_DEVICE, cosh, cosh(X))
GPUCC_UNARY(GPUCC_DEVICE, tanh, tanh(X))
GPUCC_UNARY(GPUCC_DEVICE, asinh, asinh(X))
GPUCC_UNARY(GPUCC_DEVICE, acosh, acosh(X))
GPUCC_UNARY(GPUCC_DEVICE, atanh, atanh(X))
GPUCC_DEVICE(float, __tanhf, float X) { return tanh(X); }

} // namespace gpucc::device
