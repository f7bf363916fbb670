// A scalar loop over the active lanes, in order, for what has no vector form.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_LANELOOP_H
#define GPUCC_TRANSLATOR_VECTORIZE_LANELOOP_H

#include "vectorize/GangValues.h"

namespace gpucc {

/// The abi::Thread of a lane, built on the stack.
llvm::Value *describeThread(GangValues &G, llvm::Value *Row,
                            llvm::Value *Column);

class LaneLoop {
public:
  /// Leaves the builder in the loop's body.
  explicit LaneLoop(GangValues &G);

  /// The current lane's value of an operand from the scalar function.
  llvm::Value *operand(llvm::Value *V);
  /// The current lane of a vector that was computed before the loop.
  llvm::Value *element(llvm::Value *Vector);

  /// Ends the loop, and returns the vectors of the body's result, if any.
  Parts finish(llvm::Value *Result = nullptr);

private:
  llvm::Value *compute(llvm::Value *V);

  GangValues &G;
  llvm::IRBuilder<> &B;
  llvm::BranchInst *Entry;
  /// The lane, or under a mask the bits of the lanes still to do.
  llvm::PHINode *Progress;
  llvm::Value *Lane, *Row, *Column;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Operands;
};

/// Runs a copy of the instruction for each active lane.
Parts runByLane(GangValues &G, llvm::Instruction &I);

} // namespace gpucc

#endif
