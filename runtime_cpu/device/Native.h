// The runtime's side of the device library: rare arguments and rarely used
// functions. Stored programs call these, so they must stay.
#ifndef GPUCC_DEVICE_NATIVE_H
#define GPUCC_DEVICE_NATIVE_H

// Functions of one argument, by which of the C library's forms is accurate
// enough: that for double; that for long double; and for float results double,
// but else long double.
// clang-format off
#define GPUCC_NATIVE_PLAIN(X) X(log) X(log2) X(log1p) X(expm1) X(sin) X(cos) X(tan)
#define GPUCC_NATIVE_EXTENDED(X) X(log10) X(cbrt) X(sinh) X(cosh) X(asinh) X(acosh)
#define GPUCC_NATIVE_WIDENED(X) X(tgamma) X(j0) X(j1) X(y0) X(y1)
// clang-format on

namespace gpucc::device {
enum class Rounding : int { Nearest, Zero, Up, Down };
enum class Operation : int { Multiply, Divide, SquareRoot, MultiplyAdd };
} // namespace gpucc::device

#define GPUCC_NATIVE(Result, Name, ...)                                        \
  extern "C" __attribute__((const, nothrow)) Result __gpucc_native_##Name(     \
      __VA_ARGS__)

#define GPUCC_DECLARE_NATIVE(Name) GPUCC_NATIVE(double, Name, double X);
#define GPUCC_DECLARE_BOTH(Name)                                               \
  GPUCC_DECLARE_NATIVE(Name) GPUCC_NATIVE(float, Name##f, float X);
GPUCC_NATIVE_PLAIN(GPUCC_DECLARE_NATIVE)
GPUCC_NATIVE_EXTENDED(GPUCC_DECLARE_NATIVE)
GPUCC_NATIVE_WIDENED(GPUCC_DECLARE_BOTH)
GPUCC_DECLARE_BOTH(lgamma)
#undef GPUCC_DECLARE_BOTH
#undef GPUCC_DECLARE_NATIVE

GPUCC_NATIVE(double, rcbrt, double X);
GPUCC_NATIVE(double, erfcinv, double X);
GPUCC_NATIVE(double, pow, double X, double Y);
GPUCC_NATIVE(double, fmod, double X, double Y);
GPUCC_NATIVE(double, remainder, double X, double Y);
/// The quotient that remquo stores.
GPUCC_NATIVE(int, quotient, double X, double Y);
GPUCC_NATIVE(double, ldexp, double X, int Exponent);
GPUCC_NATIVE(double, jn, int Order, double X);
GPUCC_NATIVE(double, yn, int Order, double X);
GPUCC_NATIVE(double, cyl_bessel_i, int Order, double X);
/// Operands that the operation lacks are ignored.
GPUCC_NATIVE(double, rounded, gpucc::device::Operation, gpucc::device::Rounding,
             double A, double B, double C);

#endif
