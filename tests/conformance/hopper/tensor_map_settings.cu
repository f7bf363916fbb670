// Checks loads, stores and reductions through tensor maps with random settings. Each line is a hash of what one left.
// With arguments FIRST and FOLDER it starts at that case, describes each, and writes its bytes to the folder.
// FLAGS: -arch=sm_90
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <cudaTypedefs.h>
#include <string>
#include <vector>

constexpr int Cases = 800, GlobalBytes = 64 << 10, SharedBytes = 12 << 10;
enum Kind { Load, Store, Add, Min, Max, Inc, Dec, And, Or, Xor, LoadColumns, StoreColumns };
struct Copy {
  int kind, rank, at[5], place, bytes;
  unsigned short offset[3];
};

#define AT1 "[%1, {%3}]"
#define AT2 "[%1, {%3, %4}]"
#define AT3 "[%1, {%3, %4, %5}]"
#define AT4 "[%1, {%3, %4, %5, %6}]"
#define AT5 "[%1, {%3, %4, %5, %6, %7}]"
#define OFFSETS3 "{%8}"
#define OFFSETS4 "{%8, %9}"
#define OFFSETS5 "{%8, %9, %10}"
#define RUN(Which, Rank, Text) \
  if (c.kind == Which && c.rank == Rank) \
    asm volatile(Text ";" ::"r"(tile), "l"(&map), "r"(barrier), "r"(c.at[0]), "r"(c.at[1]), "r"(c.at[2]), "r"(c.at[3]), \
                 "r"(c.at[4]), "h"(c.offset[0]), "h"(c.offset[1]), "h"(c.offset[2]) : "memory");
#define REDUCE(Which, Name, N) RUN(Which, N, "cp.reduce.async.bulk.tensor." #N "d.global.shared::cta." Name ".tile.bulk_group " AT##N ", [%0]")
#define TILED(N) \
  RUN(Load, N, "cp.async.bulk.tensor." #N "d.shared::cluster.global.tile.mbarrier::complete_tx::bytes [%0], " AT##N ", [%2]") \
  RUN(Store, N, "cp.async.bulk.tensor." #N "d.global.shared::cta.bulk_group " AT##N ", [%0]") \
  REDUCE(Add, "add", N) REDUCE(Min, "min", N) REDUCE(Max, "max", N) REDUCE(Inc, "inc", N) \
  REDUCE(Dec, "dec", N) REDUCE(And, "and", N) REDUCE(Or, "or", N) REDUCE(Xor, "xor", N)
#define COLUMNS(N) \
  RUN(LoadColumns, N, "cp.async.bulk.tensor." #N "d.shared::cluster.global.im2col.mbarrier::complete_tx::bytes [%0], " AT##N ", [%2], " OFFSETS##N) \
  RUN(StoreColumns, N, "cp.async.bulk.tensor." #N "d.global.shared::cta.im2col_no_offs.bulk_group " AT##N ", [%0]")

__global__ void copy(const __grid_constant__ CUtensorMap map, Copy c, unsigned *image, unsigned *ended) {
  __shared__ alignas(1024) unsigned memory[SharedBytes / 4];
  __shared__ alignas(8) unsigned long long arrived;
  unsigned barrier = __cvta_generic_to_shared(&arrived), tile = __cvta_generic_to_shared(memory) + c.place;
  for (int i = threadIdx.x; i < SharedBytes / 4; i += 32) memory[i] = image[i];
  if (threadIdx.x == 0) asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(barrier) : "memory");
  asm volatile("fence.proxy.async;" ::: "memory");
  __syncthreads();
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(barrier), "r"(c.bytes) : "memory");
    TILED(1) TILED(2) TILED(3) TILED(4) TILED(5) COLUMNS(3) COLUMNS(4) COLUMNS(5)
    asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::: "memory");
    unsigned done = 0;
    for (int tries = 0; tries < 20000 && !done; ++tries)
      asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                   : "=r"(done) : "r"(barrier) : "memory");
    *ended = done;
  }
  __syncthreads();
  for (int i = threadIdx.x; i < SharedBytes / 4; i += 32) image[i] = memory[i];
}

