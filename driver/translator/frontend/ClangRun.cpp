#include "frontend/ClangRun.h"

#include "frontend/CcclView.h"
#include "frontend/DiagnosticLog.h"
#include "frontend/RunTimeSource.h"
#include "host/Identity.h"
#include "support/Diagnostics.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gpucc {
namespace {

class IncludedFiles : public DependencyCollector {
public:
  explicit IncludedFiles(bool SystemHeaders) : SystemHeaders(SystemHeaders) {}
  bool needSystemDependencies() override { return SystemHeaders; }

private:
  bool SystemHeaders;
};

/// It collects nothing: Clang calls a collector once the preprocessor is made.
class PreprocessorSetup : public DependencyCollector {
public:
  explicit PreprocessorSetup(const TranslationOptions &Options)
      : Options(Options) {}

  void attachToPreprocessor(Preprocessor &PP) override {
    if (Options.IsRunTimeSource)
      switchStandardHeaders(PP, Options);
    showHostIdentity(PP, Options);
    if (Options.Language == Dialect::Maca)
      showCcclItsView(PP);
  }

private:
  const TranslationOptions &Options;
};

bool writeDependencies(const Invocation &Settings,
                       ArrayRef<const Outcome *> Passes) {
  const DependencyOutputOptions &Wanted =
      Settings.Clang->getDependencyOutputOpts();
  if (Wanted.OutputFile.empty())
    return true;
  DependencyFileGenerator Generator(Wanted);
  for (const Outcome *Each : Passes)
    for (const std::string &File : Each->Dependencies)
      Generator.maybeAddDependency(File, false, false, false, false);
  DiagnosticOptions Style;
  DiagnosticsEngine Diagnostics(DiagnosticIDs::create(), Style,
                                new TextDiagnosticPrinter(llvm::errs(), Style));
  Generator.finishedMainFile(Diagnostics);
  return !Diagnostics.hasErrorOccurred();
}

} // namespace

Outcome runClang(const Invocation &Settings, Pass Which,
                 FrontendAction &Action) {
  auto Own = std::make_shared<CompilerInvocation>(*Settings.Clang);
  auto Files = std::make_shared<IncludedFiles>(
      Own->getDependencyOutputOpts().IncludeSystemHeaders != 0);
  Own->getDependencyOutputOpts().OutputFile.clear();
  Own->getFrontendOpts().OutputFile = Settings.Options.Output;
  if (Which == Pass::Device)
    for (const auto &[Name, Value] : architectureMacros(Settings.Options))
      Own->getPreprocessorOpts().addMacroDef(Name + "=" +
                                             std::to_string(Value));

  CompilerInstance Compiler(Own);
  DiagnosticLog Log(Compiler, Settings.Options);
  Compiler.createVirtualFileSystem(Settings.Options.IsRunTimeSource
                                       ? runTimeFileSystem(Settings.Options)
                                       : llvm::vfs::getRealFileSystem());
  Compiler.createDiagnostics(&Log, /*ShouldOwnClient=*/false);
  Compiler.setVerboseOutputStream(llvm::nulls());
  Compiler.addDependencyCollector(Files);
  Compiler.addDependencyCollector(
      std::make_shared<PreprocessorSetup>(Settings.Options));
  bool Succeeded = Compiler.ExecuteAction(Action);
  return {Succeeded, Log.takeMessages(), Files->getDependencies().vec(),
          Log.LacksCxx17};
}

std::vector<Token> lexRest(Preprocessor &PP) {
  std::vector<Token> Tokens;
  Token Next;
  do {
    PP.Lex(Next);
    Tokens.push_back(Next);
  } while (Next.isNot(tok::eof));
  return Tokens;
}

std::vector<Token> lexAll(Preprocessor &PP) {
  PP.EnterMainSourceFile();
  return lexRest(PP);
}

bool conclude(const Invocation &Settings, const Outcome &Host,
              const Outcome &Device) {
  for (const std::string &Message : Host.Messages)
    llvm::errs() << Message;
  if (!Host.Succeeded)
    return false;
  for (const std::string &Message : Device.Messages)
    if (!llvm::is_contained(Host.Messages, Message))
      llvm::errs() << Message;
  return Device.Succeeded && writeDependencies(Settings, {&Host, &Device});
}

std::optional<TranslationOptions> raiseStandard(const Invocation &Settings,
                                                const Outcome &Run) {
  const LangOptions &Language = Settings.Clang->getLangOpts();
  if (!Run.LacksCxx17 || Language.CPlusPlus17 || Settings.Options.Strict)
    return std::nullopt;
  if (Settings.Warnings)
    printWarning("'" + Settings.Options.Inputs.front() +
                 "' is compiled as C++17, which Thrust, CUB and libcu++ need");
  TranslationOptions Options = Settings.Options;
  llvm::append_values(Options.HostOptions,
                      Language.GNUMode ? "-std=gnu++17" : "-std=c++17",
                      "-Wno-dynamic-exception-spec");
  return Options;
}

} // namespace gpucc
