// Reads texels and blends them with the arithmetic of a GPU's texture unit,
// which these functions match bit for bit on an H200.
#ifndef GPUCC_DEVICE_TEXELS_H
#define GPUCC_DEVICE_TEXELS_H

#include "Arithmetic.h"

#include "gpucc/texture_abi.h"

extern "C" float __gpucc_lib___cvt_f16_to_f32(uint16_t);

namespace gpucc::texels {

using abi::Texture;
using device::fromBits;
using device::toBits;
using enum abi::TexelDecoding;

/// A texel's part in a sample. The weights of a sample add up to 256.
struct Tap {
  const char *Address;
  /// Otherwise the border colour stands in for it.
  bool Inside;
  int Weight;
};

inline bool isSigned(const Texture &T) {
  return T.Decoding == SignExtended || T.Decoding == SignedNormalized;
}

/// Loads the whole word around a channel, as CPUs gather nothing narrower.
inline uint32_t rawChannel(const Texture &T, const Tap &At, unsigned Channel) {
  using Word [[gnu::may_alias]] = uint32_t;
  const char *Address = At.Address + Channel * T.ChannelBytes;
  unsigned Skew = reinterpret_cast<uintptr_t>(Address) % 4;
  unsigned Spare = 32 - 8 * T.ChannelBytes;
  uint32_t Top = *reinterpret_cast<const Word *>(Address - Skew)
                 << (Spare - 8 * Skew);
  uint32_t Border = T.BorderColor[Channel];
  uint32_t Raw = isSigned(T) ? int32_t(Top) >> Spare : Top >> Spare;
  return At.Inside ? Raw : Border;
}

inline float normalize(int Value, float Largest) {
  float Ratio = Value / Largest;
  return Ratio < -1 ? -1 : Ratio;
}

inline bool isColor(const Texture &T, unsigned Channel) {
  return T.Decoding == Srgb && Channel < 3;
}

inline bool isNormalized(const Texture &T, unsigned Channel) {
  return T.Decoding >= UnsignedNormalized && !isColor(T, Channel);
}

/// For the channels that are not normalized integers.
inline uint32_t widen(const Texture &T, uint32_t Raw) {
  if (__builtin_expect(T.Decoding == Half, 0))
    return toBits(__gpucc_lib___cvt_f16_to_f32(Raw));
  return T.Decoding == Srgb ? T.LinearColors[Raw] : Raw;
}

inline uint32_t readChannel(const Texture &T, const Tap &At, unsigned Channel) {
  uint32_t Raw = rawChannel(T, At, Channel);
  if (__builtin_expect(isNormalized(T, Channel), 0))
    return toBits(
        normalize(Raw, (1 << (8 * T.ChannelBytes - isSigned(T))) - 1));
  return widen(T, Raw);
}

/// Sum is in 256ths. The result has 16 bits, whatever the channels have.
inline float blendNormalized(const Texture &T, int Sum) {
  int Widened = (Sum + 128) >> 8;
  if (T.ChannelBytes == 1)
    Widened = isSigned(T) ? Sum + ((Sum + (Sum >> 12) * 16 + 64) >> 7)
                          : (Sum * 257 + 128) >> 8;
  return normalize(Widened, isSigned(T) ? 32767 : 65535);
}

/// The four numbers lose the bits that lie more than Precision below the top
/// of the largest; the rest is exact.
inline double sumAligned(const uint32_t *Numbers, const Tap *Taps,
                         int Precision) {
  uint32_t Used[4], Exponent = 0;
  for (unsigned I = 0; I < 4; ++I) {
    Used[I] = Taps[I].Weight ? Numbers[I] : 0;
    Exponent = __builtin_elementwise_max(Exponent, Used[I] >> 23 & 0xff);
  }
  int64_t Shift = Precision + 126 - int(Exponent);
  double Up = __builtin_bit_cast(double, (1023 + Shift) << 52);
  double Down = __builtin_bit_cast(double, (1023 - 8 - Shift) << 52);
  double Sum = 0;
  for (unsigned I = 0; I < 4; ++I)
    Sum += Taps[I].Weight * __builtin_trunc(fromBits<float>(Used[I]) * Up);
  return Sum * Down;
}

/// Rounds to so many significant bits, with ties away from zero.
inline float roundAway(double Sum, int Precision) {
  uint64_t Half = 1ULL << (52 - Precision);
  uint64_t Bits = (__builtin_bit_cast(uint64_t, Sum) + Half) & -(2 * Half);
  return Sum != Sum ? Sum : __builtin_bit_cast(double, Bits);
}

template <unsigned Count>
[[gnu::always_inline]] inline uint32_t
blendChannel(const Texture &T, const Tap (&Taps)[Count], unsigned Channel) {
  uint32_t Numbers[Count];
#pragma GCC unroll 16
  for (unsigned I = 0; I < Count; ++I)
    Numbers[I] = rawChannel(T, Taps[I], Channel);
  if (isNormalized(T, Channel)) {
    int Sum = 0;
#pragma GCC unroll 16
    for (unsigned I = 0; I < Count; ++I)
      Sum += Taps[I].Weight * int(Numbers[I]);
    return toBits(blendNormalized(T, Sum));
  }
  int Precision = 24;
  if (T.Decoding != Unchanged) {
    Precision = 11;
#pragma GCC unroll 16
    for (uint32_t &Number : Numbers)
      Number = widen(T, Number);
  }
  double Sum = 0;
#pragma GCC unroll 4
  for (unsigned I = 0; I < Count; I += 4)
    Sum += sumAligned(Numbers + I, Taps + I, Precision + 4);
  return toBits(roundAway(Sum, Precision));
}

} // namespace gpucc::texels

#endif
