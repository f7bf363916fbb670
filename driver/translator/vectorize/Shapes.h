// How each value differs between the lanes of a gang, and where lanes part.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_SHAPES_H
#define GPUCC_TRANSLATOR_VECTORIZE_SHAPES_H

#include "vectorize/ControlStructure.h"
#include "vectorize/Gang.h"
#include "vectorize/PrivateArrays.h"

namespace gpucc {

/// Unless it is varying, a value is a scalar base plus Stride times the column,
/// modulo its type's range, in every active lane.
struct Shape {
  bool Varying = false;
  int64_t Stride = 0;
  /// Each row has its own base.
  bool PerRow = false;
  /// The formula holds only if some narrower index does not wrap within the
  /// gang, which each memory access has to test.
  bool Speculative = false;
  /// For a strided value: the formula also holds without the modulo.
  bool NoSignedWrap = false, NoUnsignedWrap = false;
  /// For a strided value: the low bits of the base that are zero.
  unsigned ZeroBits = 0;

  static Shape varying() { return {.Varying = true}; }
  bool isUniformInRow() const { return !Varying && Stride == 0; }
  bool isUniform() const { return isUniformInRow() && !PerRow; }
  bool isExact() const { return !Varying && !Speculative; }
  /// The low bits in which the columns differ, if the base has none of them.
  std::optional<unsigned> columnBits(const Gang &Lanes) const {
    if (!isExact() || Stride <= 0)
      return std::nullopt;
    unsigned Bits = llvm::Log2_64(Stride * (Lanes.Columns - 1)) + 1;
    return Bits <= ZeroBits ? std::optional(Bits) : std::nullopt;
  }
  bool operator==(const Shape &) const = default;
};

class Shapes {
public:
  Shapes(const ControlStructure &Control, const PrivateArrays &Arrays,
         const Gang &Lanes);

  Shape of(const llvm::Value *V) const;

  /// Whether lanes may take both sides of the block's branch.
  bool diverges(const llvm::BasicBlock *Block) const {
    return Branches.contains(Block);
  }
  /// Whether lanes may leave the loop at different times.
  bool diverges(const llvm::Loop *L) const {
    return DivergentLoops.contains(L);
  }
  /// Whether lanes may enter the block by different edges.
  bool isJoin(const llvm::BasicBlock *Block) const {
    return Joins.contains(Block);
  }
  /// Whether lanes may be waiting elsewhere while the block runs.
  bool isMasked(const llvm::BasicBlock *Block) const {
    return Masked.contains(Block);
  }

  const ControlStructure &Control;
  const PrivateArrays &Arrays;
  const Gang &Lanes;

private:
  Shape ofPhi(const llvm::PHINode &Phi) const;
  void spreadDivergence(llvm::BasicBlock *Branch);

  llvm::DenseMap<const llvm::Value *, Shape> Known;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> Branches, Joins, Masked;
  llvm::SmallPtrSet<const llvm::Loop *, 4> DivergentLoops;
};

/// The shape of an instruction other than a phi, from those of its operands.
Shape inferShape(const llvm::Instruction &I, const Shapes &Known);

/// The most precise shape that describes both.
Shape meet(const Shape &A, const Shape &B);

/// The distance between the copies of a variable that is not interleaved.
uint64_t privateStride(const llvm::AllocaInst &Variable);

} // namespace gpucc

#endif
