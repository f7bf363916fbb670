// Dense products of narrow floats and integers, at the speed of the processor's
// single-precision multiply-adds.
//
// The sums stay in the order of lanes, in which four neighbours, a quad, share
// a row. For one step along k, each quad thus needs one number of A, which one
// of its own lanes has, and all quads need the same four numbers of B:
//
//   sums       c00 c02 c04 c06 | c10 c12 c14 c16 | ...
//   +=         a0k a0k a0k a0k | a1k a1k a1k a1k | ...   a shuffle within quads
//   *          bk0 bk2 bk4 bk6 | bk0 bk2 bk4 bk6 | ...   a load that repeats
//
// A float holds each product exactly, and each sum of integer products.
#include "execution/MatrixProduct.h"

#include "support/ProcessorLevel.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

// Each caller at the end of the file compiles its own copy for its processor.
// Vectors go by reference, since the others could not pass them.
#define GPUCC_COPIED [[gnu::always_inline]] inline

namespace gpucc::runtime::matrix {
namespace {

template <class T, unsigned Count> struct VectorOf {
  using Type [[gnu::vector_size(Count * sizeof(T)), gnu::may_alias]] = T;
};
template <class T, unsigned Count = Lanes>
using Vector = typename VectorOf<T, Count>::Type;
using Words = Vector<uint32_t>;
using Integers = Vector<int32_t>;
using Floats = Vector<float>;

/// The most numbers that a lane has of one operand.
constexpr unsigned MostSlots = 32, MostSums = 16;

/// Scratch areas are aligned for any vector.
GPUCC_COPIED Words &wordsAt(const Product &P, unsigned Row) {
  return *reinterpret_cast<Words *>(P.row(Row));
}

GPUCC_COPIED void widenLowHalves(const Words &From, Floats &To) {
  To = __builtin_convertvector(
      Vector<_Float16>(__builtin_convertvector(From, Vector<uint16_t>)),
      Floats);
}

GPUCC_COPIED void widenPairs(const Words &From, Floats *To) {
  for (unsigned Part = 0; Part < 2; ++Part)
    To[Part] = __builtin_convertvector(
        reinterpret_cast<const Vector<_Float16> *>(&From)[Part], Floats);
}

/// Each number of the words gets a slot of its own, Step slots from the last.
GPUCC_COPIED void widen(const Words &From, unsigned Element, Floats *To,
                        unsigned Step) {
  switch (Element) {
  case __element_f16:
    widenLowHalves(From, To[0]);
    return widenLowHalves(From >> 16, To[Step]);
  case __element_bf16:
    To[0] = Floats(From << 16);
    To[Step] = Floats(From & 0xffff0000);
    return;
  case __element_tf32:
    To[0] = Floats(From & 0xffffe000);
    return;
  default:
    break;
  }
  const unsigned Bits = bitsOf(Element);
  for (unsigned Shift = 32; Shift != 0; To += Step) {
    const Words AtTop = From << (Shift -= Bits);
    if (Element == __element_e5m2) {
      widenLowHalves(AtTop >> 24 << 8, *To);
    } else if (Element == __element_e4m3) {
      const Words Size = AtTop >> 17 & 0x3f80;
      widenLowHalves((AtTop >> 31 << 15) | Size | Words(Size == 0x3f80), *To);
      *To *= 256;
    } else {
      *To = __builtin_convertvector(Element == __element_s8 ||
                                            Element == __element_s4
                                        ? Integers(AtTop) >> (32 - Bits)
                                        : Integers(AtTop >> (32 - Bits)),
                                    Floats);
    }
  }
}

/// From a quad for each column of B, two for each k: the even columns, and the
/// odd ones.
template <size_t... I>
GPUCC_COPIED void turn(const Words &From, Words &To,
                       std::index_sequence<I...>) {
  To = __builtin_shufflevector(From, From, (I % 4 * 8 + (I & 4) + I / 8)...);
}

/// Interleaves the elements in each 16 bytes of two vectors.
template <class Part, size_t... I>
GPUCC_COPIED void unpack(const Part &X, const Part &Y, Part &Low, Part &High,
                         std::index_sequence<I...>) {
  constexpr size_t Count = sizeof...(I), Piece = Count / 2;
  Low = __builtin_shufflevector(
      X, Y, (I % 2 * Count + I / Piece * Piece + I % Piece / 2)...);
  High = __builtin_shufflevector(
      X, Y, (I % 2 * Count + I / Piece * Piece + (Piece + I % Piece) / 2)...);
}

/// Does what turn and widen do to halves, in fewer shuffles of 32 bytes.
GPUCC_COPIED void turnHalves(const Words &From, Floats *To) {
  using Shorts = Vector<uint16_t, 16>;
  using Pairs = Vector<uint32_t, 8>;
  const auto *Columns = reinterpret_cast<const Shorts *>(&From);
  Shorts First[2], Second[2];
  unpack(Columns[0], Columns[1], First[0], First[1],
         std::make_index_sequence<16>());
  unpack(Columns[2], Columns[3], Second[0], Second[1],
         std::make_index_sequence<16>());
  Pairs Steps[4];
  for (unsigned Half = 0; Half < 2; ++Half)
    unpack(Pairs(First[Half]), Pairs(Second[Half]), Steps[2 * Half],
           Steps[2 * Half + 1], std::make_index_sequence<8>());
  for (unsigned Lane = 0; Lane < 4; ++Lane) {
    const auto Both = __builtin_convertvector(
        Vector<_Float16, 16>(__builtin_shufflevector(Steps[Lane], Steps[Lane],
                                                     0, 1, 4, 5, 2, 3, 6, 7)),
        Vector<float, 16>);
    for (unsigned Slot = 0; Slot < 2; ++Slot)
      reinterpret_cast<Vector<float, 8> *>(To + Slot)[Lane] =
          reinterpret_cast<const Vector<float, 8> *>(&Both)[Slot];
  }
}

template <class Part>
GPUCC_COPIED void accumulate(Part &Total, const Part &Addend) {
  using Bits = Vector<int32_t, sizeof(Part) / sizeof(float)>;
  const Part Sum = Total + Addend;
  // NOLINTNEXTLINE(misc-redundant-expression): the GPU has one NaN.
  Total = Part(Sum != Sum ? Bits{} + INT32_MAX : Bits(Sum));
}

/// Adds up four vectors of rows, for each quad of columns in Tiles tiles.
template <unsigned Width, unsigned Tiles> struct SumsInRegisters {
  using Part = Vector<float, Width>;
  static constexpr unsigned Parts = 4, Quads = 2 * Tiles;

  Part Sums[Parts][Quads] = {};

  template <unsigned Lane, size_t... I>
  GPUCC_COPIED void addStep(const Part *Left, const float *Right,
                            unsigned TilePitch, std::index_sequence<I...>) {
    Part Columns[Quads];
#pragma GCC unroll 4
    for (unsigned Quad = 0; Quad < Quads; ++Quad) {
      const auto &Four = *reinterpret_cast<const Vector<float, 4> *>(
          Right + Quad / 2 * TilePitch + Lane * 8 + Quad % 2 * 4);
      Columns[Quad] = __builtin_shufflevector(Four, Four, (I % 4)...);
    }
#pragma GCC unroll 4
    for (unsigned Row = 0; Row < Parts; ++Row) {
      const Part Rows =
          __builtin_shufflevector(Left[Row], Left[Row], (I / 4 * 4 + Lane)...);
#pragma GCC unroll 4
      for (unsigned Quad = 0; Quad < Quads; ++Quad)
        Sums[Row][Quad] += Rows * Columns[Quad];
    }
  }

  GPUCC_COPIED void addSlot(const float *Left, const float *Right,
                            unsigned TilePitch) {
    const auto *Rows = reinterpret_cast<const Part *>(Left);
    constexpr std::make_index_sequence<Width> Each;
    addStep<0>(Rows, Right, TilePitch, Each);
    addStep<1>(Rows, Right, TilePitch, Each);
    addStep<2>(Rows, Right, TilePitch, Each);
    addStep<3>(Rows, Right, TilePitch, Each);
  }

  /// First counts the lanes of all tiles down a column.
  GPUCC_COPIED void addTo(Floats *Totals, unsigned First, unsigned Down) const {
#pragma GCC unroll 16
    for (unsigned I = 0; I < Parts * Quads; ++I) {
      const unsigned Quad = I / Parts, Lane = First + I % Parts * Width;
      Floats &Word = Totals[2 * (Quad / 2 * Down + Lane / Lanes) + Quad % 2];
      accumulate(reinterpret_cast<Part *>(&Word)[Lane % Lanes / Width],
                 Sums[I % Parts][Quad]);
    }
  }
};

template <unsigned Width, unsigned Tiles>
GPUCC_COPIED void addProduct(const Floats *Left, const Floats *Right,
                             Floats *Totals, unsigned Down, unsigned Across,
                             unsigned Slots) {
  for (unsigned Tile = 0; Tile < Across; Tile += Tiles)
    for (unsigned First = 0; First < Down * Lanes; First += 4 * Width) {
      SumsInRegisters<Width, Tiles> Block;
#pragma GCC unroll 1
      for (unsigned Slot = 0; Slot < Slots; ++Slot)
        Block.addSlot(
            reinterpret_cast<const float *>(Left + Slot * Down) + First,
            reinterpret_cast<const float *>(Right + Tile * Slots + Slot),
            Slots * Lanes);
      Block.addTo(Totals + 2 * Tile * Down, First, Down);
    }
}

/// With AVX2, shuffles would compete with the multiply-adds, so each vector
/// holds one row of a tile, and loads repeat the numbers of A. The terms come
/// in the same order. IsPaired says that the factors are halves, and that a
/// lane's two slots from one word are neighbours in Left.
template <unsigned Tiles, bool IsPaired> struct SumsOfRows {
  using Row = Vector<float, 8>;
  static constexpr unsigned Rows = 8 / Tiles, Spread = IsPaired ? 2 : 1;

  Row Sums[Rows][Tiles] = {};

  GPUCC_COPIED void addSlot(const float *Left, const Floats *Right,
                            unsigned Slots) {
#pragma GCC unroll 32
    for (unsigned I = 0; I < 4 * Rows * Tiles; ++I) {
      const unsigned Lane = I / 8, Index = I % 8 / Tiles, Tile = I % Tiles;
      Sums[Index][Tile] +=
          Left[(4 * Index + Lane) * Spread] *
          reinterpret_cast<const Row *>(Right + Tile * Slots)[Lane];
    }
  }

  GPUCC_COPIED void addTo(Row *Totals, unsigned Down) const {
#pragma GCC unroll 4
    for (unsigned I = 0; I < 4; ++I) {
      const unsigned Pair = I / Tiles, Tile = I % Tiles;
      const Row &Upper = Sums[2 * Pair][Tile],
                &Lower = Sums[2 * Pair + 1][Tile];
      Row *Even = Totals + Tile * Down * 8 + Pair;
      accumulate(Even[0], __builtin_shufflevector(Upper, Lower, 0, 1, 2, 3, 8,
                                                  9, 10, 11));
      accumulate(Even[4], __builtin_shufflevector(Upper, Lower, 4, 5, 6, 7, 12,
                                                  13, 14, 15));
    }
  }
};

template <unsigned Tiles, bool IsPaired>
GPUCC_COPIED void addProductByRows(const Floats *Left, const Floats *Right,
                                   Floats *Totals, unsigned Down,
                                   unsigned Across, unsigned Slots) {
  using Block = SumsOfRows<Tiles, IsPaired>;
  constexpr unsigned Spread = Block::Spread;
  for (unsigned Tile = 0; Tile < Across; Tile += Tiles)
    for (unsigned Top = 0; Top < Down * 8; Top += Block::Rows) {
      Block Sums;
#pragma GCC unroll 1
      for (unsigned Slot = 0; Slot < Slots; ++Slot)
        Sums.addSlot(reinterpret_cast<const float *>(Left + Slot / Spread *
                                                                Spread * Down) +
                         Top * 4 * Spread + Slot % Spread,
                     Right + Tile * Slots + Slot, Slots);
      Sums.addTo(reinterpret_cast<typename Block::Row *>(
                     Totals + 2 * (Tile * Down + Top / 8)) +
                     Top % 8 / 2,
                 Down);
    }
}

template <unsigned Width, bool IsPaired = false>
GPUCC_COPIED void addFactors(const Product &P, Floats *Totals) {
  const unsigned Down = P.M / 8, Across = P.N / 8, Slots = P.K / 4,
                 PerWord = 32 / bitsOf(P.AElement), Steps = Slots / PerWord;
  Floats Left[MostSlots], Right[MostSlots];
  for (unsigned Word = 0; Word < Across * Steps; ++Word) {
    if (IsPaired) {
      turnHalves(wordsAt(P, __role_b + Word), Right + 2 * Word);
      continue;
    }
    Words Turned;
    turn(wordsAt(P, __role_b + Word), Turned,
         std::make_index_sequence<Lanes>());
    widen(Turned, P.BElement, Right + Word * PerWord, 1);
  }
  for (unsigned Step = 0; Step < Steps; ++Step)
    for (unsigned Tile = 0; Tile < Down; ++Tile)
      if (const unsigned Word = Step * Down + Tile; IsPaired)
        widenPairs(wordsAt(P, __role_a + Word), Left + 2 * Word);
      else
        widen(wordsAt(P, __role_a + Word), P.AElement,
              Left + Step * PerWord * Down + Tile, Down);
  if (P.Flags & __product_negates)
    for (unsigned Slot = 0; Slot < Slots * Down; ++Slot)
      Left[Slot] = -Left[Slot];

  if (Width == 8 && Across % 2 == 0)
    addProductByRows<2, IsPaired>(Left, Right, Totals, Down, Across, Slots);
  else if (Width == 8)
    addProductByRows<1, IsPaired>(Left, Right, Totals, Down, Across, Slots);
  // Vectors of 16 come with 32 registers, and cover 16 rows at once.
  else if (Width == 16 && Down > 1 && Across % 2 == 0)
    addProduct<Width, 2>(Left, Right, Totals, Down, Across, Slots);
  else if (Down > 1)
    addProduct<Width, 1>(Left, Right, Totals, Down, Across, Slots);
  else
    addProduct<std::min(Width, 8U), 1>(Left, Right, Totals, Down, Across,
                                       Slots);
}

GPUCC_COPIED void addToIntegers(const Floats &Sums, Words &Total,
                                bool Saturates) {
  const Words Addend = Words(__builtin_convertvector(Sums, Integers)),
              Sum = Total + Addend;
  const Integers Overflows = Integers((Sum ^ Total) & (Sum ^ Addend)) < 0;
  Total = Saturates ? (Overflows ? (Total >> 31) + INT32_MAX : Sum) : Sum;
}

GPUCC_COPIED void narrowToHalves(const Floats &From, Words &To) {
  To = __builtin_convertvector(
      Vector<uint16_t>(__builtin_convertvector(From, Vector<_Float16>)), Words);
}

template <unsigned Width> GPUCC_COPIED void multiplyAny(const Product &P) {
  const unsigned Count = P.M * P.N / Lanes;
  const bool Saturates = P.Flags & __product_saturates;
  Floats Aside[MostSums], *Totals = Aside;
  if (P.CElement == __element_s32)
    std::memset(Aside, 0, Count * sizeof(Floats));
  else if (P.CElement == __element_f16)
    for (unsigned Pair = 0; Pair < Count / 2; ++Pair)
      widen(wordsAt(P, __role_sum + Pair), __element_f16, Aside + 2 * Pair, 1);
  else
    Totals = reinterpret_cast<Floats *>(P.row(__role_sum));
  addFactors<Width>(P, Totals);

  if (P.DElement == __element_s32) {
    for (unsigned I = 0; I < Count; ++I)
      addToIntegers(Totals[I], wordsAt(P, __role_sum + I), Saturates);
    return;
  }
  const float Largest = P.DElement == __element_f16 ? 65504 : 0x1.fffffep127F;
  for (unsigned I = 0; Saturates && I < Count * Lanes; ++I) {
    float &Total = reinterpret_cast<float *>(Totals)[I];
    Total = std::isnan(Total) ? 0 : std::clamp(Total, -Largest, Largest);
  }
  if (P.DElement == __element_f16)
    for (unsigned Pair = 0; Pair < Count / 2; ++Pair) {
      Words Low, High;
      narrowToHalves(Totals[2 * Pair], Low);
      narrowToHalves(Totals[2 * Pair + 1], High);
      wordsAt(P, __role_sum + Pair) = Low | High << 16;
    }
  else if (Totals == Aside)
    std::memcpy(P.row(__role_sum), Aside, Count * sizeof(Floats));
}

/// The commonest forms get code without tests, and with short loops unrolled.
template <unsigned Width, unsigned Element, unsigned N>
GPUCC_COPIED bool multiplyIfCommon(uint32_t *Scratch, ProductForm Form) {
  constexpr ProductForm Common = {
      16, N, 16, Element, Element, __element_f32, __element_f32, 0};
  Form.Flags &= __product_saturates | __product_negates;
  if (Form.pack() != Common.pack())
    return false;
  addFactors<Width, Width == 8 && Element == __element_f16>(
      {Common, Scratch}, reinterpret_cast<Floats *>(Scratch) + __role_sum);
  return true;
}

template <unsigned Width, unsigned... N>
GPUCC_COPIED void multiplyDense(uint32_t *Scratch, ProductForm Form) {
  if (!((multiplyIfCommon<Width, __element_f16, N>(Scratch, Form) ||
         multiplyIfCommon<Width, __element_bf16, N>(Scratch, Form)) ||
        ...))
    multiplyAny<Width>({Form, Scratch});
}

void multiplyPortably(uint32_t *Scratch, ProductForm Form) {
  multiplyAny<4>({Form, Scratch});
}

#ifdef __x86_64__
[[gnu::target("avx2,fma,f16c")]] void multiplyWithAvx2(uint32_t *Scratch,
                                                       ProductForm Form) {
  multiplyDense<8, 8, 16, 32>(Scratch, Form);
}

[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl,fma,f16c")]] void
multiplyWithAvx512(uint32_t *Scratch, ProductForm Form) {
  multiplyDense<16, 8, 16, 32>(Scratch, Form);
}
#endif

} // namespace

void multiply(uint32_t *Scratch, ProductForm Form) {
  if (Form.AElement == __element_f64 || Form.AElement == __element_b1 ||
      (Form.M == 8 && Form.K == 4) || (Form.Flags & __product_sparse))
    return multiplyUnusual({Form, Scratch});
#ifdef __x86_64__
  static const abi::CpuLevel Level = levelOfThisCpu();
  if (Level == abi::CpuLevel::V4)
    return multiplyWithAvx512(Scratch, Form);
  if (Level == abi::CpuLevel::V3)
    return multiplyWithAvx2(Scratch, Form);
#endif
  multiplyPortably(Scratch, Form);
}

extern "C" {

uint32_t __gpucc_native_dot_bytes(uint32_t A, uint32_t B, uint32_t Signs) {
  auto Low = [](uint32_t Word, bool IsSigned) -> int {
    return IsSigned ? int8_t(Word) : uint8_t(Word);
  };
  uint32_t Sum = 0;
  for (unsigned Shift = 0; Shift < 32; Shift += 8)
    Sum += Low(A >> Shift, Signs & 1) * Low(B >> Shift, Signs & 2);
  return Sum;
}

void __gpucc_native_multiply(uint32_t *Scratch, uint64_t Form) {
  multiply(Scratch, ProductForm::unpack(Form));
}

void __gpucc_native_multiply_matrices(unsigned *Scratch, unsigned M, unsigned N,
                                      unsigned K, unsigned AElement,
                                      unsigned BElement, unsigned CElement,
                                      unsigned DElement, unsigned Flags) {
  multiply(Scratch, {M, N, K, AElement, BElement, CElement, DElement, Flags});
}
}

} // namespace gpucc::runtime::matrix