uint64_t state;
uint32_t next() { return (state = state * 6364136223846793005u + 1442695040888963407u) >> 32; }
int between(int low, int high) { return low + next() % (high - low + 1); }
bool chance(int percent) { return between(0, 99) < percent; }
int oneOf(std::vector<int> choices) { return choices[next() % choices.size()]; }

constexpr int ElementBytes[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};

struct Settings {
  Copy c = {};
  int type, interleave = 0, swizzle, fill = 0, lower[3] = {}, upper[3] = {}, pixels = 0;
  cuuint64_t extent[5] = {}, pitch[5] = {};
  cuuint32_t box[5] = {}, step[5] = {1, 1, 1, 1, 1};

  bool loads() const { return c.kind == Load || c.kind == LoadColumns; }

  // False if the tensor or the box has come out too large.
  bool draw(int kind) {
    c.kind = kind;
    bool columns = kind >= LoadColumns;
    c.rank = between(columns ? 3 : 1, 5);
    type = kind == Add                  ? oneOf({2, 3, 4, 6, 7, 8, 9, 10})
           : kind == Min || kind == Max ? oneOf({2, 3, 4, 5, 6, 9})
           : kind == Inc || kind == Dec ? 2
           : kind >= And && kind <= Xor ? oneOf({2, 3, 4})
                                        : between(0, 12);
    if (kind <= Store && c.rank >= 3 && chance(20)) interleave = between(1, 2);
    swizzle = interleave == 2 ? 1 : between(0, 3);
    fill = type >= 6 && chance(40);
    int size = ElementBytes[type], unit = 16 / size, span = 16 << swizzle;
    box[0] = unit * (swizzle == 0 ? between(1, 9) : chance(70) ? span / 16 : between(1, span / 16));
    extent[0] = between(1, 2 * box[0] + 3);
    c.at[0] = unit * between(loads() && !columns ? -1 : 0, extent[0] / unit);
    int rowBytes = box[0] * size, rows = 1, rowPitch = extent[0] * size;
    if (interleave) {
      box[0] = unit * between(1, 2), extent[0] = between(1, 12), c.at[0] = between(loads() ? -1 : 0, extent[0] - 1);
      rowBytes = box[0] * 16 * interleave, rowPitch = extent[0] * 16 * interleave;
    }
    pitch[0] = (rowPitch + 31) / 32 * 32 + (interleave == 2 ? 32 : 16) * between(0, 2);
    for (int i = 1; i < c.rank; ++i) {
      extent[i] = between(1, c.rank == 2 ? 60 : 24 / c.rank + 1);
      pitch[i] = pitch[i - 1] * (extent[i] + between(0, 1));
      if (chance(25) && (!columns || i < c.rank - 1)) step[i] = between(2, 4);
      box[i] = between(1, extent[i] + 2);
      c.at[i] = chance(40) ? 0 : between(loads() && !columns ? -2 : 0, extent[i] - 1);
      if (!interleave || i != c.rank - 2) rows *= (box[i] + step[i] - 1) / step[i];
    }
    if (columns) rows = pixels = between(1, 64);
    for (int i = 0; columns && i < c.rank - 2; ++i) {
      lower[i] = loads() ? between(-2, 1) : between(0, 1), upper[i] = loads() ? between(-2, 1) : between(-1, 0);
      int last = extent[i + 1] - 1 + upper[i];
      if (last < lower[i]) return false;
      c.at[i + 1] = between(lower[i], last);
      c.offset[i] = loads() ? between(0, 2) : 0;
    }
    c.place = chance(60) ? 0 : 128 * between(1, 9);
    c.bytes = loads() ? rows * rowBytes : 0;
    return pitch[c.rank - 1] <= GlobalBytes / 2 && c.place + rows * (rowBytes + span) + 1024 <= SharedBytes;
  }

