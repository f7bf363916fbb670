// What the passes of --check that run before inlining leave for those after it.
// A marker is a call and not yet a branch, which could part a multiplication
// from its addition and so change what is fused.
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_MARKERS_H
#define GPUCC_TRANSLATOR_INSTRUMENT_MARKERS_H

#include "support/Calls.h"

namespace gpucc {

/// Starts the names of the data that the passes add, which no check concerns.
inline constexpr llvm::StringLiteral InstrumentationPrefix =
    "gpucc.instrument.";

enum class Marker {
  None,
  /// `i8 (ptr Name)` gives the byte that fills a variable until it is set.
  Unset,
  /// `T (T Result, i1 DivisorIsZero)` gives Result.
  Quotient,
  /// `T (T Value, Sources...)` gives Value, as if computed from those alone.
  Derived,
  /// `void (ptr Name, i32 Writes, i64 Offset, i64 Bytes, i64 PartBytes)` comes
  /// before an access to a row or member.
  Part,
  /// `void (ptr Address, i64 Bytes)` comes before __ldg.
  ReadOnly,
  /// `void (ptr Variable, i32 abi::Lifetime)` also keeps a variable in memory.
  Scope
};

llvm::CallInst *createMarker(llvm::IRBuilderBase &B, Marker Kind,
                             llvm::Type *Result,
                             llvm::ArrayRef<llvm::Value *> Arguments);
Marker markerOf(const llvm::Value *V);
/// Once all calls are gone.
void removeMarkerDeclarations(llvm::Module &M);

/// A variable's name as a marker's first argument, and back.
llvm::Constant *nameArgument(llvm::IRBuilderBase &B, llvm::StringRef Name);
llvm::StringRef nameIn(const llvm::CallInst &Marked);

// Metadata on instructions.

/// A store or an operator that the user wrote, unlike those into which LLVM
/// splits the copy of a structure.
inline constexpr llvm::StringLiteral WrittenMark = "gpucc.written";
/// An `and` that makes room for a bit-field.
inline constexpr llvm::StringLiteral BitFieldMark = "gpucc.bit.field";
/// A local variable whose accesses the runtime must see.
inline constexpr llvm::StringLiteral WatchedMark = "gpucc.watched";

inline void mark(llvm::Instruction &I, llvm::StringRef Mark) {
  I.setMetadata(Mark, llvm::MDNode::get(I.getContext(), {}));
}

/// On a call of check_load or check_store that is made only inside the bounds
/// of a shared variable.
inline constexpr llvm::StringLiteral InSharedVariableAttribute =
    "gpucc-in-shared-variable";

} // namespace gpucc

#endif
