#include "execution/Shuffle.h"

#include "support/Message.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace gpucc::runtime {

std::optional<uint64_t> readShuffleSeed() {
  const char *Text = std::getenv("GPUCC_SHUFFLE");
  if (!Text || *Text == '\0')
    return std::nullopt;
  char *End = nullptr;
  uint64_t Seed = std::strtoull(Text, &End, 10);
  if (*End != '\0')
    giveUp("GPUCC_SHUFFLE must be a whole number, not '%s'", Text);
  return Seed;
}

/// A permutation of the numbers below Count. Each step permutes the numbers of
/// as many bits, and repeating it until the result fits keeps it one-to-one.
static uint64_t permute(uint64_t Value, uint64_t Count, uint64_t Key) {
  unsigned Bits = std::bit_width(Count);
  uint64_t Mask = ~uint64_t{0} >> (64 - Bits);
  do {
    for (uint64_t Round = 0; Round < 3; ++Round) {
      uint64_t RoundKey = scramble(Key + Round);
      Value = (Value * (RoundKey | 1) + (RoundKey >> 32)) & Mask;
      Value ^= Value >> (Bits + 1) / 2;
    }
  } while (Value >= Count);
  return Value;
}

uint64_t shuffleBlock(uint64_t Position, uint64_t BlockCount, bool BlocksWait) {
  constexpr uint64_t Neighbours = 8;
  uint64_t Window = BlocksWait ? Neighbours : BlockCount;
  uint64_t First = Position - Position % Window;
  return First + permute(Position - First, std::min(Window, BlockCount - First),
                         scramble(*shuffleSeed()) + First);
}

} // namespace gpucc::runtime
