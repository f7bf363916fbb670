// Clang's optimiser and code generator, as the host options configure them.
#ifndef GPUCC_TRANSLATOR_FRONTEND_BACKEND_H
#define GPUCC_TRANSLATOR_FRONTEND_BACKEND_H

#include "frontend/Invocation.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

/// Optimises at the user's -O level, and applies the sanitizers.
void optimizeHostCode(llvm::Module &Host, const Invocation &Settings);

/// The code generator optimises every function but the host's at -O0.
std::optional<std::string> makeObject(llvm::Module &M,
                                      const Invocation &Settings);
/// Writes that to the output file.
bool writeObject(llvm::Module &M, const Invocation &Settings);

} // namespace gpucc

#endif
