#include "frontend/Backend.h"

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

} // namespace

void optimizeHostCode(Module &Host, const Invocation &Settings) {
  const clang::CodeGenOptions &Options = Settings.Clang->getCodeGenOpts();
  for (Function &F : Host)
    if (Options.OptimizationLevel == 0 && !F.isDeclaration() &&
        !F.hasFnAttribute(Attribute::AlwaysInline))
      leaveUnoptimized(F);
  runBackend(Host, Settings, Options, clang::Backend_EmitNothing, nullptr);
}

bool writeObject(Module &M, const Invocation &Settings) {
  clang::CodeGenOptions Options = Settings.Clang->getCodeGenOpts();
  Options.DisableLLVMPasses = true;
  if (!Settings.Options.Device.Debug && Options.OptimizationLevel < 2)
    Options.OptimizationLevel = 2;
  SmallString<0> Object;
  if (!runBackend(M, Settings, std::move(Options), clang::Backend_EmitObj,
                  std::make_unique<raw_svector_ostream>(Object)))
    return false;
  return writeOutput(Settings.Options.Output,
                     [&](raw_ostream &File) { File << Object; });
}

} // namespace gpucc
