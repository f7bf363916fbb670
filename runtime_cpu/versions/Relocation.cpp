#include "versions/Relocation.h"

#include <algorithm>
#include <cstring>
#include <elf.h>
#include <iterator>

namespace gpucc::runtime {

using enum RelocationKind::Reference;
using enum RelocationKind::Origin;

// The numbers of the two processors do not overlap.
static constexpr RelocationKind Kinds[] = {
    {R_X86_64_64, Symbol, Zero, 64},
    {R_X86_64_PC32, Nearby, Place, 32},
    {R_X86_64_PLT32, Nearby, Place, 32},
    {R_X86_64_GOTPCREL, Slot, Place, 32},
    {R_X86_64_GOTPCRELX, Slot, Place, 32},
    {R_X86_64_REX_GOTPCRELX, Slot, Place, 32},

    {R_AARCH64_ABS64, Symbol, Zero, 64},
    {R_AARCH64_PREL64, Symbol, Place, 64},
    {R_AARCH64_PREL32, Nearby, Place, 32},
    {R_AARCH64_CALL26, Nearby, Place, 26, 0, 2},
    {R_AARCH64_JUMP26, Nearby, Place, 26, 0, 2},
    {R_AARCH64_ADR_PREL_PG_HI21, Nearby, PageOfPlace, 19, 5, 14},
    {R_AARCH64_ADD_ABS_LO12_NC, Nearby, OwnPage, 12, 10},
    {R_AARCH64_LDST8_ABS_LO12_NC, Nearby, OwnPage, 12, 10},
    {R_AARCH64_LDST16_ABS_LO12_NC, Nearby, OwnPage, 12, 10, 1},
    {R_AARCH64_LDST32_ABS_LO12_NC, Nearby, OwnPage, 12, 10, 2},
    {R_AARCH64_LDST64_ABS_LO12_NC, Nearby, OwnPage, 12, 10, 3},
    {R_AARCH64_LDST128_ABS_LO12_NC, Nearby, OwnPage, 12, 10, 4},
    {R_AARCH64_ADR_GOT_PAGE, Slot, PageOfPlace, 19, 5, 14},
    {R_AARCH64_LD64_GOT_LO12_NC, Slot, OwnPage, 12, 10, 3},
};

const RelocationKind *findRelocation(uint32_t Type) {
  const auto *Found = std::ranges::find(Kinds, Type, &RelocationKind::Type);
  return Found == std::end(Kinds) ? nullptr : Found;
}

static void setField(char *At, unsigned Position, unsigned Bits,
                     uint64_t Value) {
  const size_t Bytes = Bits > 32 ? 8 : 4;
  const uint64_t Mask = UINT64_MAX >> (64 - Bits) << Position;
  uint64_t Word = 0;
  std::memcpy(&Word, At, Bytes);
  Word = (Word & ~Mask) | (Value << Position & Mask);
  std::memcpy(At, &Word, Bytes);
}

void RelocationKind::apply(char *At, uintptr_t Address) const {
  constexpr unsigned PageBits = 12;
  const auto Here = reinterpret_cast<uintptr_t>(At);
  uint64_t Distance = Address;
  if (MeasuredFrom == Place) {
    Distance -= Here;
  } else if (MeasuredFrom == OwnPage) {
    Distance %= 1 << PageBits;
  } else if (MeasuredFrom == PageOfPlace) {
    Distance -= Here >> PageBits << PageBits;
    // adrp keeps the two lowest bits of the count of pages apart.
    setField(At, 29, 2, Distance >> PageBits);
  }
  setField(At, Position, Bits, Distance >> Scale);
}

} // namespace gpucc::runtime
