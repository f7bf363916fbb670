// Integer and bit intrinsics, and reinterpreting casts.
#include "Arithmetic.h"
#include "Library.h"

namespace gpucc::device {
namespace {

uint64_t join(uint32_t High, uint32_t Low) {
  return uint64_t(High) << 32 | Low;
}

/// LLVM recognises this and picks the best sequence for the processor.
uint32_t reverseBits(uint32_t X) {
  X = (X >> 1 & 0x55555555) | (X & 0x55555555) << 1;
  X = (X >> 2 & 0x33333333) | (X & 0x33333333) << 2;
  X = (X >> 4 & 0x0f0f0f0f) | (X & 0x0f0f0f0f) << 4;
  return __builtin_bswap32(X);
}

uint32_t signExtend24(uint32_t X) { return int32_t(X << 8) >> 8; }

template <class T> uint32_t distance(T A, T B) {
  return uint32_t(atLeast(A, B)) - uint32_t(atMost(A, B));
}

// Halved sums that cannot overflow.
template <class T> T meanDown(T A, T B) { return (A & B) + ((A ^ B) >> 1); }
template <class T> T meanUp(T A, T B) { return (A | B) - ((A ^ B) >> 1); }

uint32_t selectByte(uint64_t Bytes, uint32_t Selector, int Position) {
  const uint32_t Index = Selector >> 4 * Position & 7;
  return uint32_t(Bytes >> 8 * Index & 0xff) << 8 * Position;
}

} // namespace

GPUCC_DEVICE(int, __float_as_int, float X) { return toBits(X); }
GPUCC_DEVICE(uint32_t, __float_as_uint, float X) { return toBits(X); }
GPUCC_DEVICE(float, __int_as_float, int N) { return fromBits<float>(N); }
GPUCC_DEVICE(float, __uint_as_float, uint32_t N) { return fromBits<float>(N); }
GPUCC_DEVICE(int64_t, __double_as_longlong, double X) { return toBits(X); }
GPUCC_DEVICE(double, __longlong_as_double, int64_t N) {
  return fromBits<double>(N);
}
GPUCC_DEVICE(int, __double2hiint, double X) { return toBits(X) >> 32; }
GPUCC_DEVICE(int, __double2loint, double X) { return toBits(X); }
GPUCC_DEVICE(double, __hiloint2double, int High, int Low) {
  return fromBits<double>(join(High, Low));
}

GPUCC_DEVICE(int, abs, int N) { return distance(N, 0); }
GPUCC_DEVICE(int64_t, labs, int64_t N) { return N < 0 ? -uint64_t(N) : N; }
GPUCC_DEVICE(int64_t, llabs, int64_t N) { return __gpucc_lib_labs(N); }

GPUCC_DEVICE(int, __clz, int N) { return N ? __builtin_clz(N) : 32; }
GPUCC_DEVICE(int, __clzll, int64_t N) { return N ? __builtin_clzll(N) : 64; }
GPUCC_DEVICE(int, __ffs, int N) { return __builtin_ffs(N); }
GPUCC_DEVICE(int, __ffsll, int64_t N) { return __builtin_ffsll(N); }
GPUCC_DEVICE(int, __popc, uint32_t N) { return __builtin_popcount(N); }
GPUCC_DEVICE(int, __popcll, uint64_t N) { return __builtin_popcountll(N); }
GPUCC_DEVICE(uint32_t, __brev, uint32_t N) { return reverseBits(N); }
GPUCC_DEVICE(uint64_t, __brevll, uint64_t N) {
  return join(reverseBits(N), reverseBits(N >> 32));
}
GPUCC_HOST_DEVICE(uint16_t, __nv_bswap16, uint16_t N) {
  return __builtin_bswap16(N);
}
GPUCC_HOST_DEVICE(uint32_t, __nv_bswap32, uint32_t N) {
  return __builtin_bswap32(N);
}
GPUCC_HOST_DEVICE(uint64_t, __nv_bswap64, uint64_t N) {
  return __builtin_bswap64(N);
}

// The position of the Offset-th set bit, counting up or down from Base.
GPUCC_DEVICE(uint32_t, __fns, uint32_t Mask, uint32_t Base, int Offset) {
  if (Offset == 0)
    return Base < 32 && (Mask >> Base & 1) ? Base : UINT32_MAX;
  const int Direction = Offset > 0 ? 1 : -1;
  for (uint32_t Position = Base; Position < 32; Position += Direction) {
    if (Mask >> Position & 1)
      Offset -= Direction;
    if (Offset == 0)
      return Position;
  }
  return UINT32_MAX;
}

GPUCC_DEVICE(uint32_t, __byte_perm, uint32_t Low, uint32_t High,
             uint32_t Selector) {
  const uint64_t Bytes = join(High, Low);
  return selectByte(Bytes, Selector, 0) | selectByte(Bytes, Selector, 1) |
         selectByte(Bytes, Selector, 2) | selectByte(Bytes, Selector, 3);
}

GPUCC_DEVICE(uint32_t, __funnelshift_l, uint32_t Low, uint32_t High,
             uint32_t Shift) {
  return High << Shift % 32 | Low >> 1 >> ~Shift % 32;
}
GPUCC_DEVICE(uint32_t, __funnelshift_r, uint32_t Low, uint32_t High,
             uint32_t Shift) {
  return Low >> Shift % 32 | High << 1 << ~Shift % 32;
}
GPUCC_DEVICE(uint32_t, __funnelshift_lc, uint32_t Low, uint32_t High,
             uint32_t Shift) {
  return Shift < 32 ? __gpucc_lib___funnelshift_l(Low, High, Shift) : Low;
}
GPUCC_DEVICE(uint32_t, __funnelshift_rc, uint32_t Low, uint32_t High,
             uint32_t Shift) {
  return Shift < 32 ? __gpucc_lib___funnelshift_r(Low, High, Shift) : High;
}

GPUCC_DEVICE(int, __mul24, int A, int B) {
  return signExtend24(A) * signExtend24(B);
}
GPUCC_DEVICE(uint32_t, __umul24, uint32_t A, uint32_t B) {
  return (A & 0xffffff) * (B & 0xffffff);
}
GPUCC_DEVICE(int, __mulhi, int A, int B) { return int64_t(A) * B >> 32; }
GPUCC_DEVICE(uint32_t, __umulhi, uint32_t A, uint32_t B) {
  return uint64_t(A) * B >> 32;
}
GPUCC_DEVICE(int64_t, __mul64hi, int64_t A, int64_t B) {
  return __int128_t(A) * B >> 64;
}
GPUCC_DEVICE(uint64_t, __umul64hi, uint64_t A, uint64_t B) {
  return __uint128_t(A) * B >> 64;
}

GPUCC_DEVICE(uint32_t, __sad, int A, int B, uint32_t Sum) {
  return distance(A, B) + Sum;
}
GPUCC_DEVICE(uint32_t, __usad, uint32_t A, uint32_t B, uint32_t Sum) {
  return distance(A, B) + Sum;
}
GPUCC_DEVICE(int, __hadd, int A, int B) { return meanDown(A, B); }
GPUCC_DEVICE(int, __rhadd, int A, int B) { return meanUp(A, B); }
GPUCC_DEVICE(uint32_t, __uhadd, uint32_t A, uint32_t B) {
  return meanDown(A, B);
}
GPUCC_DEVICE(uint32_t, __urhadd, uint32_t A, uint32_t B) {
  return meanUp(A, B);
}

} // namespace gpucc::device
