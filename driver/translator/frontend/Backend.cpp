#include "frontend/Backend.h"

#include "kernel/EmbedObject.h"
#include "kernel/MoveFunctions.h"
#include "support/CodeGenerator.h"
#include "support/Diagnostics.h"
#include "support/Output.h"

#include "clang/CodeGen/BackendUtil.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

bool runBackend(Module &M, const Invocation &Settings,
                clang::CodeGenOptions Options, clang::BackendAction Action,
                std::unique_ptr<raw_pwrite_stream> Output) {
  clang::CompilerInstance Compiler(
      std::make_shared<clang::CompilerInvocation>(*Settings.Clang));
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics();
  std::string Layout = M.getDataLayoutStr();
  clang::emitBackendOutput(Compiler, Options, Layout, &M, Action,
                           Compiler.getVirtualFileSystemPtr(),
                           std::move(Output));
  return !Compiler.getDiagnostics().hasErrorOccurred() &&
         !errorsWereReported(M.getContext());
}

/// Less than this does not repay a second run of the code generator.
constexpr uint64_t FewUnoptimizedInstructions = 3000;

std::optional<std::string> generateObject(Module &M, const Invocation &Settings,
                                          clang::CodeGenOptions Options,
                                          unsigned Level) {
  Options.DisableLLVMPasses = true;
  Options.OptimizationLevel = Level;
  SmallString<0> Object;
  if (!runBackend(M, Settings, std::move(Options), clang::Backend_EmitObj,
                  std::make_unique<raw_svector_ostream>(Object)))
    return std::nullopt;
  return Object.str().str();
}

bool generateApart(Module &M, ArrayRef<Function *> Functions,
                   const Invocation &Settings, unsigned Level) {
  if (Functions.empty())
    return true;
  clang::CodeGenOptions Options = Settings.Clang->getCodeGenOpts();
  Options.FunctionSections = false;
  Options.SplitDwarfOutput.clear();
  std::optional<std::string> Object =
      generateObject(*moveFunctions(M, Functions), Settings, Options, Level);
  if (Object)
    embedFunctions(M, *Object);
  return Object.has_value();
}

/// LLVM has one register allocator for a whole module, and the optimising one
/// takes most of the time that unoptimised functions cost. So the fiber code
/// whose level differs from the rest is generated apart. Returns the level for
/// the rest.
std::optional<unsigned> separateLevels(Module &M, const Invocation &Settings) {
  const unsigned Given = Settings.Clang->getCodeGenOpts().OptimizationLevel;
  if (Settings.Options.Device.Debug)
    return Given;
  SmallVector<Function *> Optimized, Unoptimized;
  bool OptimizedCodeStays = false;
  for (Function &F : M) {
    if (F.hasFnAttribute(FiberCodeAttribute) && canBeMoved(F))
      (F.hasOptNone() ? Unoptimized : Optimized).push_back(&F);
    else if (!F.isDeclaration() && !F.hasOptNone())
      OptimizedCodeStays |= Given != 0 || F.hasFnAttribute(FiberCodeAttribute);
  }
  auto Repays = [](auto &&Functions) {
    uint64_t Instructions = 0;
    for (const Function *F : Functions)
      Instructions += F->hasOptNone() ? F->getInstructionCount() : 0;
    return Instructions > FewUnoptimizedInstructions;
  };
  const unsigned High = std::max(Given, 2U);
  if (!OptimizedCodeStays && Repays(make_pointer_range(M)))
    return generateApart(M, Optimized, Settings, High) ? std::optional(0U)
                                                       : std::nullopt;
  if (Repays(Unoptimized) && !generateApart(M, Unoptimized, Settings, 0))
    return std::nullopt;
  return High;
}

} // namespace

void optimizeHostCode(Module &Host, const Invocation &Settings) {
  const clang::CodeGenOptions &Options = Settings.Clang->getCodeGenOpts();
  for (Function &F : Host)
    if (Options.OptimizationLevel == 0 && !F.isDeclaration() &&
        !F.hasFnAttribute(Attribute::AlwaysInline))
      leaveUnoptimized(F);
  runBackend(Host, Settings, Options, clang::Backend_EmitNothing, nullptr);
}

std::optional<std::string> makeObject(Module &M, const Invocation &Settings) {
  std::optional<unsigned> Level = separateLevels(M, Settings);
  return Level ? generateObject(M, Settings, Settings.Clang->getCodeGenOpts(),
                                *Level)
               : std::nullopt;
}

bool writeObject(Module &M, const Invocation &Settings) {
  std::optional<std::string> Object = makeObject(M, Settings);
  return Object && writeOutput(Settings.Options.Output,
                               [&](raw_ostream &File) { File << *Object; });
}

} // namespace gpucc
