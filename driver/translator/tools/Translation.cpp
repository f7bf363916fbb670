#include "tools/Translation.h"

#include "fortran/Split.h"
#include "frontend/Backend.h"
#include "frontend/Parse.h"
#include "frontend/Preprocess.h"
#include "host/Contraction.h"
#include "host/Overflow.h"
#include "host/SymbolNames.h"
#include "instrument/Instrument.h"
#include "pipeline/DevicePipeline.h"
#include "split/DeviceLink.h"
#include "split/ModuleRecord.h"
#include "split/Split.h"
#include "split/Symbols.h"
#include "support/Diagnostics.h"
#include "support/Output.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace gpucc {
namespace {

void keep(const Module &M, StringRef Suffix,
          const TranslationOptions &Options) {
  if (!Options.KeepPrefix.empty())
    keepIntermediate(Options.KeepPrefix + Suffix.str(), M.getContext(),
                     [&](raw_ostream &File) { File << M; });
}

/// Under -rdc a file's private device symbols are visible to the device link,
/// so they need names that no other file has.
std::string fileTag(const Module &Host, const TranslationOptions &Options) {
  if (!Options.Relocatable)
    return "";
  SmallString<128> Source;
  if (sys::fs::real_path(Options.Inputs.front(), Source))
    Source = Options.Inputs.front();
  MD5 Digest;
  Digest.update(Source);
  for (const std::string &Option : Options.HostOptions)
    if (StringRef(Option).starts_with("-D"))
      Digest.update(Option);
  for (const GlobalValue &Symbol : Host.global_values())
    if (Symbol.hasExternalLinkage() && !Symbol.isDeclaration())
      Digest.update(Symbol.getName());
  return "." + std::to_string(Digest.final().low());
}

/// Returns the device module, in the host module's context; null on errors.
std::unique_ptr<Module> split(ParsedSource &Parsed,
                              const TranslationOptions &Options) {
  TimeTraceScope Traced("split");
  const Unit &DeviceParse = Parsed.Device ? *Parsed.Device : Parsed.Host;
  auto HasFailed = [&] {
    return errorsWereReported(*Parsed.Host.Context) ||
           errorsWereReported(*DeviceParse.Context);
  };
  std::unique_ptr<Module> Device = copyDeviceCode(DeviceParse, Options);
  HostSymbols Used = reduceToHostCode(Parsed.Host, Options);
  if (Parsed.Device)
    matchKernels(Parsed.Host, Used, *Parsed.Device);
  if (HasFailed())
    return nullptr;
  DeviceSymbols Defined = finishDeviceCode(
      *Device, DeviceParse, Used, fileTag(*Parsed.Host.IR, Options), Options);
  registerDeviceCode(Parsed.Host, Used, Defined, Options);
  if (HasFailed())
    return nullptr;
  if (Options.Relocatable)
    describeSymbols(*Device, DeviceParse, Defined);
  if (!Parsed.Device)
    return Device;
  return deserialize({serialize(*Device), Options.Inputs.front()},
                     *Parsed.Host.Context);
}

void instrument(Module &Host, Module &Device,
                const TranslationOptions &Options) {
  if (Options.Coverage) {
    SmallString<128> Stem(Options.Output);
    sys::path::replace_extension(Stem, "");
    if (std::error_code Failure =
            countCoverage(Host, Device, Stem, Options.Device))
      reportError(Host.getContext(),
                  "cannot write '" + Stem + ".gcno': " + Failure.message());
  }
  if (Options.Device.Check)
    checkHostCode(Host, Options.Device);
}

void mergeIntoHost(Module &Host, std::unique_ptr<Module> Device,
                   const TranslationOptions &Options) {
  if (Linker::linkModules(Host, std::move(Device)))
    reportError(Host.getContext(), "cannot merge host and device code");
  if (Options.Relocatable)
    return;
  // What joined the two modules. No name in C++ has a dot.
  for (GlobalValue &Symbol : Host.global_values())
    if (!Symbol.isDeclaration() && Symbol.hasHiddenVisibility() &&
        Symbol.getName().contains('.'))
      Symbol.setLinkage(GlobalValue::InternalLinkage);
}

bool compileSides(Unit &Source, std::unique_ptr<Module> Device,
                  const Invocation &Settings) {
  const TranslationOptions &Options = Settings.Options;
  Module &Host = *Source.IR;
  // An image cannot reach the counters, which lie in the host module.
  if (Options.Relocatable && Options.Coverage)
    embedForImages(Host, *Device, Options.Device);
  instrument(Host, *Device, Options);
  if (!Settings.HostDebugInfo)
    StripDebugInfo(Host);
  keep(Host, ".host.ll", Options);
  if (Options.Relocatable)
    embedDeviceModule(Host, *Device, Options.Device,
                      /*AlsoForImages=*/!Options.Coverage);
  bool CompilesNow = !Options.Relocatable || isSelfContained(*Device);
  if (CompilesNow && !internalizeAndCompile(*Device, Options))
    return false;
  if (Settings.Fusing == Contraction::WithinExpressions)
    contractHostCode(Host);
  if (Options.Host.Family == HostCompiler::Gcc)
    wrapHostProducts(Host);
  optimizeHostCode(Host, Settings);
  if (Settings.Fusing == Contraction::AfterOptimization)
    contractHostCode(Host);
  if (CompilesNow)
    mergeIntoHost(Host, std::move(Device), Options);
  renameForHostCompiler(Host, Source.HostNames);
  return !errorsWereReported(Host.getContext()) && writeObject(Host, Settings);
}

} // namespace

