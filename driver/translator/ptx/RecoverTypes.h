// PTX's registers hold bits, so a module's code starts out on integers. The
// rest of the translator reasons about pointers and floats: which memory an
// access touches, which arrays are private, which NaNs can be seen. These steps
// find them again in code whose registers are promoted. They keep every value,
// so a wrong guess costs only speed.
#ifndef GPUCC_TRANSLATOR_PTX_RECOVERTYPES_H
#define GPUCC_TRANSLATOR_PTX_RECOVERTYPES_H

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace gpucc::ptx {

///   %base = load i64, ptr %arguments
///   %sum = add i64 %base, %offset
///   %p = inttoptr i64 %sum to ptr
/// becomes
///   %base = load ptr, ptr %arguments
///   %p = getelementptr i8, ptr %base, i64 %offset
void recoverPointers(llvm::Function &F);

/// Makes floats of the phis and selects that mostly carry floats.
void recoverFloats(llvm::Function &F);

/// LLVM may compute one index on both sides of a branch. Its phi would hide the
/// stride wherever lanes take both, so the index is computed after they meet.
void mergeEqualPaths(llvm::Function &F);

/// The first instruction before which the value can be used.
llvm::Instruction *placeAfter(llvm::Value *V, llvm::Function &F);

} // namespace gpucc::ptx

#endif
