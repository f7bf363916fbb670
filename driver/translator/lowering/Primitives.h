// The translator's view of include/gpucc/primitives.def.
#ifndef GPUCC_TRANSLATOR_LOWERING_PRIMITIVES_H
#define GPUCC_TRANSLATOR_LOWERING_PRIMITIVES_H

#include "llvm/IR/IRBuilder.h"

namespace gpucc {

enum class Primitive {
  None,
#define __GPUCC_PRIMITIVE(Id, ...) Id,
#define __GPUCC_INSERTED __GPUCC_PRIMITIVE
#define __GPUCC_TRANSIENT __GPUCC_PRIMITIVE
#include "gpucc/primitives.def"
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
  /// Synchronises the threads of a block.
  Barrier,
  /// Synchronises lanes of a warp.
  WarpOperation,
  /// A call of the runtime.
  Service,
};

/// When all lanes of a gang get the same result.
enum class Uniformity {
  /// If it touches no memory, is not convergent and has uniform operands.
  AsAnyCall,
  /// It follows from how threads are laid out on lanes.
  ByPosition,
  Always,
  /// If that operand is uniform.
  WithMask,
  WithSourceLane,
};

Primitive primitiveOf(const llvm::Function &F);
/// None unless V is a direct call of a primitive.
Primitive calledPrimitive(const llvm::Value *V);
PrimitiveKind kindOf(Primitive P);
Uniformity uniformityOf(Primitive P);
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
