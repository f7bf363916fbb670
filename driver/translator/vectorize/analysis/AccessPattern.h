// How the addresses of a load or store lie across the lanes.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_ACCESSPATTERN_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_ACCESSPATTERN_H

#include "vectorize/analysis/ShapeAnalysis.h"

namespace gpucc {

enum class AccessPattern {
  /// One address in each row.
  Uniform,
  /// A load that is so if its guard holds.
  LikelyUniform,
  Contiguous,
  Reversed,
  /// One field of each structure in an array of small ones.
  Field,
  /// An element of an interleaved private array.
  Interleaved,
  /// Varying, but computed from the thread's position, so often contiguous.
  Computed,
  Scattered,
  /// No vector access may stand for it.
  Opaque,
};

AccessPattern classifyAccess(const llvm::Instruction &Access,
                             const ShapeAnalysis &Shapes);

/// Whether neighbouring lanes are unlikely to access neighbouring elements.
bool liesFarApart(const llvm::Instruction &Access, const ShapeAnalysis &Shapes);

/// For a computed or speculative address: the one such index, which counts
/// elements.
llvm::Value *varyingIndexOf(const llvm::Instruction &Access,
                            const ShapeAnalysis &Shapes);

/// The loads or stores in one block that together cover whole structures.
struct FieldGroup {
  /// By field; null for one that is not accessed.
  llvm::SmallVector<llvm::Instruction *> Members;
  /// The field of the access asked about.
  unsigned Own = 0;

  bool isComplete() const { return !llvm::is_contained(Members, nullptr); }
};

/// Stores form a group only if no other access lies between them.
FieldGroup findFieldGroup(llvm::Instruction &Access,
                          const ShapeAnalysis &Shapes);

} // namespace gpucc

#endif
