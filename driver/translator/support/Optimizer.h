// Runs passes, ours and LLVM's, named as for `opt -passes=`.
#ifndef GPUCC_TRANSLATOR_SUPPORT_OPTIMIZER_H
#define GPUCC_TRANSLATOR_SUPPORT_OPTIMIZER_H

#include "DeviceOptions.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <functional>
#include <memory>

namespace llvm {
class Function;
class LLVMContext;
class Module;
class TargetMachine;
class TargetTransformInfo;
} // namespace llvm

namespace gpucc {

/// Serves one LLVMContext, and so one thread at a time. LLVM's options that
/// time, print and bisect passes apply to all that it runs.
class Optimizer {
public:
  Optimizer(llvm::LLVMContext &Context, const DeviceOptions &Options);
  ~Optimizer();

  /// Adds a pass that pipelines can name. It may run pipelines itself.
  void define(llvm::StringLiteral Name, std::function<void(llvm::Module &)>);
  void define(llvm::StringLiteral Name, std::function<void(llvm::Function &)>);

  void run(llvm::Module &M, llvm::StringRef Pipeline);
  void run(llvm::Function &F, llvm::StringRef Pipeline);
  /// Runs Body as a pass on F, for a step that takes more than the function.
  void run(llvm::Function &F, llvm::StringLiteral Name,
           llvm::function_ref<void()> Body);

  const DeviceOptions &options() const { return Options; }
  llvm::TargetMachine &machine() const;
  /// What the processor named in the function's attributes can do.
  llvm::TargetTransformInfo targetInfo(const llvm::Function &F) const;

private:
  class Managers;

  const DeviceOptions &Options;
  std::unique_ptr<Managers> State;
};

} // namespace gpucc

#endif
