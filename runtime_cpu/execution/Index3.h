// Arithmetic on positions in a block or a grid.
#ifndef GPUCC_RUNTIME_EXECUTION_INDEX3_H
#define GPUCC_RUNTIME_EXECUTION_INDEX3_H

#include "gpucc/abi.h"

#include <string>

namespace gpucc::runtime {

inline uint32_t threadCount(abi::Index3 BlockDim) {
  return BlockDim.X * BlockDim.Y * BlockDim.Z;
}

inline uint64_t volumeOf(abi::Index3 Extent) {
  return uint64_t{Extent.X} * Extent.Y * Extent.Z;
}

/// The position's number, x fastest.
inline uint64_t flatten(abi::Index3 At, abi::Index3 Extent) {
  return (uint64_t{At.Z} * Extent.Y + At.Y) * Extent.X + At.X;
}

inline abi::Index3 unflatten(uint64_t Number, abi::Index3 Extent) {
  if (Number < Extent.X)
    return {static_cast<uint32_t>(Number), 0, 0};
  uint64_t Row = Number / Extent.X;
  return {static_cast<uint32_t>(Number % Extent.X),
          static_cast<uint32_t>(Row % Extent.Y),
          static_cast<uint32_t>(Row / Extent.Y)};
}

inline abi::Index3 blockIndexOf(const abi::Thread &Thread) {
  const abi::Index3 &First = Thread.InBlock->BlockIdx;
  return {Thread.BlockIdxX, First.Y, First.Z};
}

inline uint64_t blockNumberOf(const abi::Thread &Thread) {
  return flatten(blockIndexOf(Thread), Thread.InBlock->GridDim);
}

/// "[1,0,0]", as CUDA's assert prints it.
inline std::string toString(abi::Index3 At) {
  return "[" + std::to_string(At.X) + "," + std::to_string(At.Y) + "," +
         std::to_string(At.Z) + "]";
}

} // namespace gpucc::runtime

#endif
