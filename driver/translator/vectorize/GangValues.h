// What stands for each scalar value in the vector function being written.
//
// A block may be written several times, with and without a mask, so values pass
// between blocks in stack slots, which are promoted to registers at the end.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_GANGVALUES_H
#define GPUCC_TRANSLATOR_VECTORIZE_GANGVALUES_H

#include "vectorize/Shapes.h"

#include "llvm/Analysis/TargetTransformInfo.h"

namespace gpucc {

class Optimizer;

/// A varying value has one vector for each scalar inside its type. Any other
/// value has its base, or a base for each row; see also keepsVector.
using Parts = llvm::SmallVector<llvm::Value *, 4>;

/// Stack slots that hold parts.
using Slots = llvm::SmallVector<llvm::AllocaInst *, 4>;

/// Marks the stack objects that createPrivate makes.
inline constexpr llvm::StringLiteral PrivateMetadata = "gpucc.private";

class GangValues {
public:
  GangValues(const Shapes &Known, llvm::Function &Output, Optimizer &Passes);

  /// Starts a copy of a scalar block. A null mask means all lanes; any other
  /// has at least one.
  void beginBlock(llvm::Value *ActiveLanes);
  void define(llvm::Instruction &I, const Parts &Result);

  llvm::Value *base(llvm::Value *V, unsigned Row = 0);
  llvm::Value *vector(llvm::Value *V);
  Parts leaves(llvm::Value *V);
  /// The leaves of a value that has these parts and this exact shape.
  Parts leavesFrom(const Parts &Own, const Shape &S);
  /// V in the form of a shape that is no more precise than its own.
  Parts partsAs(llvm::Value *V, const Shape &Form);

  /// Whether the vector is computed at each use and not at the definition,
  /// since most uses need only its operands.
  bool isDeferred(const llvm::Value *V) const;
  /// Whether the value is a guess whose vector costs too much to defer. Its
  /// bases are then followed by whether the guess is right, and by the vector.
  bool keepsVector(const llvm::Value *V) const;
  llvm::Value *isGuessRight(llvm::Value *Kept) {
    return partsOf(Kept).end()[-2];
  }
  /// The vector with these bases and this stride.
  llvm::Value *spread(llvm::ArrayRef<llvm::Value *> Bases, int64_t Stride);

  llvm::Value *mask() const { return Mask; }
  /// The mask as a vector, even if it is all lanes.
  llvm::Value *activeLanes();
  llvm::Value *bitsOf(llvm::Value *LaneFlags);
  llvm::Value *rowOf(llvm::Value *Vector, unsigned Row);
  llvm::Value *joinRows(llvm::ArrayRef<llvm::Value *> Rows);
  llvm::Value *splat(llvm::Value *Scalar) {
    return B.CreateVectorSplat(Lanes.width(), Scalar);
  }
  /// Scalar where the row has an active lane, and otherwise Harmless.
  llvm::Value *inActiveRow(unsigned Row, llvm::Value *Scalar,
                           llvm::Value *Harmless);
  unsigned rowsOf(const Shape &S) const { return S.PerRow ? Lanes.Rows : 1; }
  llvm::VectorType *vectorOf(llvm::Type *Element) const {
    return llvm::FixedVectorType::get(Element, Lanes.width());
  }

  llvm::AllocaInst *createTemporary(llvm::Type *Ty,
                                    llvm::Align Alignment = llvm::Align(32));
  /// Memory for the threads' own variables, which must outlive barriers.
  llvm::AllocaInst *createPrivate(uint64_t Bytes, llvm::Align Alignment);
  llvm::AllocaInst *createSlot(llvm::Type *Ty);
  Slots createSlots(const llvm::Value &V);
  Parts load(const Slots &From);
  void store(const Parts &Values, const Slots &To);
  void promoteSlots();

  llvm::BasicBlock *createBlock(const llvm::Twine &Name);
  /// Emits an if-else and merges the values that its sides return.
  Parts choose(llvm::Value *Condition, bool Likely,
               llvm::function_ref<Parts()> Then,
               llvm::function_ref<Parts()> Else);

  /// Whether the code being written is on an unlikely side of a choice.
  bool isCold() const { return Cold; }

  llvm::IRBuilder<> B;
  const Shapes &Known;
  const Gang &Lanes;
  const llvm::DataLayout &DL;
  const llvm::TargetTransformInfo Target;
  Optimizer &Passes;

private:
  Parts partsOf(llvm::Value *V);

  llvm::Function &Output;
  llvm::Value *Mask = nullptr;
  bool Cold = false;
  llvm::DenseMap<llvm::Value *, Parts> InThisBlock;
  llvm::DenseMap<llvm::Value *, Slots> Stored;
  llvm::SmallVector<llvm::AllocaInst *, 0> AllSlots;
  /// The deferred values of the expression being computed.
  llvm::DenseMap<llvm::Value *, llvm::Value *> *Computed = nullptr;
};

/// The scalar types inside an aggregate or vector type, in order.
llvm::SmallVector<llvm::Type *, 4> leafTypes(llvm::Type *Ty);
Parts takeApart(llvm::IRBuilderBase &B, llvm::Value *Aggregate);
/// Builds a value from the first of Leaves, and drops those from the list.
llvm::Value *putTogether(llvm::IRBuilderBase &B, llvm::Type *Ty,
                         llvm::ArrayRef<llvm::Value *> &Leaves);

/// A copy of I with other operands, and without metadata or flags.
llvm::Value *
cloneWith(llvm::IRBuilderBase &B, const llvm::Instruction &I,
          llvm::function_ref<llvm::Value *(llvm::Value *)> Operand);

} // namespace gpucc

#endif
