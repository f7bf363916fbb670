#include "vectorize/analysis/Shape.h"

using namespace llvm;

namespace gpucc {

std::optional<unsigned> Shape::columnBits(const Gang &Lanes) const {
  if (!isExact() || Stride <= 0)
    return std::nullopt;
  unsigned Bits = Log2_64(Stride * (Lanes.Columns - 1)) + 1;
  return Bits <= ZeroBits ? std::optional(Bits) : std::nullopt;
}

void Shape::verify([[maybe_unused]] const Gang &Lanes) const {
  assert((!Varying || *this == varying()) && "a varying value has no formula");
  assert((!PerRow || Lanes.Rows > 1) && "one row has one base");
  assert((!Speculates || Speculative) && (!Speculative || Guarded) &&
         "a speculation needs a guard");
  assert((!ExtendsWrapping || (Guarded && Stride && !Speculates)) &&
         "only a stride wraps, and that needs a guard");
  assert((!ZeroBits || Stride) && "LLVM tracks the bits of other values");
  assert(Guarded == (GuardedOperations > 0));
}

Shape commonShape(const Shape &A, const Shape &B) {
  if (!A.isExact() || !B.isExact() || A.Stride != B.Stride)
    return Shape::varying();
  return {.Stride = A.Stride,
          .PerRow = A.PerRow || B.PerRow,
          .ZeroBits = std::min(A.ZeroBits, B.ZeroBits)};
}

raw_ostream &operator<<(raw_ostream &Out, const Shape &S) {
  if (S.Varying)
    return Out << "varying";
  if (S.Stride)
    Out << "stride " << S.Stride;
  else
    Out << "uniform";
  if (S.ZeroBits)
    Out << ", aligned to " << (uint64_t{1} << S.ZeroBits);
  if (S.PerRow)
    Out << ", for each row";
  if (S.Guarded)
    Out << (S.Speculative ? ", speculative" : ", unless it wraps");
  return Out;
}

} // namespace gpucc
