// Conversions and arithmetic of half, bfloat16 and fp8, on their bits.
#include "Arithmetic.h"
#include "Library.h"

#include "gpucc/device/small_float.h"

namespace gpucc::device {
namespace {

using Brain = __gpucc::__brain16;

/// Converts with the processor's own instructions.
struct Half : __gpucc::__binary16 {
  static unsigned __from_float(float X) {
    // The GPU has one NaN, with all bits but the sign set.
    const auto Narrow = _Float16(isNan(X) ? fromBits<float>(INT32_MAX) : X);
    return __builtin_bit_cast(uint16_t, Narrow);
  }
  static float __to_float(unsigned Word) {
    return __builtin_bit_cast(_Float16, uint16_t(Word));
  }
};

// Float has so many more bits that rounding twice does no harm to these.
float add(float A, float B) { return A + B; }
float subtract(float A, float B) { return A - B; }
float multiply(float A, float B) { return A * B; }

/// Works on the low half of each word.
template <class Type, auto Operation, class... Words>
uint32_t applyToOne(Words... Operands) {
  return Type::__from_float(Operation(Type::__to_float(Operands)...));
}

template <class Type, auto Operation, class... Words>
uint32_t applyToPair(Words... Operands) {
  return applyToOne<Type, Operation>(Operands...) |
         applyToOne<Type, Operation>(Operands >> 16 ...) << 16;
}

template <class Function>
uint16_t applyAtomically(uint16_t *Target, Function Update) {
  uint16_t Old = __atomic_load_n(Target, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(Target, &Old, Update(Old), false,
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
  return Old;
}

} // namespace

#define GPUCC_ATOMIC(Name, ...)                                                \
  GPUCC_DEVICE(uint16_t, __atomic_##Name, uint16_t *Target,                    \
               uint16_t Operand) {                                             \
    return applyAtomically(Target, [&](uint16_t Old) { return __VA_ARGS__; }); \
  }

#define GPUCC_ROUNDED_CONVERSIONS(Type, Name, Mode)                            \
  GPUCC_DEVICE(uint16_t, __cvt_f32_to_##Name##_##Mode, float X) {              \
    return __gpucc::__##Mode == __gpucc::__rn                                  \
               ? Type::__from_float(X)                                         \
               : Type::__encode(X, __gpucc::__##Mode);                         \
  }                                                                            \
  GPUCC_DEVICE(uint16_t, __cvt_f64_to_##Name##_##Mode, double X) {             \
    return Type::__encode(X, __gpucc::__##Mode);                               \
  }

// The translator fuses __mul with __add or __sub, as the GPU's assembler does.
#define GPUCC_ARITHMETIC(Type, Name, Word, Apply)                              \
  GPUCC_DEVICE(Word, __add_##Name, Word A, Word B) {                           \
    return Apply<Type, add>(A, B);                                             \
  }                                                                            \
  GPUCC_DEVICE(Word, __sub_##Name, Word A, Word B) {                           \
    return Apply<Type, subtract>(A, B);                                        \
  }                                                                            \
  GPUCC_DEVICE(Word, __mul_##Name, Word A, Word B) {                           \
    return Apply<Type, multiply>(A, B);                                        \
  }                                                                            \
  GPUCC_DEVICE(Word, __fma_##Name, Word A, Word B, Word C) {                   \
    return Apply<Type, __gpucc::__fma_to_odd>(A, B, C);                        \
  }

#define GPUCC_SMALL_FLOAT(Type, Name)                                          \
  GPUCC_DEVICE(float, __cvt_##Name##_to_f32, uint16_t Word) {                  \
    return Type::__to_float(Word);                                             \
  }                                                                            \
  GPUCC_ROUNDED_CONVERSIONS(Type, Name, rn)                                    \
  GPUCC_ROUNDED_CONVERSIONS(Type, Name, rz)                                    \
  GPUCC_ROUNDED_CONVERSIONS(Type, Name, ru)                                    \
  GPUCC_ROUNDED_CONVERSIONS(Type, Name, rd)                                    \
  GPUCC_ATOMIC(add_##Name, applyToOne<Type, add>(Old, Operand))                \
  GPUCC_ATOMIC(min_##Name, __gpucc::__extremum<Type>(Old, Operand, false))     \
  GPUCC_ATOMIC(max_##Name, __gpucc::__extremum<Type>(Old, Operand, true))      \
  GPUCC_ARITHMETIC(Type, Name, uint16_t, applyToOne)                           \
  GPUCC_ARITHMETIC(Type, Name##x2, uint32_t, applyToPair)
GPUCC_SMALL_FLOAT(Half, f16)
GPUCC_SMALL_FLOAT(Brain, bf16)

#define GPUCC_FP8(Name)                                                        \
  GPUCC_DEVICE(uint8_t, __cvt_f32_to_##Name##_rn, float X) {                   \
    return __gpucc::__##Name::__from_float(X);                                 \
  }                                                                            \
  GPUCC_DEVICE(float, __cvt_##Name##_to_f32, uint8_t Word) {                   \
    return __gpucc::__##Name::__to_float(Word);                                \
  }
GPUCC_FP8(e4m3)
GPUCC_FP8(e5m2)

} // namespace gpucc::device
