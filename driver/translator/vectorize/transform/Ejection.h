// The way out of lockstep. A gang whose active lanes wait for held ones saves
// each lane's live values and next block, and the runtime runs those threads on
// fibers for the rest of their block. The block's other gangs carry on.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_EJECTION_H
#define GPUCC_TRANSLATOR_VECTORIZE_TRANSFORM_EJECTION_H

#include "vectorize/VersionState.h"
#include "vectorize/transform/Continuation.h"

namespace gpucc {

class EjectionWriter {
public:
  /// The slot that holds the lanes which have come to a block.
  using LanesAt = std::function<llvm::AllocaInst *(llvm::BasicBlock *)>;
  /// The slots that hold a phi's value for those lanes.
  using IncomingOf = std::function<WideSlots(llvm::PHINode &)>;

  EjectionWriter(GangWriter &Writer, LanesAt Lanes, IncomingOf Incoming)
      : Writer(Writer), B(Writer.B), Lanes(std::move(Lanes)),
        Incoming(std::move(Incoming)) {}

  /// At the start of the point's block. All the lanes that are not active are
  /// at the Held blocks.
  void writeTest(llvm::CallInst &Point,
                 llvm::ArrayRef<llvm::BasicBlock *> Held);

  /// Once all blocks are written. Records whether the gang may be ejected.
  void finish(VersionState &Record, Optimizer &Passes);

private:
  llvm::Value *waitsFor(llvm::CallInst &Point, llvm::Value *HeldBits);
  llvm::BasicBlock *saveThen(llvm::BasicBlock *Entry, llvm::BasicBlock *Next);
  uint64_t reserve(llvm::Type *Ty);
  void save(const ValueList &Leaves, uint64_t Offset);
  void writeSave(llvm::BasicBlock *Entry,
                 llvm::ArrayRef<llvm::Instruction *> Live);
  void writeHandOver(llvm::Function &Continuation);

  GangWriter &Writer;
  llvm::IRBuilder<> &B;
  LanesAt Lanes;
  IncomingOf Incoming;
  EjectedState State;
  /// The blocks that start with a test.
  llvm::SmallSetVector<llvm::BasicBlock *, 4> Tested;
  llvm::AllocaInst *Memory = nullptr, *EntryNumbers = nullptr;
  llvm::BasicBlock *HandOver = nullptr;
  /// The block that saves the lanes at an entry, by that entry and by the block
  /// that comes next. Tests share the tails of these chains.
  llvm::MapVector<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>,
                  llvm::BasicBlock *>
      Saves;
};

} // namespace gpucc

#endif
