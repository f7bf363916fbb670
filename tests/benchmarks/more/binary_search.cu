// Looks each key up in a sorted table: dependent, scattered loads.
#define BLOCK 256
#ifndef HOST
__global__ void binary_search(int n, int size, GLOBAL const int *table, GLOBAL const int *keys, GLOBAL int *found) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int key = keys[i], low = 0, high = size;
  while (low < high) {
    int middle = (low + high) / 2;
    if (table[middle] < key) low = middle + 1;
    else high = middle;
  }
  found[i] = low;
}
#else
void setup(Bench &b) {
  int n = 1'000'000, size = 100'000, *table = b.input<int>(size, below(1 << 30));
  int *keys = b.input<int>(n, below(1 << 30)), *found = b.output<int>(n);
  std::sort(table, table + size);
  b.launch({blocks(n, BLOCK)}, n, size, table, keys, found);
  b.reference = [=] {
#pragma omp parallel for
    for (int i = 0; i < n; i++) found[i] = std::lower_bound(table, table + size, keys[i]) - table;
  };
}
#endif