bool internalizeAndCompile(Module &Device, const TranslationOptions &Options) {
  internalizeDeviceModule(Device);
  keep(Device, ".device.ll", Options);
  if (!Device.empty())
    compileDeviceModule(Device, Options.Device, Options.KeepPrefix);
  if (errorsWereReported(Device.getContext()))
    return false;
  keep(Device, ".kernels.ll", Options);
  if (verifyModule(Device, &errs()))
    report_fatal_error("the compiled device code is malformed");
  return true;
}

bool compileSource(const TranslationOptions &Options) {
  std::optional<Invocation> Settings = configureClang(Options);
  std::optional<ParsedSource> Parsed =
      Settings ? parseSource(*Settings) : std::nullopt;
  if (!Parsed)
    return false;
  printDiagnosticsOf(*Parsed->Host.Context, Settings->Warnings);
  if (Parsed->Device)
    printDiagnosticsOf(*Parsed->Device->Context, Settings->Warnings);
  std::unique_ptr<Module> Device = split(*Parsed, Options);
  return Device && compileSides(Parsed->Host, std::move(Device), *Settings);
}

bool compileFortran(const TranslationOptions &Options) {
  std::optional<Invocation> Settings = configureClang(Options);
  Unit Source;
  Source.Context = std::make_unique<LLVMContext>();
  printDiagnosticsOf(*Source.Context);
  SMDiagnostic Failure;
  Source.IR = parseIRFile(Options.Inputs.front(), Failure, *Source.Context);
  if (!Source.IR)
    printError("cannot read '" + Options.Inputs.front() +
               "': " + Failure.getMessage());
  std::unique_ptr<Module> Device =
      Settings && Source.IR ? fortran::split(Source, Options) : nullptr;
  return Device && compileSides(Source, std::move(Device), *Settings);
}

bool preprocess(const TranslationOptions &Given) {
  TranslationOptions Options = Given;
  // A temporary file would be renamed over a link.
  append_values(Options.HostOptions, "-E", "-fno-temp-file");
  std::optional<Invocation> Settings = configureClang(Options);
  return Settings && preprocessSource(*Settings);
}

bool linkDeviceCode(const TranslationOptions &Given) {
  TranslationOptions Options = Given;
  LLVMContext Context;
  printDiagnosticsOf(Context);
  std::unique_ptr<Module> Device =
      mergeEmbeddedModules(Options.Inputs, Context, Options.Device);
  std::optional<Invocation> Settings = configureClang(Options);
  if (errorsWereReported(Context) || !Settings)
    return false;
  if (!internalizeAndCompile(*Device, Options))
    return false;
  markAsLinked(*Device);
  return writeObject(*Device, *Settings);
}

bool bridgeEarlierObjects(const TranslationOptions &Options) {
  LLVMContext Context;
  printDiagnosticsOf(Context);
  std::unique_ptr<Module> Bridge = createHostModule("bridge", Context);
  bridgeFormerNames(Options.Inputs, *Bridge);
  std::optional<Invocation> Settings = configureClang(Options);
  return Settings && writeObject(*Bridge, *Settings);
}

} // namespace gpucc
