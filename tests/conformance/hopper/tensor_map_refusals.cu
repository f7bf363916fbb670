// Checks which arguments the encoders of tensor maps refuse. Each line changes one thing in a valid call.
// FLAGS: -arch=sm_90 -lcuda
#include <cstdio>
#include <cuda.h>

char *memory;
CUtensorMap maps[2];

struct Call {
  CUtensorMap *map = maps;
  char *address = memory;
  int type = 6, rank = 4, interleave = 0, swizzle = 0, promotion = 0, fill = 0;
  cuuint64_t extent[6] = {64, 8, 8, 8, 8, 8}, pitch[5] = {128, 1024, 8192, 65536, 524288};
  cuuint32_t box[6] = {16, 2, 2, 2, 2, 2}, step[6] = {1, 1, 1, 1, 1, 1}, pixels = 8;
  int lower[4] = {}, upper[4] = {};

  void report(const char *change) {
    auto element = CUtensorMapDataType(type);
    printf("%s: %d %d\n", change,
           cuTensorMapEncodeTiled(map, element, rank, address, extent, pitch, box, step, CUtensorMapInterleave(interleave),
                                  CUtensorMapSwizzle(swizzle), CUtensorMapL2promotion(promotion), CUtensorMapFloatOOBfill(fill)),
           cuTensorMapEncodeIm2col(map, element, rank, address, extent, pitch, lower, upper, box[0], pixels, step,
                                   CUtensorMapInterleave(interleave), CUtensorMapSwizzle(swizzle),
                                   CUtensorMapL2promotion(promotion), CUtensorMapFloatOOBfill(fill)));
  }
};
#define TRY(...) { struct : Call { void change() { __VA_ARGS__; } } call; call.change(), call.report(#__VA_ARGS__); }

int main() {
  setbuf(stdout, nullptr);
  cudaMalloc(&memory, 1 << 20);
  TRY() TRY(map = (CUtensorMap *)((char *)maps + 64)) TRY(map = (CUtensorMap *)((char *)maps + 32))
  TRY(address = nullptr) TRY(address += 8) TRY(address += 16) TRY(address = (char *)maps) TRY(address = (char *)(1ull << 57))
  TRY(type = 12) TRY(type = 13) TRY(type = 14, box[0] = extent[0] = 128) TRY(type = 16)
  TRY(rank = 0) TRY(rank = 1) TRY(rank = 2) TRY(rank = 3) TRY(rank = 5) TRY(rank = 6)
  TRY(extent[0] = 0) TRY(extent[2] = 0) TRY(extent[0] = 1) TRY(extent[3] = 1ull << 32) TRY(extent[3] = (1ull << 32) + 1) TRY(extent[0] = 1000)
  TRY(pitch[0] = 0) TRY(pitch[0] = 16) TRY(pitch[1] = 1032) TRY(pitch[2] = 1ull << 40) TRY(pitch[2] = (1ull << 40) - 16) TRY(pitch[3] = 1)
  TRY(box[0] = 0) TRY(box[1] = 0) TRY(box[0] = 4) TRY(box[0] = 12) TRY(box[0] = 256) TRY(box[0] = 264) TRY(box[1] = 256) TRY(box[1] = 257)
  TRY(box[0] = box[1] = 256, box[2] = box[3] = 1) TRY(box[0] = box[1] = 256) TRY(box[0] = 256, box[1] = 114) TRY(box[0] = 256, box[1] = 115)
  TRY(box[0] = 256, box[1] = 128) TRY(box[0] = 256, box[1] = 129) TRY(box[0] = box[1] = 256, step[1] = 8)
  TRY(step[0] = 0) TRY(step[0] = 2) TRY(step[0] = 9) TRY(step[1] = 0) TRY(step[1] = 8) TRY(step[1] = 9) TRY(step[3] = 2)
  TRY(interleave = 1) TRY(interleave = 1, rank = 2) TRY(interleave = 1, box[0] = 3) TRY(interleave = 1, swizzle = 1, box[0] = 64)
  TRY(interleave = 2) TRY(interleave = 2, swizzle = 1) TRY(interleave = 2, swizzle = 2) TRY(interleave = 3)
  TRY(interleave = 2, swizzle = 1, address += 16) TRY(interleave = 2, swizzle = 1, pitch[0] = 144)
  TRY(swizzle = 1) TRY(swizzle = 1, box[0] = 24) TRY(swizzle = 2, box[0] = 32) TRY(swizzle = 2, box[0] = 40)
  TRY(swizzle = 3, box[0] = 64) TRY(swizzle = 3, box[0] = 72) TRY(swizzle = 4) TRY(swizzle = 6) TRY(swizzle = 7)
  TRY(promotion = 3) TRY(promotion = 4) TRY(fill = 1) TRY(fill = 1, type = 2) TRY(fill = 2)
  TRY(pixels = 0) TRY(pixels = 1024) TRY(pixels = 1025) TRY(pixels = 456, box[0] = 256) TRY(pixels = 457, box[0] = 256)
  TRY(lower[0] = -128) TRY(lower[0] = -129) TRY(upper[1] = 127) TRY(upper[1] = 128) TRY(lower[0] = 7) TRY(lower[0] = 8) TRY(upper[1] = -8)
  TRY(rank = 3, lower[0] = -32768) TRY(rank = 3, lower[0] = -32769) TRY(rank = 5, upper[2] = 15) TRY(rank = 5, upper[2] = 16)
  Call valid;
  valid.report("again");
  printf("replace: %d", cuTensorMapReplaceAddress(maps, memory + 16));
  printf(" %d", cuTensorMapReplaceAddress(maps, memory + 8));
  printf(" %d\n", cuTensorMapReplaceAddress(maps, nullptr));
  printf("wide: %d\n", cuTensorMapEncodeIm2colWide(maps, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 4, memory, valid.extent, valid.pitch, 0, 0, 64, 8,
                                                   valid.step, {}, {}, CU_TENSOR_MAP_SWIZZLE_128B, {}, {}));
}
