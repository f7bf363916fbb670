// Moves the elements of matrices between memory, lanes and the warp's scratch
// area. gpucc/matrix.h describes which lane holds which.
//
// Whole tiles move by primitives. For --check, which has to see each lane's
// access, the functions have a second form.
#include "../execution/ProductForm.h"
#include "Library.h"

#include "gpucc/abi.h"
#include "gpucc/matrix.h"
#include "gpucc/primitives.h"

#include <stdint.h>

namespace {

constexpr unsigned WholeWarp = 0xffffffff, RowBytes = 16;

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

[[gnu::always_inline]] Position positionOf(unsigned Role, unsigned M,
                                           unsigned K, unsigned Bits,
                                           unsigned Word, unsigned Lane) {
  unsigned First = Word * 32 / Bits;
  unsigned Run = Role == __gpucc::__role_sum ? 2 : Bits >= 32 ? 1 : 32 / Bits;
  unsigned Tile = First / Run, Within = Lane % 4 * Run + First % Run;
  if (Role == __gpucc::__role_b) {
    unsigned Deep = K / (4 * Run);
    return {Tile / Deep * 8 + Lane / 4, Tile % Deep * 4 * Run + Within};
  }
  return {Tile % (M / 8) * 8 + Lane / 4, Tile / (M / 8) * 4 * Run + Within};
}

/// Where a word of a lane lies in memory.
struct Footprint {
  uint64_t Offset, Step;
  bool InOnePiece;
};

[[gnu::always_inline]] Footprint
footprintOf(unsigned Stride, bool ByRow, unsigned Role, unsigned M, unsigned K,
            unsigned Bits, unsigned Word, unsigned Lane = __gpucc_lane_id()) {
  auto [Outer, Inner] = positionOf(Role, M, K, Bits, Word, Lane);
  bool Along = ByRow != (Role == __gpucc::__role_b);
  uint64_t Index = Along ? Outer * Stride + Inner : Inner * Stride + Outer;
  uint64_t Offset = Bits < 8 ? Index * Bits / 8 : Index * (Bits / 8);
  return {Offset + (Bits == 64 ? Word % 2 * 4 : 0), uint64_t(Stride) * Bits / 8,
          Along || Bits >= 32};
}

/// An address that faults unless the row is aligned.
char *alignedRow(char *Row) {
  return reinterpret_cast<uintptr_t>(Row) % RowBytes == 0
             ? Row
             : reinterpret_cast<char *>(gpucc::abi::MisalignedAccessAddress);
}

/// Where the lane's two halves of a tile lie, whose rows 8 lanes name.
struct Halves {
  char *Low, *High;
};

[[gnu::always_inline]] Halves locateHalves(char *OwnRow, unsigned Matrix,
                                           bool Transposes) {
  char *Shared = __gpucc_shared_base();
  if (GPUCC_RARELY(__gpucc_lane_id() / 8 == Matrix &&
                   unsigned(OwnRow - Shared) % RowBytes != 0))
    __gpucc_service_misaligned_access();
  auto Row = [&](unsigned Index) {
    return Shared +
           int(__gpucc_shuffle(WholeWarp, OwnRow - Shared, 8 * Matrix + Index));
  };
  if (Transposes)
    return {Row(2 * laneInGroup()) + 2 * laneGroup(),
            Row(2 * laneInGroup() + 1) + 2 * laneGroup()};
  char *Word = Row(laneGroup()) + 4 * laneInGroup();
  return {Word, Word + 2};
}

} // namespace

