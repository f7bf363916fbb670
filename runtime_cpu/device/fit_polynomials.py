#!/usr/bin/env python3
"""Prints Coefficients.h, the polynomials of the device math library.

Each is a weighted least-squares fit at Chebyshev nodes, which is close to minimax. Coefficients are rounded
one at a time from the lowest, and the rest refitted to make up for it.
"""

import math
import struct
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal, getcontext

getcontext().prec = 120
NODES = 96
NEGLIGIBLE = Decimal("1e-70")
ONE = Decimal(1)
LN2 = Decimal(2).ln()

Function = Callable[[Decimal], Decimal]


def series(first: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """The sum of terms of which the k-th is ratio(k) times the one before."""
    total, term, k = first, first, 0
    while abs(term) > NEGLIGIBLE:
        k += 1
        term *= ratio(k)
        total += term
    return total


# These take z = x * x and, if the function is odd, give f(x) / x.
def sin_ratio(z: Decimal) -> Decimal:
    return series(ONE, lambda k: -z / (2 * k * (2 * k + 1)))


def cos(z: Decimal) -> Decimal:
    return series(ONE, lambda k: -z / (2 * k * (2 * k - 1)))


def asin_ratio(z: Decimal) -> Decimal:
    return series(ONE, lambda k: z * (2 * k - 1) ** 2 / (2 * k * (2 * k + 1)))


def atan_ratio(z: Decimal) -> Decimal:
    return asin_ratio(z / (1 + z)) / (1 + z).sqrt()


def atanh_ratio(z: Decimal) -> Decimal:
    return series(ONE, lambda k: z * (2 * k - 1) / (2 * k + 1))


def tanh_ratio(z: Decimal) -> Decimal:
    return sin_ratio(-z) / cos(-z)


SQRT_PI = (3 * asin_ratio(ONE / 4)).sqrt()


def erf_ratio(z: Decimal) -> Decimal:
    return 2 / SQRT_PI * (-z).exp() * series(ONE, lambda k: 2 * z / (2 * k + 1))


def erfc(x: Decimal) -> Decimal:
    return 1 - x * erf_ratio(x * x)


def erfcx(x: Decimal) -> Decimal:
    if x < 8:
        return erfc(x) * (x * x).exp()
    fraction = x
    for k in range(100, 0, -1):
        fraction = x + k / (2 * fraction)
    return 1 / (SQRT_PI * fraction)


def erfinv_ratio(w: Decimal) -> Decimal:
    """erfinv(x) / x where w = -log(1 - x * x)."""
    x, y = (1 - (-w).exp()).sqrt(), w.sqrt() * Decimal("0.9")
    for _ in range(7):
        y -= (y * erf_ratio(y * y) - x) * SQRT_PI / 2 * (y * y).exp()
    return y / x


def erfcx_term(t: Decimal) -> Decimal:
    x = 3 * (1 + t) / (1 - t)
    return ((1 + 2 * x) * erfcx(x) - 1) / (1 + t)


def to_float(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


@dataclass(frozen=True)
class Polynomial:
    name: str
    meaning: str
    target: Function
    weight: Function
    interval: tuple[float, float]
    # How many coefficients each precision has, if any.
    single: int = 0
    double: int = 0


MANTISSA = (-0.293, 0.4143)
ATANH_SQUARE = (0, 0.02944)
QUADRANT_SQUARE = (0, 0.632)
POLYNOMIALS = [
    Polynomial("Exp", "exp(r) = 1 + r + r^2 P(r)", lambda r: (r.exp() - 1 - r) / (r * r),
               lambda r: r * r / r.exp(), (-0.3467, 0.3467), 5, 11),
    Polynomial("Exp2", "exp2(r) = 1 + r P(r)", lambda r: ((r * LN2).exp() - 1) / r,
               lambda r: r / (r * LN2).exp(), (-0.5, 0.5), 6, 11),
    Polynomial("ShortExp2", "exp2(r) = 1 + r P(r), to 34 bits", lambda r: ((r * LN2).exp() - 1) / r,
               lambda r: r / (r * LN2).exp(), (-0.5, 0.5), double=7),
    Polynomial("Log", "log(1 + f) = f + f^2 P(f)", lambda f: ((1 + f).ln() - f) / (f * f),
               lambda f: f, MANTISSA, single=9),
    Polynomial("Log2", "log2(1 + f) = f float(log2(e)) + f P(f)",
               lambda f: (1 + f).ln() / LN2 / f - Decimal(to_float(float(1 / LN2))),
               lambda f: ONE, MANTISSA, single=10),
    Polynomial("Atanh", "2 atanh(s) = 2s + s^3 P(s^2)", lambda z: 2 * (atanh_ratio(z) - 1) / z,
               lambda z: z, ATANH_SQUARE, double=7),
    Polynomial("AtanhTail", "2 atanh(s) = 2s + 2/3 s^3 + s^5 P(s^2)",
               lambda z: 2 * (atanh_ratio(z) - 1 - z / 3) / (z * z), lambda z: z * z, ATANH_SQUARE, double=8),
    Polynomial("ShortLog2", "2 atanh(s) / log(2) = s P(s^2), to 37 bits", lambda z: 2 * atanh_ratio(z) / LN2,
               lambda z: ONE, ATANH_SQUARE, double=5),
    Polynomial("Sin", "sin(r) = r + r^3 P(r^2)", lambda z: (sin_ratio(z) - 1) / z,
               lambda z: z, QUADRANT_SQUARE, 3, 6),
    Polynomial("Cos", "cos(r) = 1 - r^2 / 2 + r^4 P(r^2)", lambda z: (cos(z) - 1 + z / 2) / (z * z),
               lambda z: z * z, QUADRANT_SQUARE, 3, 6),
    Polynomial("Asin", "asin(x) = x + x^3 P(x^2)", lambda z: (asin_ratio(z) - 1) / z,
               lambda z: z, (0, 0.25), 5, 12),
    Polynomial("Atan", "atan(x) = x + x^3 P(x^2)", lambda z: (atan_ratio(z) - 1) / z,
               lambda z: z, (0, 1), 9, 20),
    Polynomial("Tanh", "tanh(x) = x + x^3 P(x^2)", lambda z: (tanh_ratio(z) - 1) / z,
               lambda z: z, (0, 0.3907), single=5),
    Polynomial("Erf", "erf(x) = x + x P(x^2)", lambda z: erf_ratio(z) - 1, lambda z: ONE, (0, 1), 7, 12),
    Polynomial("ErfTail", "erfc(1 + t) = exp2(P(t))", lambda t: erfc(1 + t).ln() / LN2,
               lambda t: erfc(1 + t) + Decimal("1e-5"), (0, 3), single=7),
    Polynomial("Erfcx", "(1 + 2x) erfcx(x) = 1 + (1 + t) P(t), t = (x - 3) / (x + 3)", erfcx_term,
               lambda t: 1 + t, (-1, 1), 11, 25),
    Polynomial("Erfinv", "erfinv(x) = x P(-log(1 - x^2) - 3.125)", lambda t: erfinv_ratio(t + Decimal("3.125")),
               lambda t: ONE, (-3.125, 3.125), double=25),
]


def fit(polynomial: Polynomial, count: int, rounded: Callable[[float], float]) -> list[float]:
    low, high = polynomial.interval
    # Rounded so that the result does not depend on the last bit of the C library's cosine.
    nodes = [Decimal(f"{low + (high - low) * (1 + math.cos(math.pi * (k + 0.5) / NODES)) / 2:.9f}")
             for k in range(NODES)]
    samples = [(x, polynomial.weight(x) ** 2, polynomial.target(x)) for x in nodes]
    moments = [sum((w * x**k for x, w, _ in samples), Decimal(0)) for k in range(2 * count)]
    rows = [[*moments[i:i + count], sum((w * y * x**i for x, w, y in samples), Decimal(0))] for i in range(count)]

    # Eliminating from the highest power down leaves row i with the best coefficient i for given lower ones.
    for pivot in reversed(range(count)):
        for i in range(pivot):
            factor = rows[i][pivot] / rows[pivot][pivot]
            rows[i] = [a - factor * b for a, b in zip(rows[i], rows[pivot])]
    coefficients: list[float] = []
    for i, row in enumerate(rows):
        known = sum(a * Decimal(c) for a, c in zip(row, coefficients))
        coefficients.append(rounded(float((row[-1] - known) / row[i])))
    return coefficients


def literal(value: float, suffix: str) -> str:
    digits, exponent = value.hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}{suffix}"


def print_precision(name: str, suffix: str, rounded: Callable[[float], float],
                    count: Callable[[Polynomial], int]) -> None:
    print(f"\ntemplate <> struct Coefficients<{name}> {{")
    for polynomial in filter(count, POLYNOMIALS):
        literals = [literal(c, suffix) for c in fit(polynomial, count(polynomial), rounded)]
        print(f"  /// {polynomial.meaning}\n  static constexpr {name} {polynomial.name}[] = {{")
        for start in range(0, len(literals), 3):
            print(f"      {', '.join(literals[start:start + 3])},")
        print("  };")
    print("};")


def main() -> None:
    print("// Generated by fit_polynomials.py. The lowest power comes first.\n"
          "#ifndef GPUCC_DEVICE_COEFFICIENTS_H\n#define GPUCC_DEVICE_COEFFICIENTS_H\n\n"
          "namespace gpucc::device {\n\ntemplate <class T> struct Coefficients;\n\n// clang-format off", end="")
    print_precision("float", "f", to_float, lambda polynomial: polynomial.single)
    print_precision("double", "", float, lambda polynomial: polynomial.double)
    print("// clang-format on\n\n} // namespace gpucc::device\n\n#endif")


if __name__ == "__main__":
    main()
