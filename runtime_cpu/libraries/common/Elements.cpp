#include "common/Elements.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace gpucc::libraries {
namespace {

template <class To, class From> To convertOne(From Value) {
  if constexpr (!std::is_arithmetic_v<From> || !std::is_arithmetic_v<To>)
    return static_cast<To>(static_cast<float>(Value));
  else if constexpr (std::is_same_v<To, int32_t>) // Accumulators wrap.
    return static_cast<To>(std::llrint(Value));
  else if constexpr (std::is_integral_v<To>)
    return static_cast<To>(std::clamp<long long>(
        std::llrint(Value), std::numeric_limits<To>::min(),
        std::numeric_limits<To>::max()));
  else
    return static_cast<To>(Value);
}

using Converter = void (*)(const void *From, void *To, Index Count);

template <class From, class To>
void convertAll(const void *Source, void *Target, Index Count) {
  std::transform(static_cast<const From *>(Source),
                 static_cast<const From *>(Source) + Count,
                 static_cast<To *>(Target), convertOne<To, From>);
}

/// A real type and its complex form. Converters are indexed by whether the
/// other side is double.
struct Format {
  cudaDataType RealType, ComplexType;
  size_t Size;
  bool NeedsDouble;
  Converter Widen[2], Narrow[2];
};

template <class T>
constexpr Format format(cudaDataType RealType, cudaDataType ComplexType) {
  return {RealType,
          ComplexType,
          sizeof(T),
          std::is_same_v<T, double> || std::is_same_v<T, int32_t>,
          {convertAll<T, float>, convertAll<T, double>},
          {convertAll<float, T>, convertAll<double, T>}};
}

constexpr Format Formats[] = {
    format<float>(CUDA_R_32F, CUDA_C_32F),
    format<double>(CUDA_R_64F, CUDA_C_64F),
    format<__half>(CUDA_R_16F, CUDA_C_16F),
    format<__nv_bfloat16>(CUDA_R_16BF, CUDA_C_16BF),
    format<int8_t>(CUDA_R_8I, CUDA_C_8I),
    format<uint8_t>(CUDA_R_8U, CUDA_C_8U),
    format<int32_t>(CUDA_R_32I, CUDA_C_32I),
    format<__nv_fp8_e4m3>(CUDA_R_8F_E4M3, CUDA_R_8F_E4M3),
    format<__nv_fp8_e5m2>(CUDA_R_8F_E5M2, CUDA_R_8F_E5M2),
};

const Format &formatOf(cudaDataType Type) {
  for (const Format &Each : Formats)
    if (Each.RealType == Type || Each.ComplexType == Type)
      return Each;
  unsupported("this cudaDataType");
}

} // namespace

bool isComplex(cudaDataType Type) { return formatOf(Type).RealType != Type; }

cudaDataType realType(cudaDataType Type) { return formatOf(Type).RealType; }

size_t sizeOf(cudaDataType Type) {
  return formatOf(Type).Size * (isComplex(Type) ? 2 : 1);
}

cudaDataType arithmeticType(cudaDataType Type) {
  const Format &Wide = Formats[formatOf(Type).NeedsDouble];
  return isComplex(Type) ? Wide.ComplexType : Wide.RealType;
}

void convert(const void *From, cudaDataType FromType, void *To,
             cudaDataType ToType, Index Count) {
  if (FromType == ToType) {
    std::memmove(To, From, Count * sizeOf(ToType));
    return;
  }
  const Format &Source = formatOf(FromType), &Target = formatOf(ToType);
  Converter Convert = arithmeticType(ToType) == ToType
                          ? Source.Widen[Target.NeedsDouble]
                          : Target.Narrow[Source.NeedsDouble];
  if (isComplex(FromType) == isComplex(ToType))
    return Convert(From, To, Count * (isComplex(ToType) ? 2 : 1));
  // Between real and complex only the real parts carry over.
  std::memset(To, 0, Count * sizeOf(ToType));
  for (Index I = 0; I < Count; ++I)
    Convert(Array{From, FromType}.at(I), Array{To, ToType}.at(I), 1);
}

void convert(const Array &From, const Array &To, Index Rows, Index Columns) {
  Index FromStep = std::abs(From.Leading), ToStep = std::abs(To.Leading);
  bool Contiguous = FromStep == Rows && ToStep == Rows;
  parallelFor(Columns, Rows, [&](Index Begin, Index End) {
    Index Together = Contiguous ? End - Begin : 1;
    for (Index Column = Begin; Column < End; Column += Together)
      convert(From.at(Column * FromStep), From.Type, To.at(Column * ToStep),
              To.Type, Rows * Together);
  });
}

Scalar::Scalar(const void *Pointer, cudaDataType Type, bool OnDevice)
    : Type(Type) {
  require(Pointer != nullptr);
  if (OnDevice)
    expectOnDevice(DevicePointer = Pointer, "a scalar");
  else
    std::memcpy(Bytes, Pointer, sizeOf(Type));
}

void Scalar::expectOperand(const void *Operand, const char *Name) const {
  if (DevicePointer)
    expectOnDeviceIf([*this] { return as<std::complex<double>>() != 0.0; },
                     Operand, Name);
  else if (!mayBeZero())
    expectOnDevice(Operand, Name);
}

Array Array::operator[](Index Batch) const {
  if (!Data)
    return {nullptr, Type, Leading};
  return {Indirect ? static_cast<const void *const *>(Data)[Batch]
                   : at(Batch * Stride),
          Type, Leading};
}

void *Array::at(Index Offset) const {
  return const_cast<char *>(static_cast<const char *>(Data)) +
         Offset * static_cast<Index>(sizeOf(Type));
}

} // namespace gpucc::libraries
