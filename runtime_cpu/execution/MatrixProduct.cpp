// The product behind mma and WMMA. One lane computes it for the whole warp,
// from the words that all lanes left in the scratch area (see gpucc/matrix.h).
//
// A word of each lane makes up one tile of a factor, so the words only have to
// be widened in order. Products of the narrow types are exact in a float, and
// so the result does not depend on whether the CPU fuses them with the sums.
#include "gpucc/matrix.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace gpucc::runtime::matrix {
namespace {

using namespace __gpucc;

constexpr unsigned Lanes = 32, MaxTiles = 8;

struct Product {
  uint32_t *Scratch;
  unsigned M, N, K, AElement, BElement, CElement, DElement, Flags;

  uint32_t *row(unsigned Index) const { return Scratch + Index * Lanes; }
};

template <class T> T elementAt(const uint32_t *Words, unsigned Index) {
  T Element;
  std::memcpy(&Element,
              reinterpret_cast<const char *>(Words) + Index * sizeof(T),
              sizeof(T));
  return Element;
}

float fromHalf(uint16_t Bits) { return std::bit_cast<_Float16>(Bits); }

float fromE4m3(uint8_t Bits) {
  return (Bits & 0x7f) == 0x7f
             ? NAN
             : 256 * fromHalf((Bits & 0x80) << 8 | (Bits & 0x7f) << 7);
}

template <class Stored, class Number, class Function>
void widenEach(const uint32_t *Words, unsigned Count, Number *Out,
               Function Widen) {
  for (unsigned I = 0; I < Count; ++I)
    Out[I] = Widen(elementAt<Stored>(Words, I));
}

void widen(const uint32_t *Words, unsigned Element, unsigned Count,
           float *Out) {
  auto AsFloat = [](uint32_t Bits) { return std::bit_cast<float>(Bits); };
  switch (Element) {
  case __element_f16:
    return widenEach<_Float16>(Words, Count, Out, [](float X) { return X; });
  case __element_bf16:
    return widenEach<uint16_t>(Words, Count, Out,
                               [&](uint32_t X) { return AsFloat(X << 16); });
  case __element_tf32:
    return widenEach<uint32_t>(
        Words, Count, Out, [&](uint32_t X) { return AsFloat(X & ~0x1fff); });
  case __element_e4m3:
    return widenEach<uint8_t>(Words, Count, Out, fromE4m3);
  default:
    return widenEach<uint8_t>(Words, Count, Out,
                              [](uint8_t X) { return fromHalf(X << 8); });
  }
}

void widen(const uint32_t *Words, unsigned Element, unsigned Count,
           int32_t *Out) {
  auto Same = [](int32_t X) { return X; };
  if (Element == __element_s8)
    return widenEach<int8_t>(Words, Count, Out, Same);
  if (Element == __element_u8)
    return widenEach<uint8_t>(Words, Count, Out, Same);
  // Single bits stay together, a word at a time.
  if (Element == __element_b1)
    return widenEach<int32_t>(Words, Count, Out, Same);
  int32_t Sign = Element == __element_s4 ? 8 : 0;
  for (unsigned I = 0; I < Count; ++I)
    Out[I] = (int32_t(Words[I / 8] >> I % 8 * 4 & 15) ^ Sign) - Sign;
}

/// Adds a tile of sums, row by row, to the accumulator's tile.
void accumulate(const Product &P, unsigned Tile, const int32_t *Sums,
                uint32_t *Result) {
  for (unsigned I = 0; I < 64; ++I) {
    unsigned Place = (2 * Tile + I % 2) * Lanes + I / 2;
    int64_t Sum = int64_t(Sums[I]) + int32_t(P.row(__role_sum)[Place]);
    Result[Place] = P.Flags & __product_saturates
                        ? std::clamp<int64_t>(Sum, INT32_MIN, INT32_MAX)
                        : Sum;
  }
}

/// The elements of an accumulator, where each lane has them in pairs.
void readPairs(const uint32_t *Words, unsigned Element, unsigned Pair,
               float *Out) {
  if (Element == __element_f16)
    return widen(Words + Pair * Lanes, Element, 2 * Lanes, Out);
  for (unsigned Lane = 0; Lane < Lanes; ++Lane)
    for (unsigned I = 0; I < 2; ++I)
      Out[2 * Lane + I] =
          std::bit_cast<float>(Words[(2 * Pair + I) * Lanes + Lane]);
}

void writePairs(uint32_t *Words, unsigned Element, unsigned Pair,
                const float *In) {
  if (Element == __element_f16) {
    _Float16 Halves[2 * Lanes];
    std::copy_n(In, 2 * Lanes, Halves);
    std::memcpy(Words + Pair * Lanes, Halves, sizeof Halves);
    return;
  }
  for (unsigned Lane = 0; Lane < Lanes; ++Lane)
    for (unsigned I = 0; I < 2; ++I)
      Words[(2 * Pair + I) * Lanes + Lane] =
          std::bit_cast<uint32_t>(In[2 * Lane + I]);
}

void accumulate(const Product &P, unsigned Tile, const float *Sums,
                uint32_t *Result) {
  float Total[64];
  readPairs(P.row(__role_sum), P.CElement, Tile, Total);
  for (unsigned I = 0; I < 64; ++I)
    Total[I] += Sums[I];
  if (P.Flags & __product_saturates) {
    float Largest = P.DElement == __element_f16 ? 65504 : 0x1.fffffep127F;
    for (float &Sum : Total)
      Sum = std::isnan(Sum) ? 0 : std::clamp(Sum, -Largest, Largest);
  }
  writePairs(Result, P.DElement, Tile, Total);
}

/// A tile of a factor has 8 x Width numbers.
template <class Number, unsigned Width, class Function>
void multiplyTiles(const Product &P, unsigned Depth, Function Term) {
  unsigned Down = P.M / 8, Across = P.N / 8;
  Number A[MaxTiles][8][Width], B[MaxTiles][8][Width],
      Turned[MaxTiles][Width][8];
  widen(P.row(__role_a), P.AElement, Down * Depth * 8 * Width, **A);
  widen(P.row(__role_b), P.BElement, Across * Depth * 8 * Width, **B);
  for (unsigned Tile = 0; Tile < Across * Depth; ++Tile)
    for (unsigned K = 0; K < Width; ++K)
      for (unsigned Column = 0; Column < 8; ++Column)
        Turned[Tile][K][Column] = B[Tile][Column][K];

  uint32_t Result[MaxTiles * Lanes];
  for (unsigned Tile = 0; Tile < Down * Across; ++Tile) {
    Number Sums[64] = {};
    for (unsigned Step = 0; Step < Depth; ++Step) {
      auto &Left = A[Step * Down + Tile % Down];
      auto &Right = Turned[Tile / Down * Depth + Step];
      for (unsigned K = 0; K < Width; ++K)
#pragma GCC unroll 8
        for (unsigned Row = 0; Row < 8; ++Row)
          for (unsigned Column = 0; Column < 8; ++Column)
            Sums[8 * Row + Column] += Term(Left[Row][K], Right[K][Column]);
    }
    accumulate(P, Tile, Sums, Result);
  }
  std::memcpy(P.row(__role_sum), Result, sizeof Result);
}

template <class Number, unsigned Width> void multiplyNumbers(const Product &P) {
  multiplyTiles<Number, Width>(P, P.K / Width,
                               [](Number A, Number B) { return A * B; });
}

void multiplyBits(const Product &P) {
  multiplyTiles<int32_t, 4>(P, P.K / 128, [&](uint32_t A, uint32_t B) {
    return std::popcount(P.Flags & __product_ands ? A & B : A ^ B);
  });
}

/// Always 8 x 8 x 4, and rounded after each term, as on a GPU.
void multiplyDoubles(const Product &P) {
  auto Read = [&](unsigned Row, unsigned Lane) {
    return std::bit_cast<double>(uint64_t(P.row(Row + 1)[Lane]) << 32 |
                                 P.row(Row)[Lane]);
  };
  for (unsigned I = 0; I < 64; ++I) {
    unsigned Row = __role_sum + I % 2 * 2, Lane = I / 2;
    double Sum = Read(Row, Lane);
    for (unsigned K = 0; K < 4; ++K)
      Sum = std::fma(Read(__role_a, I / 8 * 4 + K),
                     Read(__role_b, I % 8 * 4 + K), Sum);
    P.row(Row)[Lane] = std::bit_cast<uint64_t>(Sum);
    P.row(Row + 1)[Lane] = std::bit_cast<uint64_t>(Sum) >> 32;
  }
}

/// m8n8k4 on halves is four products, each by lanes 4q to 4q + 3 and the lanes
/// 16 above them.
void multiplyByQuadPairs(const Product &P) {
  auto Factor = [&](unsigned Role, bool Turned, unsigned Quad, unsigned Outer,
                    unsigned K) {
    unsigned Lane = Outer / 4 * 16 + Quad * 4 + (Turned ? K : Outer % 4);
    unsigned Index = Turned ? Outer % 4 : K;
    return fromHalf(P.row(Role + Index / 2)[Lane] >> Index % 2 * 16);
  };
  // The lane's element of an accumulator, as 8 * row + column.
  auto Place = [](unsigned Element, unsigned Lane, unsigned I) {
    if (Element == __element_f16)
      return 8 * (Lane / 16 * 4 + Lane % 4) + I;
    return 8 * (Lane / 16 * 4 + (I & 2) + (Lane & 1)) + (I & 5) + (Lane & 2);
  };
  float Sums[4][64], Held[64];
  for (unsigned Pair = 0; Pair < 4; ++Pair) {
    readPairs(P.row(__role_sum), P.CElement, Pair, Held);
    for (unsigned I = 0; I < 64; ++I) {
      unsigned Quad = I / 8 % 4,
               At = Place(P.CElement, I / 2, 2 * Pair + I % 2);
      for (unsigned K = 0; K < 4; ++K)
        Held[I] +=
            Factor(__role_a, P.Flags & __product_a_by_column, Quad, At / 8, K) *
            Factor(__role_b, P.Flags & __product_b_by_row, Quad, At % 8, K);
      Sums[Quad][At] = Held[I];
    }
  }
  for (unsigned Pair = 0; Pair < 4; ++Pair) {
    for (unsigned I = 0; I < 64; ++I)
      Held[I] = Sums[I / 8 % 4][Place(P.DElement, I / 2, 2 * Pair + I % 2)];
    writePairs(P.row(__role_sum), P.DElement, Pair, Held);
  }
}

void multiply(const Product &P) {
  switch (P.AElement) {
  case __element_f16:
  case __element_bf16:
    return P.K == 4 ? multiplyByQuadPairs(P) : multiplyNumbers<float, 8>(P);
  case __element_tf32:
    return multiplyNumbers<float, 4>(P);
  case __element_e4m3:
  case __element_e5m2:
    return multiplyNumbers<float, 16>(P);
  case __element_s8:
  case __element_u8:
    return multiplyNumbers<int32_t, 16>(P);
  case __element_s4:
  case __element_u4:
    return multiplyNumbers<int32_t, 32>(P);
  case __element_b1:
    return multiplyBits(P);
  default:
    return multiplyDoubles(P);
  }
}

#ifdef __x86_64__
[[gnu::target("avx2,fma,f16c"),
  gnu::flatten]] void multiplyWithAvx2(const Product &P) {
  multiply(P);
}
#endif

} // namespace

extern "C" void __gpucc_native_multiply_matrices(
    unsigned *Scratch, unsigned M, unsigned N, unsigned K, unsigned AElement,
    unsigned BElement, unsigned CElement, unsigned DElement, unsigned Flags) {
  Product P = {Scratch, M, N, K, AElement, BElement, CElement, DElement, Flags};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return multiplyWithAvx2(P);
#endif
  multiply(P);
}

} // namespace gpucc::runtime::matrix
