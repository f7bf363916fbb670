// Moves values between an instruction's operands and its meaning.
#ifndef GPUCC_TRANSLATOR_PTX_OPERANDS_H
#define GPUCC_TRANSLATOR_PTX_OPERANDS_H

#include "Registers.h"

namespace gpucc::ptx {

/// Fails the operation, and gives zero, if the operand has no such value.
llvm::Value *readScalar(Operation &Op, Registers &Scope, const Operand &Scalar,
                        llvm::Type *Type);

void writeScalar(Operation &Op, Registers &Scope, const Operand &Destination,
                 llvm::Value *Result, bool Signed);

/// Checks all operands against the form, and fills in Op.In and Op.Lengths.
void readSources(Operation &Op, Registers &Scope, const Form &Row);

void writeDestinations(Operation &Op, Registers &Scope, const Form &Row,
                       llvm::ArrayRef<llvm::Value *> Values);

} // namespace gpucc::ptx

#endif
