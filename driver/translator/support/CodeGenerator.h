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
class Triple;
} // namespace llvm

namespace gpucc {

/// On each function that the device pipeline has finished.
inline constexpr llvm::StringLiteral FiberCodeAttribute = "gpucc-fiber-code";

/// On a function whose instructions are scheduled top down. A wide operation
/// becomes several independent ones, which then stay side by side; bottom up,
/// one register's chain would end before the next starts, exposing every
/// latency.
inline constexpr llvm::StringLiteral TopDownAttribute = "gpucc-top-down";

/// On a function that emitObject spares the passes over loops. They take cubic
/// time where each loop starts from the result of the last.
inline constexpr llvm::StringLiteral ManyLoopsAttribute = "gpucc-many-loops";

/// The machine that programs will run on: the one that this program's toolkit
/// folder has libraries for, which need not be the one that compiles.
const llvm::Triple &hostTriple();

/// Registers that target and our scheduler with LLVM. A program calls this
/// once, before it uses the translator.
void initializeCodeGenerator();
/// The same for a program that takes its target from its input.
void initializeCodeGenerator(const llvm::Triple &Host);

/// Functions name their own processor, so one machine serves them all.
std::unique_ptr<llvm::TargetMachine> createTargetMachine();

/// Makes the optimiser skip the function, and the code generator hurry.
void leaveUnoptimized(llvm::Function &F);

/// A relocatable ELF object. Errors go to the module's context.
std::string emitObject(llvm::Module &M, llvm::TargetMachine &Machine);

} // namespace gpucc

#endif
