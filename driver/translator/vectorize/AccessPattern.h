// How the addresses of a load or store lie across the lanes.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ACCESSPATTERN_H
#define GPUCC_TRANSLATOR_VECTORIZE_ACCESSPATTERN_H

#include "vectorize/Shapes.h"

namespace gpucc {

enum class AccessPattern {
  /// One address in each row.
  Uniform,
  /// A load that is so if a speculation holds.
  LikelyUniform,
  Contiguous,
  Reversed,
  /// One field of each structure in an array of small ones.
  Field,
  /// An element of an interleaved private array.
  Interleaved,
  /// Unknown, but computed from the thread's position, so often contiguous.
  Computed,
  /// Scattered, but read together with its neighbours.
  Grouped,
  Scattered,
  /// No vector access may stand for it.
  ByLane,
};

AccessPattern classifyAccess(const llvm::Instruction &Access,
                             const Shapes &Known);

/// Whether neighbouring lanes are unlikely to access neighbouring elements.
bool liesFarApart(const llvm::Instruction &Access, const Shapes &Known);

/// For a computed or guessed address: the one such index, which counts
/// elements.
llvm::Value *varyingIndexOf(const llvm::Instruction &Access,
                            const Shapes &Known);

/// The loads or stores in one block that together cover whole structures.
struct FieldGroup {
  /// By field; null for one that is not accessed.
  llvm::SmallVector<llvm::Instruction *> Members;
  /// The field of the access asked about.
  unsigned Own = 0;

  bool isComplete() const { return !llvm::is_contained(Members, nullptr); }
};

/// Stores form a group only if no other access lies between them.
FieldGroup findFieldGroup(llvm::Instruction &Access, const Shapes &Known);

} // namespace gpucc

#endif
