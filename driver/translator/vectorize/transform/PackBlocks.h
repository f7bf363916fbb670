// A block of very few threads cannot fill a gang. If blocks share nothing,
// neighbours along x then run as one larger block, whose threads work out which
// block they belong to.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_PACKBLOCKS_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_PACKBLOCKS_H

#include "vectorize/VersionState.h"

namespace gpucc {

/// The threads of the larger block.
inline constexpr unsigned PackedThreads = 64;

bool shouldPackBlocks(llvm::Function &Kernel, const BlockShape &BlockDims);

/// Expects the true block's extents to be folded in.
void packBlocks(llvm::Function &F, VersionState &Record);

/// Makes Single, a RunBlocks, hand over to Packed if there are enough blocks.
void dispatchToPacked(llvm::Function &Single, llvm::Function &Packed);

} // namespace gpucc

#endif
