// gpucc-opt: runs named passes on IR and prints the result, for tests.
#include "nvvm/Importer.h"
#include "pipeline/DevicePipeline.h"
#include "pipeline/Passes.h"
#include "ptx/ModuleReader.h"
#include "support/CodeGenerator.h"
#include "support/Diagnostics.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace gpucc;

namespace {

// LLVM's parser, unlike CLI11, also reaches the options of LLVM's own passes.
cl::opt<std::string> Input(cl::Positional, cl::desc("<IR file>"),
                           cl::init("-"));
cl::opt<std::string> Pipeline("passes",
                              cl::desc("Passes of Passes.def or of LLVM"));
cl::opt<std::string> Reads("read", cl::init("ir"),
                           cl::desc("What the input is: ir, ptx or nvvm"));
#define OPTION(Type, Member, Default, Flag, Help)                              \
  cl::opt<Type> Member##Given(Flag, cl::init(Default), cl::desc(Help));
#define SWITCH(Member, Flag, Bit, Help) OPTION(bool, Member, false, Flag, Help)
#include "DeviceOptions.def"

DeviceOptions givenOptions() {
  DeviceOptions Options;
#define OPTION(Type, Member, Default, Flag, Help)                              \
  Options.Member = Member##Given;
#define SWITCH(Member, Flag, Bit, Help) Options.Member = Member##Given;
#include "DeviceOptions.def"
  return Options;
}

std::unique_ptr<Module> readIr(LLVMContext &Context) {
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Input, Problem, Context);
  if (M)
    initializeCodeGenerator(
        M->getTargetTriple().empty() ? hostTriple() : M->getTargetTriple());
  else
    Problem.print("gpucc-opt", errs());
  return M;
}

std::unique_ptr<Module> readForeign(LLVMContext &Context,
                                    DeviceOptions &Options) {
  auto Text = MemoryBuffer::getFileOrSTDIN(Input);
  if (!Text) {
    printError("cannot read '" + Input + "': " + Text.getError().message());
    return nullptr;
  }
  initializeCodeGenerator();
  return Reads == "ptx" ? ptx::readModule(**Text, Context, Options)
                        : nvvm::importModule(**Text, Context, Options);
}

} // namespace

int main(int Count, char **Arguments) {
  cl::ParseCommandLineOptions(Count, Arguments, "Runs gpucc's passes on IR\n");
  LLVMContext Context;
  printDiagnosticsOf(Context);
  DeviceOptions Options = givenOptions();
  std::unique_ptr<Module> M =
      Reads == "ir" ? readIr(Context) : readForeign(Context, Options);
  if (!M)
    return 1;
  Optimizer Passes(Context, Options);
  definePasses(Passes);
  Passes.define("compile-device-module",
                [&](Module &Device) { compileDeviceModule(Device, Options); });
  if (!Pipeline.empty())
    Passes.run(*M, Pipeline);
  if (errorsWereReported(Context))
    return 1;
  outs() << *M;
  return verifyModule(*M, &errs());
}
