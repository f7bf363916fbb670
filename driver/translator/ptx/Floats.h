// What arithmetic, comparisons and conversions share about floating-point
// operands. The narrow types are computed on as floats.
#ifndef GPUCC_TRANSLATOR_PTX_FLOATS_H
#define GPUCC_TRANSLATOR_PTX_FLOATS_H

#include "Operation.h"

namespace gpucc::ptx {

/// How the device library's names spell the instruction's rounding: "_rd".
llvm::StringRef roundingSuffix(const Operation &Op);

/// The numbers in an operand of the type, as floats or a double, after .ftz.
Results decodeFloats(Operation &Op, llvm::Value *Operand,
                     const ValueType &Type);

/// Rounds floats or doubles into an operand of the type, and applies .sat,
/// .relu, .satfinite and .ftz.
llvm::Value *encodeFloats(Operation &Op, llvm::ArrayRef<llvm::Value *> Numbers,
                          const ValueType &Type);

llvm::Value *isNaN(Operation &Op, llvm::Value *Number);
llvm::Value *magnitude(Operation &Op, llvm::Value *Number);

} // namespace gpucc::ptx

#endif
