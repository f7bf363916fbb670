// Intrinsics on several small integers packed into a word.
#include "Arithmetic.h"
#include "Library.h"

namespace gpucc::device {
namespace {

/// The elements of type T in a word, each widened to 32 bits, which is the
/// width that vectorises best.
template <class T> struct Elements {
  static constexpr int Width = 8 * sizeof(T), Count = 32 / Width;
  static constexpr int Mask = (1 << Width) - 1;
  static constexpr int Lowest = T(-1) < 0 ? ~(Mask >> 1) : 0;

  static int get(uint32_t Word, int Index) {
    const uint32_t AtTop = Word << (32 - Width * (Index + 1));
    return Lowest < 0 ? int(AtTop) >> (32 - Width) : int(AtTop >> (32 - Width));
  }

  static int saturate(int N) { return clamp(N, Lowest, Lowest + Mask); }

  template <class Operation, class... Words>
  static uint32_t map(Operation Apply, Words... Operands) {
    uint32_t Result = 0;
    for (int I = 0; I < Count; ++I)
      Result |= uint32_t(Apply(get(Operands, I)...) & Mask) << Width * I;
    return Result;
  }

  static uint32_t sum(uint32_t Word) {
    uint32_t Result = 0;
    for (int I = 0; I < Count; ++I)
      Result += get(Word, I);
    return Result;
  }
};

int magnitude(int N) { return N < 0 ? -N : N; }

/// Sum plus the products of A's elements with B's from First on.
template <class OfA, class OfB>
uint32_t dotProduct(uint32_t A, uint32_t B, int First, uint32_t Sum) {
  for (int I = 0; I < Elements<OfA>::Count; ++I)
    Sum += Elements<OfA>::get(A, I) * Elements<OfB>::get(B, First + I);
  return Sum;
}

} // namespace

// The expression gives one element of the result from elements A and B. Sign is
// int or uint.
#define GPUCC_PACKED(Name, Sign, ...)                                          \
  GPUCC_PACKED_AS(Name##2, Elements<Sign##16_t>, __VA_ARGS__)                  \
  GPUCC_PACKED_AS(Name##4, Elements<Sign##8_t>, __VA_ARGS__)
#define GPUCC_PACKED_AS(Name, Type, ...)                                       \
  GPUCC_DEVICE(uint32_t, Name, uint32_t X, uint32_t Y) {                       \
    using Each = Type;                                                         \
    return Each::map([](int A, int B) { return __VA_ARGS__; }, X, Y);          \
  }
#define GPUCC_PACKED_EITHER_SIGN(Name, ...)                                    \
  GPUCC_PACKED(Name##s, int, __VA_ARGS__)                                      \
  GPUCC_PACKED(Name##u, uint, __VA_ARGS__)

GPUCC_PACKED(__vadd, uint, A + B)
GPUCC_PACKED(__vsub, uint, A - B)
GPUCC_PACKED(__vaddss, int, Each::saturate(A + B))
GPUCC_PACKED(__vaddus, uint, Each::saturate(A + B))
GPUCC_PACKED(__vsubss, int, Each::saturate(A - B))
GPUCC_PACKED(__vsubus, uint, Each::saturate(A - B))
GPUCC_PACKED(__vhaddu, uint, (A + B) >> 1)
GPUCC_PACKED_EITHER_SIGN(__vavg, (A + B + (A + B >= 0)) >> 1)
GPUCC_PACKED_EITHER_SIGN(__vabsdiff, magnitude(A - B))
GPUCC_PACKED_EITHER_SIGN(__vmin, atMost(A, B))
GPUCC_PACKED_EITHER_SIGN(__vmax, atLeast(A, B))

#define GPUCC_PACKED_COMPARISONS(Prefix, True)                                 \
  GPUCC_PACKED(Prefix##eq, uint, A == B ? True : 0)                            \
  GPUCC_PACKED(Prefix##ne, uint, A != B ? True : 0)                            \
  GPUCC_PACKED_EITHER_SIGN(Prefix##lt, A < B ? True : 0)                       \
  GPUCC_PACKED_EITHER_SIGN(Prefix##le, A <= B ? True : 0)                      \
  GPUCC_PACKED_EITHER_SIGN(Prefix##gt, A > B ? True : 0)                       \
  GPUCC_PACKED_EITHER_SIGN(Prefix##ge, A >= B ? True : 0)
GPUCC_PACKED_COMPARISONS(__vcmp, -1)
GPUCC_PACKED_COMPARISONS(__vset, 1)

#define GPUCC_DERIVED_FROM_DIFFERENCES(Count, Unsigned)                        \
  GPUCC_DEVICE(uint32_t, __vneg##Count, uint32_t X) {                          \
    return __gpucc_lib___vsub##Count(0, X);                                    \
  }                                                                            \
  GPUCC_DEVICE(uint32_t, __vnegss##Count, uint32_t X) {                        \
    return __gpucc_lib___vsubss##Count(0, X);                                  \
  }                                                                            \
  GPUCC_DEVICE(uint32_t, __vabs##Count, uint32_t X) {                          \
    return __gpucc_lib___vabsdiffs##Count(0, X);                               \
  }                                                                            \
  GPUCC_DEVICE(uint32_t, __vabsss##Count, uint32_t X) {                        \
    return __gpucc_lib___vmaxs##Count(X, __gpucc_lib___vnegss##Count(X));      \
  }                                                                            \
  GPUCC_DEVICE(uint32_t, __vsads##Count, uint32_t X, uint32_t Y) {             \
    return Elements<Unsigned>::sum(__gpucc_lib___vabsdiffs##Count(X, Y));      \
  }                                                                            \
  GPUCC_DEVICE(uint32_t, __vsadu##Count, uint32_t X, uint32_t Y) {             \
    return Elements<Unsigned>::sum(__gpucc_lib___vabsdiffu##Count(X, Y));      \
  }
GPUCC_DERIVED_FROM_DIFFERENCES(2, uint16_t)
GPUCC_DERIVED_FROM_DIFFERENCES(4, uint8_t)

#define GPUCC_DOT_PRODUCT(Name, Width, First)                                  \
  GPUCC_DEVICE(uint32_t, Name##_s, uint32_t A, uint32_t B, uint32_t Sum) {     \
    return dotProduct<int##Width##_t, int8_t>(A, B, First, Sum);               \
  }                                                                            \
  GPUCC_DEVICE(uint32_t, Name##_u, uint32_t A, uint32_t B, uint32_t Sum) {     \
    return dotProduct<uint##Width##_t, uint8_t>(A, B, First, Sum);             \
  }
GPUCC_DOT_PRODUCT(__dp2a_lo, 16, 0)
GPUCC_DOT_PRODUCT(__dp2a_hi, 16, 2)

extern "C" [[gnu::const]] uint32_t
__gpucc_native_dot_bytes(uint32_t A, uint32_t B, uint32_t Signs) noexcept;
GPUCC_DEVICE(uint32_t, __dot_bytes, uint32_t A, uint32_t B, uint32_t Signs) {
  return __gpucc_native_dot_bytes(A, B, Signs);
}
GPUCC_DEVICE(uint32_t, __dp4a_s, uint32_t A, uint32_t B, uint32_t Sum) {
  return Sum + __gpucc_lib___dot_bytes(A, B, 3);
}
GPUCC_DEVICE(uint32_t, __dp4a_u, uint32_t A, uint32_t B, uint32_t Sum) {
  return Sum + __gpucc_lib___dot_bytes(A, B, 0);
}

// The extrema for dynamic programming. Pick chooses from two operands, Add sums
// them, and Finish is applied to the result.
#define GPUCC_OF_THREE(Extremum, Form, T, Pick, Add, Finish)                   \
  GPUCC_HOST_DEVICE(T, __vi##Extremum##3##Form, T A, T B, T C) {               \
    return Finish(Pick(Pick(A, B), C));                                        \
  }                                                                            \
  GPUCC_HOST_DEVICE(T, __viadd##Extremum##Form, T A, T B, T C) {               \
    return Finish(Pick(T(Add(A, B)), C));                                      \
  }
#define GPUCC_WRAPPING_SUM(A, B) uint32_t(A) + uint32_t(B)
#define GPUCC_RELU(N) atLeast(N, 0)
#define GPUCC_PACKED_RELU(N) __gpucc_lib___vmaxs2(N, 0)

#define GPUCC_WITH_WINNER(Extremum, Pick, Letter, Sign)                        \
  GPUCC_HOST_DEVICE(Sign##32_t, __vib##Extremum##_##Letter##32, Sign##32_t A,  \
                    Sign##32_t B, bool *IsFirst) {                             \
    *IsFirst = Pick(A, B) == A;                                                \
    return Pick(A, B);                                                         \
  }                                                                            \
  GPUCC_HOST_DEVICE(uint32_t, __vib##Extremum##_##Letter##16x2, uint32_t A,    \
                    uint32_t B, bool *HighIsFirst, bool *LowIsFirst) {         \
    const uint32_t Result = __gpucc_lib___v##Extremum##Letter##2(A, B);        \
    *HighIsFirst = Result >> 16 == A >> 16;                                    \
    *LowIsFirst = uint16_t(Result) == uint16_t(A);                             \
    return Result;                                                             \
  }

#define GPUCC_EXTREMA(Extremum, Pick, PickSigned2, PickUnsigned2)              \
  GPUCC_OF_THREE(Extremum, _s32, int, Pick, GPUCC_WRAPPING_SUM, )              \
  GPUCC_OF_THREE(Extremum, _u32, uint32_t, Pick, GPUCC_WRAPPING_SUM, )         \
  GPUCC_OF_THREE(Extremum, _s32_relu, int, Pick, GPUCC_WRAPPING_SUM,           \
                 GPUCC_RELU)                                                   \
  GPUCC_OF_THREE(Extremum, _s16x2, uint32_t, PickSigned2,                      \
                 __gpucc_lib___vadd2, )                                        \
  GPUCC_OF_THREE(Extremum, _u16x2, uint32_t, PickUnsigned2,                    \
                 __gpucc_lib___vadd2, )                                        \
  GPUCC_OF_THREE(Extremum, _s16x2_relu, uint32_t, PickSigned2,                 \
                 __gpucc_lib___vadd2, GPUCC_PACKED_RELU)                       \
  GPUCC_HOST_DEVICE(int, __vi##Extremum##_s32_relu, int A, int B) {            \
    return GPUCC_RELU(Pick(A, B));                                             \
  }                                                                            \
  GPUCC_HOST_DEVICE(uint32_t, __vi##Extremum##_s16x2_relu, uint32_t A,         \
                    uint32_t B) {                                              \
    return GPUCC_PACKED_RELU(PickSigned2(A, B));                               \
  }                                                                            \
  GPUCC_WITH_WINNER(Extremum, Pick, s, int)                                    \
  GPUCC_WITH_WINNER(Extremum, Pick, u, uint)
GPUCC_EXTREMA(min, atMost, __gpucc_lib___vmins2, __gpucc_lib___vminu2)
GPUCC_EXTREMA(max, atLeast, __gpucc_lib___vmaxs2, __gpucc_lib___vmaxu2)

} // namespace gpucc::device
