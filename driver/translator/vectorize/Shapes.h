// How each value differs between the lanes of a gang, and where lanes part.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_SHAPES_H
#define GPUCC_TRANSLATOR_VECTORIZE_SHAPES_H

#include "vectorize/AdjacentLoads.h"
#include "vectorize/ControlStructure.h"
#include "vectorize/Gang.h"
#include "vectorize/LinearAddress.h"

namespace gpucc {

/// What holds of a normalised kernel whatever the gang.
struct ScalarKernel {
  explicit ScalarKernel(llvm::Function &F)
      : Code(F), Control(F), Arrays(F), LoadGroups(F, Arrays),
        AddressArithmetic(findAddressArithmetic(F)) {}

  llvm::Function &Code;
  ControlStructure Control;
  PrivateArrays Arrays;
  AdjacentLoads LoadGroups;
  llvm::DenseSet<const llvm::Value *> AddressArithmetic;
};

/// Unless it is varying, a value is a scalar base plus Stride times the column,
/// modulo its type's range, in every active lane.
struct Shape {
  bool Varying = false;
  int64_t Stride = 0;
  /// Each row has its own base.
  bool PerRow = false;
  /// Each memory access has to test whether the formula holds: a narrower index
  /// may wrap within the gang, or a guess be wrong.
  bool Speculative = false;
  /// It rests on a guess (see Guesses.h), which this instruction may make.
  bool Guessed = false, MakesGuess = false;
  /// This instruction extends a strided value that may wrap within a row.
  bool ExtendsWrapping = false;
  /// For a strided value: the low bits of the base that are zero.
  unsigned ZeroBits = 0;

  static Shape varying() { return {.Varying = true}; }
  bool isUniformInRow() const { return isExact() && Stride == 0; }
  bool isUniform() const { return isUniformInRow() && !PerRow; }
  bool isExact() const { return !Varying && !Speculative; }
  bool mayVary() const { return Varying || Guessed; }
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
  Shapes(const ScalarKernel &Scalar, const Gang &Lanes);

  Shape of(const llvm::Value *V) const;
  /// Whether the value, varying or not, depends on the column alone.
  bool repeatsInEachRow(const llvm::Value *V, unsigned Depth = 8) const;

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

  const ScalarKernel &Scalar;
  const ControlStructure &Control = Scalar.Control;
  const PrivateArrays &Arrays = Scalar.Arrays;
  const AdjacentLoads &LoadGroups = Scalar.LoadGroups;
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

inline bool dividesByVariable(const llvm::Instruction &I) {
  return I.isIntDivRem() && !llvm::isa<llvm::Constant>(I.getOperand(1));
}

inline bool takesRemainder(const llvm::Instruction &I) {
  return I.getOpcode() == llvm::Instruction::SRem ||
         I.getOpcode() == llvm::Instruction::URem;
}

/// The distance between the copies of a variable that is not interleaved.
uint64_t privateStride(const llvm::AllocaInst &Variable);

} // namespace gpucc

#endif
