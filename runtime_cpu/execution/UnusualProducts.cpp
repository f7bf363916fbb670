// The products that do not fit the scheme of MatrixProduct.cpp.
#include "execution/MatrixProduct.h"
#include "support/ProcessorLevel.h"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstring>

namespace gpucc::runtime::matrix {
namespace {

constexpr unsigned MaxTiles = 8;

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
    Total[I] += P.Flags & __product_negates ? 0 - Sums[I] : Sums[I];
  writePairs(Result, P.DElement, Tile, Total);
}

/// Where along k the Index-th number that a row of A keeps belongs. Each two
/// fields of the metadata choose two of four halves or bytes.
unsigned placeInRow(const Product &P, unsigned Row, unsigned Index) {
  const unsigned Bits = bitsOf(P.AElement), Unit = Bits >= 16 ? 16 : 8,
                 Field = Index * Bits / Unit, PerStep = 128 / Unit,
                 Steps = P.K * Bits / 256,
                 Step =
                     P.Flags / __product_selector % 4 * Steps + Field / PerStep;
  const unsigned Lane = Row % 8 * 4 + (Unit == 16 ? Step : 2 * Step + Row / 8),
                 Shift = Field % PerStep * 2 + (Unit == 16 ? Row / 8 * 16 : 0);
  const unsigned Chosen = P.row(__role_metadata)[Lane % Lanes] >> Shift & 3;
  return (Field / 2 * 4 + Chosen) * Unit / Bits + (Bits == 4 ? Index % 2 : 0);
}

/// A tile of a factor has 8 x Width numbers. A is always two tiles high.
template <class Number, unsigned Width> void multiplySparse(const Product &P) {
  const unsigned Across = P.N / 8, Depth = P.K / Width;
  Number A[MaxTiles][8][Width], B[MaxTiles][8][Width],
      Turned[MaxTiles * Width][8];
  widen(P.row(__role_a), P.AElement, Depth * 8 * Width, **A);
  widen(P.row(__role_b), P.BElement, Across * Depth * 8 * Width, **B);
  for (unsigned K = 0; K < Across * P.K; ++K)
    for (unsigned Column = 0; Column < 8; ++Column)
      Turned[K][Column] = B[K / Width][Column][K % Width];

  for (unsigned Tile = 0; Tile < 2 * Across; ++Tile) {
    Number Sums[64] = {};
    for (unsigned Index = 0; Index < P.K / 2U; ++Index)
      for (unsigned Row = 0; Row < 8; ++Row) {
        const Number Left = A[Index / Width * 2 + Tile % 2][Row][Index % Width];
        const Number *Right =
            Turned[Tile / 2 * P.K + placeInRow(P, Tile % 2 * 8 + Row, Index)];
        for (unsigned Column = 0; Column < 8; ++Column)
          Sums[8 * Row + Column] += Left * Right[Column];
      }
    accumulate(P, Tile, Sums, P.row(__role_sum));
  }
}

void multiplyBits(const Product &P) {
  const unsigned Down = P.M / 8;
  for (unsigned Tile = 0; Tile < Down; ++Tile) {
    int32_t Sums[64] = {};
    for (unsigned K = 0; K < P.K / 32U; ++K)
      for (unsigned I = 0; I < 64; ++I) {
        const uint32_t A = P.row(__role_a + K / 4 * Down +
                                 Tile)[I / 8 * 4 + K % 4],
                       B = P.row(__role_b + K / 4)[I % 8 * 4 + K % 4];
        Sums[I] += std::popcount(P.Flags & __product_ands ? A & B : A ^ B);
      }
    accumulate(P, Tile, Sums, P.row(__role_sum));
  }
}

/// Always 8 x 8 x 4, and rounded after each term, as on a GPU.
void multiplyDoubles(const Product &P) {
  auto Read = [&](unsigned Row, unsigned Lane) {
    return std::bit_cast<double>(uint64_t(P.row(Row + 1)[Lane]) << 32 |
                                 P.row(Row)[Lane]);
  };
  constexpr int Modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  const int Mode = Modes[P.Flags / __product_rounding % 4];
  if (Mode != FE_TONEAREST)
    std::fesetround(Mode);
  for (unsigned I = 0; I < 64; ++I) {
    unsigned Row = __role_sum + I % 2 * 2, Lane = I / 2;
    double Sum = Read(Row, Lane);
    for (unsigned K = 0; K < 4; ++K)
      Sum = std::fma(Read(__role_a, I / 8 * 4 + K),
                     Read(__role_b, I % 8 * 4 + K), Sum);
    P.row(Row)[Lane] = std::bit_cast<uint64_t>(Sum);
    P.row(Row + 1)[Lane] = std::bit_cast<uint64_t>(Sum) >> 32;
  }
  if (Mode != FE_TONEAREST)
    std::fesetround(FE_TONEAREST);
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

void multiplyAny(const Product &P) {
  switch (P.AElement) {
  case __element_f16:
  case __element_bf16:
    return P.K == 4 ? multiplyByQuadPairs(P) : multiplySparse<float, 8>(P);
  case __element_tf32:
    return multiplySparse<float, 4>(P);
  case __element_e4m3:
  case __element_e5m2:
    return multiplySparse<float, 16>(P);
  case __element_s8:
  case __element_u8:
    return multiplySparse<int32_t, 16>(P);
  case __element_s4:
  case __element_u4:
    return multiplySparse<int32_t, 32>(P);
  case __element_b1:
    return multiplyBits(P);
  default:
    return multiplyDoubles(P);
  }
}

#ifdef __x86_64__
[[gnu::target("avx2,fma,f16c"),
  gnu::flatten]] void multiplyWithAvx2(const Product &P) {
  multiplyAny(P);
}
#endif

} // namespace

void multiplyUnusual(const Product &P) {
#ifdef __x86_64__
  static const bool HasAvx2 = levelOfThisCpu() >= abi::CpuLevel::V3;
  if (HasAvx2)
    return multiplyWithAvx2(P);
#endif
  multiplyAny(P);
}

} // namespace gpucc::runtime::matrix
