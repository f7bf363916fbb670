// Moves the elements of matrices between memory, lanes and the warp's scratch
// area. gpucc/matrix.h describes which lane holds which.
#include "Library.h"

#include "gpucc/matrix.h"
#include "gpucc/primitives.h"

#include <stdint.h>

namespace {

constexpr unsigned WholeWarp = 0xffffffff;

unsigned laneGroup() { return __gpucc_lane_id() / 4; }
unsigned laneInGroup() { return __gpucc_lane_id() % 4; }

unsigned *scratchWord(unsigned Row) {
  return static_cast<unsigned *>(__gpucc_warp_scratch()) + 32 * Row +
         __gpucc_lane_id();
}

template <class T> T read(const char *Address) {
  T Value;
  __builtin_memcpy(&Value, __builtin_assume_aligned(Address, sizeof(T)),
                   sizeof(T));
  return Value;
}

template <class T> void write(char *Address, T Value) {
  __builtin_memcpy(__builtin_assume_aligned(Address, sizeof(T)), &Value,
                   sizeof(T));
}

/// A word's first element. The others follow it along Inner, which counts the
/// rows of B and the columns of the other matrices.
struct Position {
  unsigned Outer, Inner;
};

Position positionOf(unsigned Role, unsigned M, unsigned K, unsigned Bits,
                    unsigned Word) {
  unsigned First = Word * 32 / Bits;
  unsigned Run = Role == __gpucc::__role_sum ? 2 : Bits >= 32 ? 1 : 32 / Bits;
  unsigned Tile = First / Run, Within = laneInGroup() * Run + First % Run;
  if (Role == __gpucc::__role_b) {
    unsigned Deep = K / (4 * Run);
    return {Tile / Deep * 8 + laneGroup(), Tile % Deep * 4 * Run + Within};
  }
  return {Tile % (M / 8) * 8 + laneGroup(), Tile / (M / 8) * 4 * Run + Within};
}

/// Where a word of a lane lies in memory.
struct Footprint {
  uint64_t Offset, Step;
  bool InOnePiece;
};

[[gnu::always_inline]] Footprint footprintOf(unsigned Stride, bool ByRow,
                                             unsigned Role, unsigned M,
                                             unsigned K, unsigned Bits,
                                             unsigned Word) {
  auto [Outer, Inner] = positionOf(Role, M, K, Bits, Word);
  bool Along = ByRow != (Role == __gpucc::__role_b);
  uint64_t Index = Along ? Outer * Stride + Inner : Inner * Stride + Outer;
  uint64_t Offset = Bits < 8 ? Index * Bits / 8 : Index * (Bits / 8);
  return {Offset + (Bits == 64 ? Word % 2 * 4 : 0), uint64_t(Stride) * Bits / 8,
          Along || Bits >= 32};
}

} // namespace

GPUCC_DEVICE(unsigned, __matrix_load, const char *Base, unsigned Stride,
             unsigned ByRow, unsigned Role, unsigned M, unsigned K,
             unsigned Bits, unsigned Word) {
  auto [Offset, Step, InOnePiece] =
      footprintOf(Stride, ByRow, Role, M, K, Bits, Word);
  const char *First = Base + Offset;
  if (InOnePiece)
    return read<uint32_t>(First);
  if (Bits == 16)
    return read<uint16_t>(First) | unsigned(read<uint16_t>(First + Step)) << 16;
  unsigned Bytes = 0;
  for (unsigned I = 0; I < 4; ++I)
    Bytes |= unsigned(read<uint8_t>(First + I * Step)) << 8 * I;
  return Bytes;
}

GPUCC_DEVICE(void, __matrix_store, char *Base, unsigned Stride, unsigned ByRow,
             unsigned M, unsigned Bits, unsigned Word, unsigned Value) {
  auto [Offset, Step, InOnePiece] =
      footprintOf(Stride, ByRow, __gpucc::__role_sum, M, 0, Bits, Word);
  if (InOnePiece)
    return write<uint32_t>(Base + Offset, Value);
  write<uint16_t>(Base + Offset, Value);
  write<uint16_t>(Base + Offset + Step, Value >> 16);
}

GPUCC_DEVICE(void, __matrix_put, unsigned Row, unsigned Value) {
  *scratchWord(Row) = Value;
}

GPUCC_DEVICE(unsigned, __matrix_get, unsigned Row) { return *scratchWord(Row); }

GPUCC_DEVICE(void, __matrix_multiply, unsigned M, unsigned N, unsigned K,
             unsigned AElement, unsigned BElement, unsigned CElement,
             unsigned DElement, unsigned Flags) {
  __gpucc_sync_warp(WholeWarp);
  if (__gpucc_lane_id() == 0)
    __gpucc_native_multiply_matrices(
        static_cast<unsigned *>(__gpucc_warp_scratch()), M, N, K, AElement,
        BElement, CElement, DElement, Flags);
  __gpucc_sync_warp(WholeWarp);
}

/// ldmatrix: each of eight successive lanes names one row of a matrix.
GPUCC_DEVICE(unsigned, __matrix_load_rows, const char *OwnRow, unsigned Matrix,
             unsigned Transposes) {
  constexpr unsigned RowBytes = 16;
  const char *Shared = __gpucc_shared_base();
  if (GPUCC_RARELY(__gpucc_lane_id() / 8 == Matrix &&
                   unsigned(OwnRow - Shared) % RowBytes != 0))
    __gpucc_service_misaligned_access();
  auto Row = [&](unsigned Index) {
    return Shared +
           int(__gpucc_shuffle(WholeWarp, OwnRow - Shared, 8 * Matrix + Index));
  };
  if (!Transposes)
    return read<uint32_t>(Row(laneGroup()) + 4 * laneInGroup());
  const char *Upper = Row(2 * laneInGroup());
  const char *Lower = Row(2 * laneInGroup() + 1);
  return read<uint16_t>(Upper + 2 * laneGroup()) |
         unsigned(read<uint16_t>(Lower + 2 * laneGroup())) << 16;
}

GPUCC_DEVICE(unsigned, __matrix_transpose, unsigned Pair) {
  unsigned Source = 8 * laneInGroup() + laneGroup() / 2;
  unsigned Shift = laneGroup() % 2 * 16;
  unsigned Upper = __gpucc_shuffle(WholeWarp, Pair, Source) >> Shift;
  unsigned Lower = __gpucc_shuffle(WholeWarp, Pair, Source + 4) >> Shift;
  return (Upper & 0xffff) | Lower << 16;
}
