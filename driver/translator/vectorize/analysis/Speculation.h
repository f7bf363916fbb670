// An index that is clamped, or split by division, follows a stride in all gangs
// but those that reach an edge:
//
//   min(x + 1, width - 1)   is x + 1, unless the row ends the image
//   i % width, i / width    are strided and uniform, unless a multiple of width
//                           lies within the row
//
// The vectoriser speculates on that stride. Each access has a guard of scalar
// code, and falls back on the true vector.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_SPECULATION_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_SPECULATION_H

#include "vectorize/analysis/ShapeAnalysis.h"

namespace gpucc {

/// What to speculate for an instruction whose shape would otherwise be varying.
Shape speculateShape(const llvm::Instruction &I, const ShapeAnalysis &Shapes);

/// The operands that a speculated selection may yield: one or both.
llvm::SmallVector<llvm::Value *, 2>
likelyChoices(const llvm::SelectInst &Select, const ShapeAnalysis &Shapes);

/// Whether it compares an integer with a bound that is the same along a row,
/// if their shapes hold.
bool comparesWithBound(const llvm::ICmpInst &Compare,
                       const ShapeAnalysis &Shapes);

} // namespace gpucc

#endif
