#include "frontend/Parse.h"

#include "frontend/CodeGeneration.h"
#include "frontend/DiagnosticLog.h"
#include "frontend/FatalWarnings.h"
#include "frontend/RewriteDialect.h"
#include "tools/Crash.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "llvm/Support/MD5.h"

using namespace clang;

namespace gpucc {
namespace {

/// One repair can uncover another, but real sources need few rounds.
constexpr unsigned MaxAttempts = 64;

enum class Pass { Host, Device };

class IncludedFiles : public DependencyCollector {
public:
  explicit IncludedFiles(bool SystemHeaders) : SystemHeaders(SystemHeaders) {}
  bool needSystemDependencies() override { return SystemHeaders; }

private:
  bool SystemHeaders;
};

/// What a run of Clang leaves behind, apart from its product.
struct Outcome {
  bool Succeeded = false;
  std::vector<std::string> Messages;
  std::vector<std::string> Dependencies;
  std::vector<Repair> Repairs;
};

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
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics(&Log, /*ShouldOwnClient=*/false);
  Compiler.setVerboseOutputStream(llvm::nulls());
  Compiler.addDependencyCollector(Files);
  bool Succeeded = Compiler.ExecuteAction(Action);
  return {Succeeded, std::move(Log.Messages), Files->getDependencies().vec(),
          std::move(Log.Repairs)};
}

std::vector<Token> lexAll(Preprocessor &PP) {
  std::vector<Token> Tokens;
  PP.EnterMainSourceFile();
  do
    PP.Lex(Tokens.emplace_back());
  while (Tokens.back().isNot(tok::eof));
  return Tokens;
}

/// Clang refuses UTF-16 by its byte order mark. Without one it would skip the
/// zero bytes, and report each letter.
bool refuseWideText(Preprocessor &PP) {
  SourceManager &Sources = PP.getSourceManager();
  if (!Sources.getBufferData(Sources.getMainFileID())
           .take_front(2)
           .contains('\0'))
    return false;
  PP.Diag(Sources.getLocForStartOfFile(Sources.getMainFileID()),
          PP.getDiagnostics().getCustomDiagID(
              DiagnosticsEngine::Fatal,
              "the file is UTF-16 or binary; save it as UTF-8"));
  return true;
}

/// The preprocessor enters every name it reads into its table, also one that
/// is only tested.
bool testsArchitecture(Preprocessor &PP, const TranslationOptions &Options) {
  const IdentifierTable &Names = PP.getIdentifierTable();
  return llvm::any_of(architectureMacros(Options), [&](const Macro &Each) {
    return Names.find(Each.Name) != Names.end();
  });
}

/// Skips the bodies of faulty templates, and notices if one is needed.
class TemplateSkipper : public DeferredCodeGeneration {
public:
  explicit TemplateSkipper(ArrayRef<Repair> Repairs) : Repairs(Repairs) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    return llvm::is_contained(Repairs,
                              Repair{Repair::FaultyTemplate, D->getLocation()});
  }
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *F) override {
    Instances.push_back(F);
  }
  /// Explicit instances arrive only here.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (auto *F = dyn_cast<FunctionDecl>(D);
          F && F->isTemplateInstantiation())
        Instances.push_back(F);
    return DeferredCodeGeneration::HandleTopLevelDecl(Group);
  }
  bool skippedNeededBody() const {
    return llvm::any_of(Instances, [](const FunctionDecl *F) {
      const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
      return Pattern && Pattern->hasSkippedBody();
    });
  }

private:
  ArrayRef<Repair> Repairs;
  std::vector<FunctionDecl *> Instances;
};

class ParseAction : public ASTFrontendAction {
public:
  /// NeedsDevicePass is called as soon as that is known, before parsing.
  ParseAction(const TranslationOptions &Options, Pass Which,
              ArrayRef<Repair> Repairs,
              llvm::function_ref<void()> NeedsDevicePass)
      : Options(Options), Which(Which), Repairs(Repairs),
        NeedsDevicePass(NeedsDevicePass) {}

