// cuRAND's host interface. The CHECK lines were recorded on an NVIDIA H200;
// sequences that are gpucc's own are judged by their moments.
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lcurand && %t | FileCheck %s
#include "Inputs/harness.cuh"
#include <cstring>
#include <curand.h>

constexpr int Count = 300000;
void *output;

template <class T> void printHash(int count) {
  unsigned hash = 0;
  for (size_t i = 0; i < count * sizeof(T) / 4; i++) hash = hash * 31 + static_cast<unsigned *>(output)[i];
  printf(" %08x", hash);
}

curandGenerator_t create(curandRngType_t type, unsigned long long offset = 0) {
  curandGenerator_t generator;
  OK(curandCreateGenerator(&generator, type));
  OK(type < CURAND_RNG_QUASI_DEFAULT ? curandSetPseudoRandomGeneratorSeed(generator, 0x123456789ull) : curandSetQuasiRandomGeneratorDimensions(generator, 3));
  if (offset) OK(curandSetGeneratorOffset(generator, offset));
  return generator;
}

// Every kind of value from a fresh generator, in calls that end within a turn of its lanes.
void sequences(curandRngType_t type, unsigned long long offset) {
  auto *floats = static_cast<float *>(output);
  auto *doubles = static_cast<double *>(output);
  printf("%d from %llu:", type, offset);
  for (int kind = 0; kind < 5; kind++) {
    curandGenerator_t generator = create(type, offset);
    for (int count : {6, Count}) {
      if (kind == 0) OK(type == CURAND_RNG_QUASI_SOBOL64 ? curandGenerateLongLong(generator, (unsigned long long *)output, count) : curandGenerate(generator, (unsigned *)output, count));
      if (kind == 1) OK(curandGenerateUniform(generator, floats, count));
      if (kind == 2) OK(curandGenerateUniformDouble(generator, doubles, count));
      if (kind == 3) OK(curandGenerateNormal(generator, floats, count, 1, 2));
      if (kind == 4) OK(curandGenerateLogNormalDouble(generator, doubles, count, 0, 0.5));
    }
    if (kind < 2) printHash<float>(Count);
    if (kind == 2) printHash<double>(Count);
    if (kind == 3) printf(" %.2f %.2f", floats[0], floats[Count - 1]);
    if (kind == 4) printf(" %.8f %.8f\n", doubles[0], doubles[Count - 1]);
    OK(curandDestroyGenerator(generator));
  }
}

template <class T> bool hasMoments(double mean, double variance) {
  double sum = 0, squares = 0;
  for (int i = 0; i < Count; i++) {
    double deviation = static_cast<T *>(output)[i] - mean;
    sum += deviation, squares += deviation * deviation;
  }
  return fabs(sum) < 5 * sqrt(variance * Count) && fabs(squares / Count / variance - 1) < 0.02;
}

void moments(curandRngType_t type) {
  curandGenerator_t generator = create(type);
  OK(curandGenerateUniform(generator, (float *)output, Count));
  EXPECT(hasMoments<float>(0.5, 1.0 / 12));
  OK(curandGenerateNormalDouble(generator, (double *)output, Count, 3, 2));
  EXPECT(hasMoments<double>(3, 4));
  for (double lambda : {0.7, 250.0, 1e5}) {
    OK(curandGeneratePoisson(generator, (unsigned *)output, Count, lambda));
    EXPECT(hasMoments<unsigned>(lambda, lambda));
  }
  OK(curandDestroyGenerator(generator));
}

int main() {
  output = allocate<double>(Count);
  for (auto type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64})
    for (unsigned long long offset : {0, 1000003}) sequences(type, offset);
  for (auto type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_MTGP32, CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64})
    moments(type);

  curandDirectionVectors64_t *directions;
  OK(curandGetDirectionVectors64(&directions, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
  memcpy(output, directions, 3667 * sizeof *directions);
  printf("directions:");
  printHash<curandDirectionVectors64_t>(3667);
  printf("\n");
  for (int bit = 0; bit < 64; bit++) EXPECT(__builtin_ctzll(directions[19999][bit]) == 63 - bit);

  curandGenerator_t pseudo = create(CURAND_RNG_PSEUDO_DEFAULT), quasi = create(CURAND_RNG_QUASI_DEFAULT);
  OK(curandGenerateUniform(pseudo, (float *)output, 0));
  // A new seed does not rewind the offset.
  OK(curandGenerate(pseudo, (unsigned *)output, 3));
  OK(curandSetPseudoRandomGeneratorSeed(pseudo, 0));
  OK(curandGenerate(pseudo, (unsigned *)output, 1));
  EXPECT(*(unsigned *)output == 4161663997);
  OK(curandGenerateNormal(create(CURAND_RNG_PSEUDO_PHILOX4_32_10), (float *)output, 3, 0, 1));
  STATUS(CURAND_STATUS_LENGTH_NOT_MULTIPLE, curandGenerateNormal(pseudo, (float *)output, 3, 0, 1));
  STATUS(CURAND_STATUS_LENGTH_NOT_MULTIPLE, curandGenerateUniform(quasi, (float *)output, 4));
  STATUS(CURAND_STATUS_TYPE_ERROR, curandGenerateLongLong(pseudo, (unsigned long long *)output, 2));
  STATUS(CURAND_STATUS_TYPE_ERROR, curandSetPseudoRandomGeneratorSeed(quasi, 1));
  STATUS(CURAND_STATUS_OUT_OF_RANGE, curandGeneratePoisson(pseudo, (unsigned *)output, 2, -1));
  STATUS(CURAND_STATUS_NOT_INITIALIZED, curandGenerate(nullptr, (unsigned *)output, 2));
  return finish();
}

// CHECK: 101 from 0: 34f2c42e f4920a6d c4fa21c1 3.27 5.33 0.99870916 0.46377637
// CHECK-NEXT: 101 from 1000003: bb972a30 8f78089a 3c84db44 1.35 1.78 0.34188203 5.14262983
// CHECK-NEXT: 121 from 0: f3927b0c c370e7fe 9c880331 -0.07 3.37 0.76552737 1.80991576
// CHECK-NEXT: 121 from 1000003: b2cb062f 5d56830b a4b41da8 1.22 2.11 1.05582761 1.32075327
// CHECK-NEXT: 161 from 0: 1084d37f ad137b13 3c5af09c 2.05 -2.07 1.41183970 0.43637326
// CHECK-NEXT: 161 from 1000003: 7ca54fde c1b14274 358a5be0 1.62 0.31 0.40778415 1.16391425
// CHECK-NEXT: 201 from 0: 1a700000 3914eada 4babaf18 2.35 0.72 1.40108211 0.93150980
// CHECK-NEXT: 201 from 1000003: 59137800 83f70801 bb409ad2 3.58 2.65 1.90598858 1.51220595
// CHECK-NEXT: 203 from 0: fb4b0000 3914eada 467fc9c3 2.35 0.72 1.40108211 0.93150980
// CHECK-NEXT: 203 from 1000003: 467f5000 83f70801 4adb93b4 3.58 2.65 1.90598858 1.51220595
// CHECK-NEXT: directions: caca2b41
// CHECK-NEXT: 0 failures
