// Builds the function that runs a gang, and remembers what stands there for
// each scalar value.
//
// A block may be written several times, with and without a mask, so values pass
// between blocks in stack slots, which are promoted to registers at the end.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_GANGWRITER_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_GANGWRITER_H

#include "support/Optimizer.h"
#include "vectorize/plan/DeferredValues.h"
#include "vectorize/plan/Machine.h"
#include "vectorize/plan/Plan.h"
#include "vectorize/transform/WideValue.h"

#include "llvm/Analysis/TargetTransformInfo.h"

namespace gpucc {

class GangWriter {
public:
  /// Writes the vector of an operation, where a use needs that.
  using Widener = llvm::Value *(*)(GangWriter &, llvm::Instruction &);

  GangWriter(const Plan &Planned, llvm::Function &Output, Widener WidenDeferred,
             Optimizer &Passes);

  /// Starts a copy of a scalar block. A null mask means all lanes; any other
  /// has at least one.
  void beginBlock(llvm::Value *ActiveLanes);
  void define(llvm::Instruction &I, const WideValue &Result);

  llvm::Value *base(llvm::Value *V, unsigned Row = 0);
  /// A vector with one element for each row.
  llvm::Value *basesByRow(llvm::Value *V);
  llvm::Value *vector(llvm::Value *V);
  ValueList leaves(llvm::Value *V);
  /// The vectors of a value that has this exact or varying shape.
  ValueList leavesFrom(const WideValue &Own, const Shape &S);
  /// V in the form of a shape that is no more precise than its own.
  WideValue inFormOf(llvm::Value *V, const Shape &Form);
  /// For a value that keeps its vector.
  llvm::Value *guardHolds(llvm::Value *V) { return lookUp(V).GuardHolds; }
  /// The vector with these bases and this stride.
  llvm::Value *spread(llvm::ArrayRef<llvm::Value *> Bases, int64_t Stride);

  llvm::Value *mask() const { return Mask; }
  /// The mask as a vector, even if it is all lanes.
  llvm::Value *activeLanes();
  llvm::Value *allActive();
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
  WideSlots createSlots(const llvm::Value &V);
  llvm::Value *load(llvm::AllocaInst *Slot);
  WideValue load(const WideSlots &From);
  void store(const WideValue &Values, const WideSlots &To);
  void promoteSlots();

  llvm::BasicBlock *createBlock(const llvm::Twine &Name);
  /// Emits an if-else and merges the values that its sides return.
  ValueList choose(llvm::Value *Condition, bool Likely,
                   llvm::function_ref<ValueList()> Then,
                   llvm::function_ref<ValueList()> Else);

  /// Whether the code being written is on an unlikely side of a choice.
  bool isCold() const { return Cold; }

  llvm::IRBuilder<> B;
  const Plan &Planned;
  const ShapeAnalysis &Shapes;
  const DeferredValues Deferred;
  const Gang &Lanes;
  const llvm::DataLayout &DL;
  const llvm::TargetTransformInfo Target;
  const Machine &Cpu;

private:
  WideValue lookUp(llvm::Value *V);

  llvm::Function &Output;
  Widener WidenDeferred;
  llvm::Value *Mask = nullptr;
  bool Cold = false;
  llvm::DenseMap<llvm::Value *, WideValue> InThisBlock;
  llvm::DenseMap<llvm::Value *, WideSlots> Stored;
  llvm::SmallVector<llvm::AllocaInst *, 0> AllSlots;
  /// The deferred values of the expression being computed.
  llvm::DenseMap<llvm::Value *, llvm::Value *> *Computed = nullptr;
};

/// A copy of I with other operands, and without metadata or flags.
llvm::Value *
cloneWith(llvm::IRBuilderBase &B, const llvm::Instruction &I,
          llvm::function_ref<llvm::Value *(llvm::Value *)> Operand);

} // namespace gpucc

#endif