  Unit Result;
  bool SkippedNeededBody = false;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<TemplateSkipper>(Repairs);
  }

  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    Preprocessor &PP = Compiler.getPreprocessor();
    Compiler.createSema(TU_Complete, nullptr);
    if (refuseWideText(PP))
      return;
    // The parser installs the pragma handlers, so it must exist before lexing.
    Parser Reader(PP, Compiler.getSema(), !Repairs.empty());
    // Comments and pragmas can make Sema warn, which needs a current context.
    Compiler.getSema().CurContext =
        Compiler.getASTContext().getTranslationUnitDecl();
    chooseFatalWarnings(PP, Options, Fatal);
    TokenEditor Editor(PP, lexAll(PP));
    Compiler.getSema().CurContext = nullptr;
    if (Compiler.getDiagnostics().hasErrorOccurred())
      return;
    bool HostOnly = Which == Pass::Host && testsArchitecture(PP, Options);
    if (HostOnly)
      NeedsDevicePass();

    rewriteDialect(Editor);
    applyRepairs(Editor, Repairs);
    std::vector<Token> Tokens = std::move(Editor).finish();
    PP.EnterTokenStream(Tokens, /*DisableMacroExpansion=*/true,
                        /*IsReinject=*/false);

    auto &Consumer = static_cast<TemplateSkipper &>(Compiler.getASTConsumer());
    parseDeclarations(Reader, Consumer);
    SkippedNeededBody = Consumer.skippedNeededBody();
    if (!Compiler.getDiagnostics().hasErrorOccurred() && !SkippedNeededBody)
      Result = Consumer.generate(Compiler, Tokens, Options, !HostOnly);
    Result.Fatal = Fatal;
  }

  static void parseDeclarations(Parser &Reader, ASTConsumer &Consumer) {
    Sema &S = Reader.getActions();
    Reader.Initialize();
    EnterExpressionEvaluationContext Evaluated(
        S, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    Parser::DeclGroupPtrTy Group;
    Sema::ModuleImportState Imports{};
    for (bool AtEnd = Reader.ParseFirstTopLevelDecl(Group, Imports); !AtEnd;
         AtEnd = Reader.ParseTopLevelDecl(Group, Imports))
      if (Group)
        Consumer.HandleTopLevelDecl(Group.get());
    for (Decl *Weak : S.WeakTopLevelDecls())
      Consumer.HandleTopLevelDecl(DeclGroupRef(Weak));
  }

  const TranslationOptions &Options;
  Pass Which;
  ArrayRef<Repair> Repairs;
  llvm::function_ref<void()> NeedsDevicePass;
  FatalWarnings Fatal;
};

Outcome parseWithRepairs(const Invocation &Settings, Pass Which, Unit &Result,
                         llvm::function_ref<void()> NeedsDevicePass = {}) {
  std::vector<Repair> Repairs;
  std::optional<Outcome> BeforeSkipping;
  for (unsigned Attempt = 1;; ++Attempt) {
    ParseAction Action(Settings.Options, Which, Repairs, NeedsDevicePass);
    Outcome Latest = runClang(Settings, Which, Action);
    Result = std::move(Action.Result);
    if (Action.SkippedNeededBody)
      return *BeforeSkipping;
    size_t Known = Repairs.size();
    for (const Repair &Proposed : Latest.Repairs) {
      if (Proposed.Kind == Repair::FaultyTemplate && !BeforeSkipping)
        BeforeSkipping = Latest;
      if (!llvm::is_contained(Repairs, Proposed))
        Repairs.push_back(Proposed);
    }
    if (Latest.Succeeded || Repairs.size() == Known || Attempt == MaxAttempts)
      return Latest;
  }
}

/// Digests the tokens of a pass whose text is not printed.
class DigestAction : public PreprocessorFrontendAction {
public:
  llvm::MD5 Digest;

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    PP.IgnorePragmas();
    for (const Token &Each : lexAll(PP))
      if (!Each.isAnnotation())
        Digest.update(PP.getSpelling(Each) + " ");
  }
};

/// Tools such as ccache take equal output of -E to mean equal objects, so the
/// device pass is followed by a digest of the host pass.
class PrintAction : public PreprocessorFrontendAction {
public:
  explicit PrintAction(StringRef HostDigest) : HostDigest(HostDigest) {}

private:
  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    std::unique_ptr<raw_ostream> Output = Compiler.createDefaultOutputFile();
    if (!Output)
      return;
    PreprocessorOutputOptions &Style = Compiler.getPreprocessorOutputOpts();
    DoPrintPreprocessedInput(Compiler.getPreprocessor(), Output.get(), Style);
    if (Style.ShowCPP)
      *Output << "#pragma gpucc host_pass " << HostDigest << '\n';
  }

  StringRef HostDigest;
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

/// Prints what the passes said, without saying anything twice.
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

} // namespace

std::optional<ParsedSource> parseSource(const Invocation &Settings) {
  ParsedSource Result;
  Outcome Device{true, {}, {}, {}};
  std::optional<GuardedThread> DevicePass;
  Outcome Host = parseWithRepairs(Settings, Pass::Host, Result.Host, [&] {
    if (!DevicePass)
      DevicePass.emplace([&] {
        Device =
            parseWithRepairs(Settings, Pass::Device, Result.Device.emplace());
      });
  });
  DevicePass.reset();
  if (!conclude(Settings, Host, Device))
    return std::nullopt;
  return Result;
}

bool preprocessSource(const Invocation &Settings) {
  DigestAction HostPass, SilentDevicePass;
  Outcome Host = runClang(Settings, Pass::Host, HostPass);
  if (!Host.Succeeded)
    return conclude(Settings, Host, {});
  SmallString<32> Digest = HostPass.Digest.final().digest();
  PrintAction PrintedDevicePass(Digest);
  bool OnlyDependencies = Settings.Clang->getFrontendOpts().ProgramAction ==
                          frontend::RunPreprocessorOnly;
  Outcome Device = OnlyDependencies
                       ? runClang(Settings, Pass::Device, SilentDevicePass)
                       : runClang(Settings, Pass::Device, PrintedDevicePass);
  return conclude(Settings, Host, Device);
}

} // namespace gpucc
