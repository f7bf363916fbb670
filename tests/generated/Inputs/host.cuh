// Runs random kernels: PROGRAM SECONDS SEED... prints each seed, its launch's status and a hash of all that it wrote.
// A kernel that takes longer than SECONDS ends the program.
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

template <class T> T hidden(T value) { volatile T copy = value; return copy; }
static void launch(int seed, Data *data, Item item);

static void fill(Data &data) {
  for (unsigned i = 0, x = 1; i < Inputs; i++) data.in[i] = (x = x * 1664525u + 1013904223u) >> (i % 3 * 11);
  for (unsigned i = 0; i < 2 * Threads; i++) {
    const unsigned x = data.in[3 * i];
    data.flags[i] = x >> 20 & 1;
    data.floats[i] = int(x) / 3e6f;
    data.doubles[i] = int(x) / 7e5;
    data.items[i] = {(signed char)(x >> 8), x % 3 == 0, short(x >> 12), int(x) / 9e6f, (long long)(x * 0x9E3779B97F4A7C15)};
  }
}

int main(int count, char **arguments) {
  static Data initial;
  static u64 words[sizeof(Results) / sizeof(u64)];
  Data *data;
  fill(initial);
  cudaMalloc(&data, sizeof *data);
  for (int i = 2; i < count; i++) {
    cudaMemcpy(data, &initial, sizeof initial, cudaMemcpyHostToDevice);
    alarm(atoi(arguments[1]));
    launch(atoi(arguments[i]), data, initial.items[5]);
    cudaMemcpy(words, &data->results, sizeof words, cudaMemcpyDeviceToHost);
    u64 hash = 0;
    for (u64 word : words) hash = (hash ^ hash >> 29 ^ word) * 0x9E3779B97F4A7C15;
    printf("%s %s %08x\n", arguments[i], cudaGetErrorName(cudaGetLastError()), unsigned(hash >> 32));
    fflush(stdout);
  }
}
