// Picks the number and arrangement of lanes for a kernel.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_CHOOSEGANG_H
#define GPUCC_TRANSLATOR_VECTORIZE_CHOOSEGANG_H

#include "vectorize/Shapes.h"

namespace gpucc {

/// The gangs that fit the blocks. WarpSize is 0 unless a gang must be a warp.
llvm::SmallVector<Gang> possibleGangs(const BlockShape &Shape,
                                      unsigned WarpSize, unsigned Instructions);

/// A rough number of cycles for each thread, good only for comparing gangs.
double estimateCost(const Shapes &Known, unsigned RegisterBits);

} // namespace gpucc

#endif