  void describe() const {
    printf("kind=%d rank=%d type=%d interleave=%d swizzle=%d fill=%d place=%d bytes=%d pixels=%d", c.kind, c.rank, type,
           interleave, swizzle, fill, c.place, c.bytes, pixels);
    auto list = [](const char *name, auto *values, int count) {
      printf(" %s=", name);
      for (int i = 0; i < count; ++i) printf("%d,", int(values[i]));
    };
    list("extent", extent, c.rank), list("pitch", pitch, c.rank - 1), list("box", box, c.rank), list("step", step, c.rank);
    list("at", c.at, c.rank), list("lower", lower, 3), list("upper", upper, 3), list("offset", c.offset, 3);
    printf(" : ");
  }
};

// Random bits, among which some floats are tiny.
std::vector<unsigned> randomWords(int bytes) {
  std::vector<unsigned> words(bytes / 4);
  for (unsigned &word : words) word = next(), word &= chance(15) ? 0x80ff83ff : ~0u;
  return words;
}

void save(const std::string &path, const std::vector<unsigned> &words) {
  FILE *file = fopen(path.c_str(), "wb");
  fwrite(words.data(), 4, words.size(), file);
  fclose(file);
}

int main(int count, char **arguments) {
  PFN_cuTensorMapEncodeTiled_v12000 tiled;
  PFN_cuTensorMapEncodeIm2col_v12000 im2col;
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&tiled, 12000, cudaEnableDefault, nullptr);
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeIm2col", (void **)&im2col, 12000, cudaEnableDefault, nullptr);
  unsigned *tensor, *image, *ended;
  cudaMalloc(&tensor, GlobalBytes), cudaMalloc(&image, SharedBytes), cudaMalloc(&ended, 4);
  const std::vector<unsigned> inGlobal = randomWords(GlobalBytes), inShared = randomWords(SharedBytes);
  if (count > 2) save(arguments[2] + std::string("/global"), inGlobal), save(arguments[2] + std::string("/shared"), inShared);

  for (int number = count > 1 ? atoi(arguments[1]) : 0; number < Cases; ++number) {
    state = number * 0x9e3779b97f4a7c15u + 1;
    int kind = oneOf({Load, Load, Load, Load, Load, Load, Load, Load, Store, Store, Store, Add, Add, between(Min, Max),
                      between(Inc, Xor), LoadColumns, LoadColumns, LoadColumns, StoreColumns});
    Settings s;
    while (!s.draw(kind)) s = {};
    CUtensorMap map;
    CUresult encoded = kind >= LoadColumns
        ? im2col(&map, CUtensorMapDataType(s.type), s.c.rank, tensor, s.extent, s.pitch, s.lower, s.upper, s.box[0], s.pixels, s.step,
                 CUtensorMapInterleave(s.interleave), CUtensorMapSwizzle(s.swizzle), {}, CUtensorMapFloatOOBfill(s.fill))
        : tiled(&map, CUtensorMapDataType(s.type), s.c.rank, tensor, s.extent, s.pitch, s.box, s.step,
                CUtensorMapInterleave(s.interleave), CUtensorMapSwizzle(s.swizzle), {}, CUtensorMapFloatOOBfill(s.fill));
    printf("%d ", number);
    if (count > 1) s.describe();
    if (encoded != CUDA_SUCCESS) {
      printf("refused\n");
      continue;
    }
    cudaMemcpy(tensor, inGlobal.data(), GlobalBytes, cudaMemcpyHostToDevice);
    cudaMemcpy(image, inShared.data(), SharedBytes, cudaMemcpyHostToDevice);
    copy<<<1, 32>>>(map, s.c, image, ended);
    unsigned done = 0, hash = 0;
    if (cudaError_t status = cudaMemcpy(&done, ended, 4, cudaMemcpyDeviceToHost)) return puts(cudaGetErrorName(status)), 1;
    const std::vector<unsigned> &before = s.loads() ? inShared : inGlobal;
    std::vector<unsigned> changes(before.size());
    cudaMemcpy(changes.data(), s.loads() ? image : tensor, 4 * changes.size(), cudaMemcpyDeviceToHost);
    for (size_t i = 0; i < changes.size(); ++i) changes[i] ^= before[i], hash = (hash ^ hash >> 15) * 0x2c1b3c6d + changes[i];
    printf("%08x%s\n", hash, done ? "" : " unfinished");
    if (count > 2) save(arguments[2] + ("/" + std::to_string(number)), changes);
  }
}
