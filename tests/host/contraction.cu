// Host code fuses a product into a sum where g++ does, and only there.
// REQUIRES: x86_64
// DEFINE: %{compare} = g++ $FLAGS -x c++ %s -o %t.gcc && gpucc -Xcompiler "$FLAGS" %s -o %t && diff <(%t.gcc) <(%t)
// RUN: FLAGS='-O2 -mfma' && %{compare} && %t > %t.fused
// RUN: FLAGS='-O1 -mfma' && %{compare} && not diff -q %t.fused <(%t)
// RUN: FLAGS='-O2 -mfma -ffp-contract=off' && %{compare}
#include <cstdio>

#define FORM(...)                                                                                                      \
  [](float a, float b, float c, float d) -> double {                                                                   \
    __VA_ARGS__;                                                                                                       \
  }
volatile float kept;
double (*volatile forms[])(float, float, float, float) = {
    FORM(return a * b + c),
    FORM(return c - a * b),
    FORM(return a * b - c),
    FORM(return -(a * b) - c),
    FORM(return a * b + c * d),
    FORM(return a * b - c * d),
    FORM(return (a * b + c) * d + a),
    FORM(float p = a * b; return p + c),
    FORM(float p = a * b; return (p + c) / (p - d)),
    FORM(float p = a * b; kept = p; return p + c),
    FORM(return double(a) / 3 * b + c),
};

int main() {
  for (auto form : forms)
    for (int i = 1; i < 40; ++i)
      printf("%a\n", form(i / 7.f, 1.1f, 0.3f * i, 1.7f / i));
}