GPUCC_DEVICE(unsigned, __matrix_load_checked, const char *Base, unsigned Stride,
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

GPUCC_DEVICE(unsigned, __matrix_load, const char *Base, unsigned Stride,
             unsigned ByRow, unsigned Role, unsigned M, unsigned K,
             unsigned Bits, unsigned Word) {
  const bool Along = bool(ByRow) != (Role == __gpucc::__role_b);
  if (Bits != 16 && (!Along || Bits == 64 || Role == __gpucc::__role_sum))
    return __gpucc_lib___matrix_load_checked(Base, Stride, ByRow, Role, M, K,
                                             Bits, Word);
  const Footprint Corner =
      footprintOf(Stride, ByRow, Role, M, K, Bits, Word, 0);
  return __gpucc_load_rows(WholeWarp, Base + Corner.Offset, Corner.Step, 0,
                           !Along);
}

GPUCC_DEVICE(void, __matrix_store_checked, char *Base, unsigned Stride,
             unsigned ByRow, unsigned M, unsigned Bits, unsigned Word,
             unsigned Value) {
  auto [Offset, Step, InOnePiece] =
      footprintOf(Stride, ByRow, __gpucc::__role_sum, M, 0, Bits, Word);
  if (InOnePiece)
    return write<uint32_t>(Base + Offset, Value);
  write<uint16_t>(Base + Offset, Value);
  write<uint16_t>(Base + Offset + Step, Value >> 16);
}

GPUCC_DEVICE(void, __matrix_store, char *Base, unsigned Stride, unsigned ByRow,
             unsigned M, unsigned Bits, unsigned Word, unsigned Value) {
  if (Bits != 16)
    return __gpucc_lib___matrix_store_checked(Base, Stride, ByRow, M, Bits,
                                              Word, Value);
  const Footprint Corner =
      footprintOf(Stride, ByRow, __gpucc::__role_sum, M, 0, Bits, Word, 0);
  __gpucc_store_rows(WholeWarp, Base + Corner.Offset, Corner.Step, 0, !ByRow,
                     Value);
}

/// For sums of 32 bits: an even word and the next.
GPUCC_DEVICE(void, __matrix_store_pair_checked, char *Base, unsigned Stride,
             unsigned ByRow, unsigned M, unsigned Word, unsigned First,
             unsigned Second) {
  __gpucc_lib___matrix_store_checked(Base, Stride, ByRow, M, 32, Word, First);
  __gpucc_lib___matrix_store_checked(Base, Stride, ByRow, M, 32, Word + 1,
                                     Second);
}

GPUCC_DEVICE(void, __matrix_store_pair, char *Base, unsigned Stride,
             unsigned ByRow, unsigned M, unsigned Word, unsigned First,
             unsigned Second) {
  if (!ByRow)
    return __gpucc_lib___matrix_store_pair_checked(Base, Stride, false, M, Word,
                                                   First, Second);
  const Footprint Corner =
      footprintOf(Stride, true, __gpucc::__role_sum, M, 0, 32, Word, 0);
  __gpucc_store_rows(WholeWarp, Base + Corner.Offset, Corner.Step, 0,
                     __gpucc::__rows_of_pairs, uint64_t(Second) << 32 | First);
}

GPUCC_DEVICE(void, __matrix_put, unsigned Row, unsigned Value) {
  *scratchWord(Row) = Value;
}

GPUCC_DEVICE(unsigned, __matrix_get, unsigned Row) { return *scratchWord(Row); }

GPUCC_DEVICE(void, __matrix_multiply, unsigned M, unsigned N, unsigned K,
             unsigned AElement, unsigned BElement, unsigned CElement,
             unsigned DElement, unsigned Flags) {
  const gpucc::runtime::ProductForm Form = {
      M, N, K, AElement, BElement, CElement, DElement, Flags};
  __gpucc_multiply_matrices(WholeWarp, __gpucc_warp_scratch(), Form.pack());
}

GPUCC_DEVICE(void, __warpgroup_multiply, uint64_t Left, uint64_t Right,
             unsigned Adds, unsigned FirstColumn, unsigned N, unsigned K,
             unsigned AElement, unsigned BElement, unsigned SumElement,
             unsigned Flags) {
  const gpucc::runtime::ProductForm Form = {
      16, N, K, AElement, BElement, SumElement, SumElement, Flags};
  __gpucc_warpgroup_multiply(WholeWarp, __gpucc_warp_scratch(), Form.pack(),
                             Left, Right, FirstColumn, Adds);
}

GPUCC_DEVICE(void, __warpgroup_wait, unsigned GroupsLeft) {
  while (!__gpucc_warpgroup_test(WholeWarp, GroupsLeft))
    __gpucc_yield();
}

// ldmatrix and stmatrix: each of eight successive lanes names one row of a
// matrix.

GPUCC_DEVICE(unsigned, __matrix_load_rows, char *OwnRow, unsigned Matrix,
             unsigned Transposes) {
  return __gpucc_load_rows(WholeWarp, alignedRow(OwnRow), 0, 8 * Matrix,
                           Transposes);
}

GPUCC_DEVICE(unsigned, __matrix_load_rows_checked, char *OwnRow,
             unsigned Matrix, unsigned Transposes) {
  auto [Low, High] = locateHalves(OwnRow, Matrix, Transposes);
  return Transposes ? read<uint16_t>(Low) | unsigned(read<uint16_t>(High)) << 16
                    : read<uint32_t>(Low);
}

GPUCC_DEVICE(void, __matrix_store_rows, char *OwnRow, unsigned Matrix,
             unsigned Transposes, unsigned Value) {
  __gpucc_store_rows(WholeWarp, alignedRow(OwnRow), 0, 8 * Matrix, Transposes,
                     Value);
}

GPUCC_DEVICE(void, __matrix_store_rows_checked, char *OwnRow, unsigned Matrix,
             unsigned Transposes, unsigned Value) {
  auto [Low, High] = locateHalves(OwnRow, Matrix, Transposes);
  write<uint16_t>(Low, Value);
  write<uint16_t>(High, Value >> 16);
}

GPUCC_DEVICE(unsigned, __matrix_transpose, unsigned Pair) {
  unsigned Source = 8 * laneInGroup() + laneGroup() / 2;
  unsigned Shift = laneGroup() % 2 * 16;
  unsigned Upper = __gpucc_shuffle(WholeWarp, Pair, Source) >> Shift;
  unsigned Lower = __gpucc_shuffle(WholeWarp, Pair, Source + 4) >> Shift;
  return (Upper & 0xffff) | Lower << 16;
}
