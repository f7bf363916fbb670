// An inline-asm call as its author wrote it: PTX text and numbered operands.
#ifndef GPUCC_TRANSLATOR_PTX_ASMSTATEMENT_H
#define GPUCC_TRANSLATOR_PTX_ASMSTATEMENT_H

#include "llvm/Support/Error.h"

#include <vector>

namespace llvm {
class CallBase;
class Type;
class Value;
} // namespace llvm

namespace gpucc::ptx {

struct AsmOperand {
  llvm::Type *Type = nullptr;
  /// Its value on entry, if it has one.
  llvm::Value *Input = nullptr;
  /// An output goes to this address, or else into the call's result.
  llvm::Value *Address = nullptr;
  bool IsOutput = false;
  /// For an immediate or a constant string, the text that replaces it.
  std::optional<std::string> Literal;
};

struct AsmStatement {
  /// With literal operands filled in; the others remain as %0, %1 and so on.
  std::string Text;
  std::vector<AsmOperand> Operands;
  bool Volatile = false;
};

llvm::Expected<AsmStatement> decodeAsm(const llvm::CallBase &Call);

} // namespace gpucc::ptx

#endif
