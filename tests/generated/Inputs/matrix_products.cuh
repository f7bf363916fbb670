// The operands of the kernels that matrix_products.py writes.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

constexpr int Threads = 128, LeftWords = 3 << 10, SharedWords = 12 << 10, SetsPerForm = 4;
enum Type { f16, bf16, tf32, f32, f64, e4m3, e5m2, s32, s8, u8, s4, u4 };

struct Operands {
  unsigned long long left, right;
  unsigned adds, unused, metadata[Threads], a[16 * Threads], b[8 * Threads], sums[128 * Threads], shared[SharedWords];
};

template <class T> __device__ T &word(unsigned *all, int index) { return ((T *)all)[index * Threads + threadIdx.x]; }

// Returns what to add to a descriptor.
__device__ unsigned long long stage(const Operands *in) {
  __shared__ alignas(1024) unsigned tiles[SharedWords];
  for (int i = threadIdx.x; i < SharedWords; i += Threads) tiles[i] = in->shared[i];
  asm volatile("fence.proxy.async;" ::: "memory");
  __syncthreads();
  return (__cvta_generic_to_shared(tiles) & 0x3ffff) >> 4;
}

uint64_t state;
unsigned next() { return (state = state * 6364136223846793005u + 1442695040888963407u) >> 32; }

unsigned randomWord(Type type) {
  const unsigned halves[] = {0, 0x3c00, 0x4000, 0x4200}, floats[] = {0, 0x3f800000, 0x40000000, 0x40400000}, bytes[] = {0, 0x38, 0x40, 0x44};
  unsigned bits = next();
  if (type == f64) return (bits & 0x803fffff) | 0x3fc00000;
  // Some sums are about to overflow.
  if (type == s32) return bits % 4 ? bits : 0x80000000 + (int(bits) >> 18);
  if (type >= s8) return bits;
  // The low bits of a tf32 are to be ignored.
  if (type == tf32 || type == f32) return floats[bits >> 20 & 3] | (bits & 0x80000000) | (type == tf32 ? bits & 0x1fff : 0);
  unsigned packed = 0, width = type <= bf16 ? 16 : 8;
  for (unsigned at = 0; at < 32; at += width, bits >>= 3) {
    unsigned size = bits >> 8 & 3, sign = bits >> 10 & 1;
    packed |= ((type == f16 ? halves[size] : type == bf16 ? floats[size] >> 16 : type == e5m2 ? halves[size] >> 8 : bytes[size]) | sign << (width - 1)) << at;
  }
  return packed;
}

// The first two sets of a form have layouts as libraries make them. The third may start in any row, and the last has any
// strides and a base offset.
unsigned long long randomDescriptor(int set, unsigned region) {
  const unsigned modes[] = {0, 3, 2, 1};
  unsigned swizzle = next() % 4, span = 16 << swizzle, unit = set == 3 ? 16 : 8 * span;
  unsigned start = next() % 2 * 1024, leading = unit * (1 + next() % (1024 / unit)), stride = unit * (1 + next() % (1024 / unit));
  if (set >= 1) start += swizzle ? next() % (span / 32) * 32 : next() % 8 * 16;
  if (set >= 2) start = start % 1024 + next() % 8 * 128;
  unsigned long long base = set == 3 && swizzle ? next() % 8 : 0;
  return (region + start) >> 4 | leading >> 4 << 16 | (unsigned long long)(stride >> 4) << 32 | base << 49 | (unsigned long long)modes[swizzle] << 62;
}

// Prints a hash for each set. With a folder, it also writes the operands there, before and after.
void run(int number, void (*kernel)(Operands *), const char *name, Type d, Type a, Type b, const char *folder) {
  static Operands host, *device;
  if (!device) cudaMalloc(&device, sizeof host);
  auto fill = [](unsigned *first, int count, Type type) {
    for (int i = 0; i < count; ++i) first[i] = randomWord(type);
  };
  auto save = [&](int set, const char *suffix) {
    if (FILE *file = folder ? fopen((folder + ("/" + std::to_string(number * 10 + set)) + suffix).c_str(), "wb") : nullptr)
      fwrite(&host, sizeof host, 1, file), fclose(file);
  };
  printf("%d %s", number, name);
  for (int set = 0; set < SetsPerForm; ++set) {
    state = (number * SetsPerForm + set) * 0x9e3779b97f4a7c15u + 1;
    host.left = randomDescriptor(set, 0), host.right = randomDescriptor(set, 4 * LeftWords), host.adds = next() % 4;
    for (unsigned &choices : host.metadata)
      for (int i = 0; i < 8; ++i) choices = choices << 4 | (a == tf32 ? "\x4\xe"[next() % 2] : "\x4\x8\xc\x9\xd\xe"[next() % 6]);
    fill(host.a, 16 * Threads, a), fill(host.b, 8 * Threads, b), fill(host.sums, 128 * Threads, d);
    fill(host.shared, LeftWords, a), fill(host.shared + LeftWords, SharedWords - LeftWords, b);
    save(set, ".in");
    cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
    kernel<<<1, Threads>>>(device);
    if (cudaError_t status = cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost)) printf(" %s\n", cudaGetErrorName(status)), exit(1);
    save(set, ".out");
    unsigned hash = 0;
    for (unsigned sum : host.sums) hash = (hash ^ hash >> 15) * 0x2c1b3c6d + sum;
    printf(" %08x", hash);
  }
  printf("\n");
}
