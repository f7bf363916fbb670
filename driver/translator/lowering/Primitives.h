// The translator's view of include/gpucc/primitives.h.
#ifndef GPUCC_TRANSLATOR_LOWERING_PRIMITIVES_H
#define GPUCC_TRANSLATOR_LOWERING_PRIMITIVES_H

#include "llvm/IR/IRBuilder.h"

namespace gpucc {

enum class Primitive {
  None,
  ThreadIdx,
  BlockIdx,
  BlockDim,
  GridDim,
  ThreadRank,
  LaneId,
  WarpSize,
  SharedBase,
  StaticSharedBytes,
  DynamicSharedBytes,
  WarpScratch,
  IsShared,
  /// Within the vectoriser: the gang's position in the block along an axis, or
  /// with axis 3 its number.
  GangIdx,
  /// Within the vectoriser: the abi::Block, the scratch memory of all its
  /// warps, and a word for BarrierCount.
  BlockRecord,
  BlockScratch,
  BlockCounter,
  Barrier,
  BarrierCount,
  NamedBarrier,
  GridSync,
  Shuffle,
  Ballot,
  MatchAny,
  WarpReduce,
  ActiveMask,
  SyncWarp,
  /// Keeps a warp in step at a volatile access or a printf.
  StepWarp,
  /// Within the vectoriser: the other gangs run this iteration before this one
  /// runs the next.
  Interleave,
  /// Within the vectoriser: the gang has handed its threads to fibers.
  Eject,
  /// A wait that the source marks, which insertYields turns into a Yield.
  Sleep,
  /// Lets other threads run. The operand names the place in the source.
  Yield,
  ExitThread,
  Trap,
  Printf,
  Malloc,
  Free,
  AssertFailed,
  Clock,
  MultiprocessorId,
  FirstWarpSlot,
  IsLocal,
  IsConstant,
  /// Any function __gpucc_service_*.
  OtherService,
};

/// The built-in variables that have three axes, and the queries behind them.
inline constexpr std::pair<llvm::StringLiteral, Primitive> PositionVariables[] =
    {
        {"threadIdx", Primitive::ThreadIdx},
        {"blockIdx", Primitive::BlockIdx},
        {"blockDim", Primitive::BlockDim},
        {"gridDim", Primitive::GridDim},
};

enum class PrimitiveKind {
  None,
  /// A value that is fixed for the life of a thread.
  Query,
  /// The threads of a block meet.
  Barrier,
  /// The lanes of a warp meet.
  WarpOperation,
  /// A call of the runtime.
  Service,
};

Primitive primitiveOf(const llvm::Function &F);
/// None unless V is a direct call of a primitive.
Primitive calledPrimitive(const llvm::Value *V);
PrimitiveKind kindOf(Primitive P);
inline PrimitiveKind calledKind(const llvm::Value *V) {
  return kindOf(calledPrimitive(V));
}

/// The runtime function that carries out a primitive.
std::string runtimeNameOf(const llvm::Function &PrimitiveFunction);

/// The axis that a call of ThreadIdx, BlockIdx, BlockDim or GridDim asks for.
unsigned axisOf(const llvm::CallInst &Call);

/// Tells the optimiser what a primitive may and may not do.
void describePrimitive(llvm::Function &F);

llvm::CallInst *createPrimitive(llvm::IRBuilderBase &B, Primitive P,
                                llvm::Type *Result,
                                llvm::ArrayRef<llvm::Value *> Arguments = {});

/// Replaces each call of a primitive for which Expand returns a value.
void expandPrimitives(llvm::Function &F,
                      llvm::function_ref<llvm::Value *(
                          llvm::IRBuilderBase &, Primitive, llvm::CallInst &)>
                          Expand);

bool callsPrimitive(const llvm::Function &F, Primitive P);

} // namespace gpucc

#endif
