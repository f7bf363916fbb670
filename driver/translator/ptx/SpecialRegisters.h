// The registers that PTX predefines.
#ifndef GPUCC_TRANSLATOR_PTX_SPECIALREGISTERS_H
#define GPUCC_TRANSLATOR_PTX_SPECIALREGISTERS_H

#include "Operation.h"

namespace gpucc::ptx {

/// The value of %laneid, %tid.x and the like; null for any other symbol.
llvm::Value *readSpecialRegister(Operation &Op, const Operand &Symbol);

std::vector<llvm::StringRef> specialRegisterNames();

} // namespace gpucc::ptx

#endif
