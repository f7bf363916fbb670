// GPUCC_SHUFFLE: other legal orders of blocks and warps, chosen by a seed.
#ifndef GPUCC_RUNTIME_EXECUTION_SHUFFLE_H
#define GPUCC_RUNTIME_EXECUTION_SHUFFLE_H

#include <cstdint>
#include <optional>

namespace gpucc::runtime {

std::optional<uint64_t> readShuffleSeed();

inline std::optional<uint64_t> shuffleSeed() {
  static const std::optional<uint64_t> Seed = readShuffleSeed();
  return Seed;
}

/// Consecutive inputs give unrelated outputs.
constexpr uint64_t scramble(uint64_t Value) {
  Value = (Value + 1) * 0x9e3779b97f4a7c15;
  Value = (Value ^ Value >> 32) * 0xd6e8feb86659fd93;
  return Value ^ Value >> 32;
}

/// The block that starts at the given position. Blocks that may wait for
/// earlier ones only trade places with near neighbours, which can be resident
/// together.
uint64_t shuffleBlock(uint64_t Position, uint64_t BlockCount, bool BlocksWait);

} // namespace gpucc::runtime

#endif
