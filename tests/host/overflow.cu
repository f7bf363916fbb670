// A host loop that checks a kernel's overflowing products passes, as it does under g++.
// RUN: g++ -O3 -x c++ -o %t %s && %t | FileCheck %s
// RUN: gpucc -O3 -o %t %s && %t | FileCheck %s
#include <cstdio>

int main(int arguments, char **) {
  const int count = 100000 * arguments;
  int *squares = new int[count];
  for (unsigned i = 0; i < count; i++) static_cast<volatile int *>(squares)[i] = i * i;
  for (int i = 0; i < count; i++)
    if (squares[i] != i * i) return printf("element %d differs from %d\n", i, i * i);
  puts("all equal"); // CHECK: all equal
}
