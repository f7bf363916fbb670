// The sizes of blocks, as far as the vectoriser knows them.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_BLOCKSHAPE_H
#define GPUCC_TRANSLATOR_VECTORIZE_BLOCKSHAPE_H

#include "gpucc/abi.h"

#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>

namespace gpucc {

/// The block shapes that one vector version of a kernel serves.
struct BlockShape {
  std::optional<abi::Index3> Exact;
  /// Otherwise: any shape whose extent along x is a multiple of this.
  unsigned MultipleOfX = 1;
};

inline unsigned threadsIn(const abi::Index3 &Block) {
  return Block.X * Block.Y * Block.Z;
}

inline std::array<unsigned, 3> extentsOf(const abi::Index3 &Block) {
  return {Block.X, Block.Y, Block.Z};
}

/// What is known to divide each extent.
inline abi::Index3 divisorsOf(const BlockShape &BlockDims) {
  return BlockDims.Exact.value_or(abi::Index3{BlockDims.MultipleOfX, 1, 1});
}

/// Whether consecutive ranks are neighbours along y.
inline bool isOneColumn(const BlockShape &BlockDims) {
  return BlockDims.Exact && BlockDims.Exact->X == 1 && BlockDims.Exact->Y > 1;
}

/// "16x16x1", or "m32" for a multiple; and back. The cache names entries so.
std::string spellShape(const BlockShape &BlockDims);
std::optional<BlockShape> parseShape(llvm::StringRef Text);

} // namespace gpucc

#endif
