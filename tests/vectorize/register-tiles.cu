// Many sums that share their factors are regrouped, and loops that count from an outer one are unrolled after it.
// RUN: %{both-modes}
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir && gpucc --keep --vectorize-at=launch -c %s
// RUN: sed 's/"gpucc-module-version"/"gpucc-vector-block"="32x1x1" &/' register-tiles.kernel0.ll > tile.ll
// RUN: gpucc-opt -passes='function(vector-specialize,vector-normalize,vector-group-accumulators)' tile.ll | FileCheck %s --check-prefix=TILE
// RUN: sed 's/"gpucc-module-version"/"gpucc-vector-block"="32x1x1" &/' register-tiles.kernel1.ll > tree.ll
// RUN: gpucc-opt -passes='function(vector-specialize,vector-normalize)' tree.ll | FileCheck %s --check-prefix=TREE
#include <cmath>
#include <cstdio>

constexpr int Threads = 32, Side = 6, Depth = 19;
__managed__ float left[Depth][Side], right[Depth][Side][Threads], product[Side][Side][Threads];

// No load stands among the terms of eight iterations, and with AVX2 the third term is the first sum's second.
// TILE: [[FIRST:%[0-9a-z.]+]] = {{.*}}call float @llvm.fma
// TILE-NEXT: @llvm.fma
// TILE-NEXT: @llvm.fma.f32({{.*}}, float [[FIRST]])
__global__ void tile(int depth) {
  float sum[Side][Side] = {};
  for (int k = 0; k < depth; k++)
    for (int i = 0; i < Side; i++)
      for (int j = 0; j < Side; j++) sum[i][j] += left[k][i] * right[k][j][threadIdx.x];
  for (int i = 0; i < Side; i++)
    for (int j = 0; j < Side; j++) product[i][j][threadIdx.x] = sum[i][j];
}

__managed__ int2 pairs[Threads][8];
__managed__ int totals[Threads];

// The array becomes registers, and each pair is read as two words.
// TREE: define
// TREE-NOT: {{alloca|load i64|phi}}
// TREE: ret void
__global__ void tree() {
  int values[16];
  for (int i = 0; i < 8; i++) {
    long long both = *reinterpret_cast<long long *>(&pairs[threadIdx.x][i]);
    values[2 * i] = both, values[2 * i + 1] = both >> 32;
  }
  for (int span = 1; span < 16; span *= 2)
    for (int i = 0; i + span < 16; i += 2 * span) values[i] = 3 * values[i] + values[i + span];
  totals[threadIdx.x] = values[0];
}

int main() {
  for (int k = 0; k < Depth; k++)
    for (int i = 0; i < Side; i++) {
      left[k][i] = 1.0f / (k + i + 1);
      for (int t = 0; t < Threads; t++) right[k][i][t] = (k * 7 + i * 3 + t) % 11 - 4.3f;
    }
  for (int t = 0; t < Threads; t++)
    for (int i = 0; i < 8; i++) pairs[t][i] = {t - 2 * i, t - 2 * i - 1};
  tile<<<1, Threads>>>(Depth);
  tree<<<1, Threads>>>();
  cudaDeviceSynchronize();

  int wrong = 0;
  for (int t = 0; t < Threads; t++) {
    for (int i = 0; i < Side * Side; i++) {
      float sum = 0;
      for (int k = 0; k < Depth; k++) sum = std::fma(left[k][i / Side], right[k][i % Side][t], sum);
      wrong += product[i / Side][i % Side][t] != sum;
    }
    int total = 0;
    for (int i = 0; i < 16; i++) total += (t - i) * int(std::pow(3, 4 - __builtin_popcount(i)));
    wrong += totals[t] != total;
  }
  printf("%d wrong\n", wrong); // CHECK: {{^}}0 wrong
}
