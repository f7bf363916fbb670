// The services of gpucc/primitives.h: calls of the runtime that go by their
// name and have no row in primitives.def.
#ifndef GPUCC_TRANSLATOR_LOWERING_SERVICES_H
#define GPUCC_TRANSLATOR_LOWERING_SERVICES_H

#include "support/Calls.h"

namespace gpucc {

inline constexpr llvm::StringLiteral ServicePrefix = "__gpucc_service_";

/// Becomes a call of the runtime's __gpucc_rt_NAME, with the thread first.
inline llvm::CallInst *
callService(llvm::IRBuilderBase &B, const llvm::Twine &Name, llvm::Type *Result,
            llvm::ArrayRef<llvm::Value *> Arguments = {}) {
  return callByName(B, ServicePrefix + Name, Result, Arguments);
}

/// NAME for such a call, and "" for any other value.
inline llvm::StringRef calledService(const llvm::Value &V) {
  const auto *Call = llvm::dyn_cast<llvm::CallInst>(&V);
  const auto *Callee =
      Call ? llvm::dyn_cast<llvm::Function>(Call->getCalledOperand()) : nullptr;
  llvm::StringRef Name = Callee ? Callee->getName() : "";
  return Name.consume_front(ServicePrefix) ? Name : "";
}

} // namespace gpucc

#endif
