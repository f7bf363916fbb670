// A scalar loop over the active lanes, in order, for what has no vector form.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_LANELOOP_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_LANELOOP_H

#include "vectorize/transform/GangWriter.h"

namespace gpucc {

/// The type in which lanes are stored so that each has an address: vectors of
/// odd integers are packed, unlike arrays of them.
llvm::Type *storageFor(llvm::Type *Element);
/// Converts a scalar or vector to or from its storage.
llvm::Value *resizeElements(llvm::IRBuilderBase &B, llvm::Value *V,
                            llvm::Type *Element);

/// The abi::Thread of a lane, built on the stack.
llvm::Value *describeThread(GangWriter &Writer, llvm::Value *Row,
                            llvm::Value *Column);

/// The scalars that one lane after another holds.
class LaneValues {
public:
  explicit LaneValues(GangWriter &Writer) : Writer(Writer), B(Writer.B) {}

  void selectLane(llvm::Value *Number);
  /// The current lane's value of an operand from the scalar function.
  llvm::Value *operand(llvm::Value *V);
  /// The current lane of a vector that was computed before the first lane.
  llvm::Value *element(llvm::Value *Vector) { return element(Vector, Lane); }

protected:
  GangWriter &Writer;
  llvm::IRBuilder<> &B;
  /// Vectors are set aside before this, or else where they are first needed.
  llvm::Instruction *Start = nullptr;
  llvm::Value *Lane = nullptr;

private:
  llvm::Value *element(llvm::Value *Vector, llvm::Value *Index);
  /// The vectors that Write makes of V, written once ahead of the lanes.
  ValueList prepare(llvm::Value *V, llvm::function_ref<ValueList()> Write);
  llvm::Value *baseOfRow(llvm::Value *V);
  llvm::Value *compute(llvm::Value *V);

  llvm::Value *Row = nullptr, *Column = nullptr;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Operands, Copies;
  llvm::DenseMap<llvm::Value *, ValueList> Vectors;
};

class LaneLoop : public LaneValues {
public:
  /// Leaves the builder in the loop's body.
  explicit LaneLoop(GangWriter &Writer);

  /// Ends the loop, and returns the vectors of the body's result, if any.
  ValueList finish(llvm::Value *Result = nullptr);

private:
  /// The lane, or under a mask the bits of the lanes still to do.
  llvm::PHINode *Progress;
};

/// Runs a copy of the instruction for each active lane.
ValueList runByLane(GangWriter &Writer, llvm::Instruction &I);

} // namespace gpucc

#endif
