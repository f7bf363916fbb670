// LLVM's code generator, as kernels need it.
#ifndef GPUCC_TRANSLATOR_SUPPORT_CODEGENERATOR_H
#define GPUCC_TRANSLATOR_SUPPORT_CODEGENERATOR_H

#include "llvm/ADT/StringRef.h"

#include <memory>
#include <string>

namespace llvm {
class Function;
class Module;
class TargetMachine;
} // namespace llvm

namespace gpucc {

/// On each function that the device pipeline has finished.
inline constexpr llvm::StringLiteral FiberCodeAttribute = "gpucc-fiber-code";

/// Not LLVM's default, which names whoever built LLVM: objects pass between
/// builds of gpucc.
inline constexpr const char *HostTriple = "x86_64-pc-linux-gnu";

/// On a function whose instructions are scheduled top down. A wide operation
/// becomes several independent ones, which then stay side by side; bottom up,
/// one register's chain would end before the next starts, exposing every
/// latency.
inline constexpr llvm::StringLiteral TopDownAttribute = "gpucc-top-down";

/// Registers the target and our scheduler with LLVM. A program calls this once,
/// before it uses the translator.
void initializeCodeGenerator();

/// Functions name their own processor, so one machine serves them all.
std::unique_ptr<llvm::TargetMachine> createTargetMachine();

/// Makes the optimiser skip the function, and the code generator hurry.
void leaveUnoptimized(llvm::Function &F);

/// A relocatable ELF object. Errors go to the module's context.
std::string emitObject(llvm::Module &M, llvm::TargetMachine &Machine);

} // namespace gpucc

#endif
