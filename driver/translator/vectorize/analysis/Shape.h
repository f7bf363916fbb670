// How a value differs between the lanes of a gang. The lattice follows
// Karrenberg and Hack's uniform, consecutive and varying, with any constant
// stride and an alignment.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_SHAPE_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_SHAPE_H

#include "vectorize/Gang.h"

namespace gpucc {

/// Unless it is varying, a value is a scalar base plus Stride times the column,
/// modulo its type's range, in every active lane.
struct Shape {
  bool Varying = false;
  int64_t Stride = 0;
  /// Each row has its own base.
  bool PerRow = false;
  /// The formula holds only if a guard does, which each memory access tests: a
  /// narrower index may wrap within the gang, or a speculation fail.
  bool Guarded = false;
  /// It rests on a speculation (see Speculation.h), which may be this
  /// instruction's own.
  bool Speculative = false, Speculates = false;
  /// This instruction extends a strided value that may wrap within a row.
  bool ExtendsWrapping = false;
  /// For a strided value: the low bits of the base that are zero.
  unsigned ZeroBits = 0;
  /// For a guarded value: the operations that an access repeats if the guard
  /// fails.
  unsigned GuardedOperations = 0;

  static Shape varying() { return {.Varying = true}; }
  bool isUniformInRow() const { return isExact() && Stride == 0; }
  bool isUniform() const { return isUniformInRow() && !PerRow; }
  bool isExact() const { return !Varying && !Guarded; }
  bool mayVary() const { return Varying || Speculative; }
  /// The low bits in which the columns differ, if the base has none of them.
  std::optional<unsigned> columnBits(const Gang &Lanes) const;
  bool operator==(const Shape &) const = default;

  /// Asserts the invariants between the fields.
  void verify(const Gang &Lanes) const;
};

/// The most precise shape that describes both.
Shape commonShape(const Shape &A, const Shape &B);

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Shape &S);

} // namespace gpucc

#endif
