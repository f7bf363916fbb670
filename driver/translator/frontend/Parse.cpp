#include "frontend/Parse.h"

#include "frontend/ClangRun.h"
#include "frontend/CodeGeneration.h"
#include "frontend/DiagnosticLog.h"
#include "frontend/FatalWarnings.h"
#include "frontend/KernelStubs.h"
#include "frontend/LateOperators.h"
#include "frontend/Preamble.h"
#include "frontend/Rereading.h"
#include "frontend/RewriteDialect.h"
#include "frontend/UnusedDeclarations.h"
#include "host/TargetPragmas.h"
#include "support/Crash.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"

using namespace clang;

namespace gpucc {
namespace {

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

/// What distinguishes one attempt at a pass from the next.
struct Attempt {
  std::vector<Repair> Repairs;
  bool ReadsUnusedDeclarations = false;
};

class ParseConsumer : public DeferredCodeGeneration {
public:
  ParseConsumer(const TranslationOptions &Options, ArrayRef<Repair> Repairs)
      : Operators(Options, Repairs) {}

  LateOperators Operators;
  IntrusiveRefCntPtr<Rereader> Bodies;

  ASTMutationListener *GetASTMutationListener() override { return &Operators; }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (auto *F = dyn_cast<FunctionDecl>(D);
          F && F->isTemplateInstantiation())
        Bodies->noteInstance(*F);
    return DeferredCodeGeneration::HandleTopLevelDecl(Group);
  }
};

class ParseAction : public ASTFrontendAction {
public:
  /// NeedsDevicePass is called as soon as that is known, before parsing.
  ParseAction(const TranslationOptions &Options, Pass Which,
              const Attempt &Plan, Preamble *Shared,
              llvm::function_ref<void()> NeedsDevicePass)
      : Options(Options), Which(Which), Plan(Plan), Shared(Shared),
        NeedsDevicePass(NeedsDevicePass) {}

  Unit Result;
  /// The next attempt, if this one failed and another could succeed.
  std::optional<Attempt> Next;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ParseConsumer>(Options, Plan.Repairs);
  }

  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    Preprocessor &PP = Compiler.getPreprocessor();
    Compiler.createSema(TU_Complete, nullptr);
    if (refuseWideText(PP))
      return;
    // The parser installs the pragma handlers, so it must exist before lexing.
    Parser Reader(PP, Compiler.getSema(), /*SkipFunctionBodies=*/false);
    // Comments and pragmas can make Sema warn, which needs a current context.
    Compiler.getSema().CurContext =
        Compiler.getASTContext().getTranslationUnitDecl();
    chooseFatalWarnings(PP, Options, Fatal);
    readTargetPragmas(Compiler);
    if (Shared)
      Shared->include(Compiler);
    TokenEditor Source(PP, lexAll(PP));
    Compiler.getSema().CurContext = nullptr;
    if (Compiler.getDiagnostics().hasErrorOccurred())
      return;
    const bool HostOnly = Which == Pass::Host && sidesDiffer(Source);
    if (HostOnly)
      NeedsDevicePass();

    if (Which == Pass::Device)
      dropOpenMp(Source);
    rewriteDialect(Source);
    applyRepairs(Source, Plan.Repairs);
    consumer().Operators.attach(Compiler.getSema());
    if (Shared)
      return parseWithPreamble(Reader, Source);
    const TokenEditor All(PP, Source.finish());
    const TokenEditor Used(
        PP,
        Plan.ReadsUnusedDeclarations || PP.getLangOpts().EmitAllDecls
            ? All.given().vec()
            : withoutUnusedDeclarations(All, PP, Options.Device.ToolkitRoot));
    parse(Reader, Used, /*OnlyStubs=*/HostOnly);
    if (log().getNumErrors() == 0)
      Result = consumer().generate(Compiler, All.given(), Options, !HostOnly);
    else
      planNextAttempt(Source);
    Result.Fatal = Fatal;
  }

  DiagnosticLog &log() const {
    return static_cast<DiagnosticLog &>(
        getCompilerInstance().getDiagnosticClient());
  }

  ParseConsumer &consumer() const {
    return static_cast<ParseConsumer &>(getCompilerInstance().getASTConsumer());
  }

  bool sidesDiffer(const TokenEditor &Source) const {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    return testsArchitecture(PP, Options) ||
           (PP.getLangOpts().OpenMP && hasOpenMpInDeviceCode(Source)) ||
           llvm::any_of(Plan.Repairs, [](const Repair &Each) {
             return Each.Kind == Repair::HostOperator;
           });
  }

  /// Any declaration of a preamble may turn out to be used. A semicolon after
  /// it keeps the parser from the end of the file.
  void parseWithPreamble(Parser &Reader, TokenEditor &Lines) {
    CompilerInstance &Compiler = getCompilerInstance();
    Preprocessor &PP = Compiler.getPreprocessor();
    Lines.insertBefore(Lines.size() - 1, ";");
    std::vector<Token> Tokens = Lines.finish();
    // Or it would be skipped along with a needless one before it.
    Token &Semicolon = Tokens.end()[-2];
    Semicolon.setFlag(Token::StartOfLine);
    const TokenEditor First(PP, Tokens);
    readDeclarations(Reader, First, /*OnlyStubs=*/false,
                     Semicolon.getLocation());
    if (log().holdsErrors())
      log().confirm();
    if (log().getNumErrors() != 0)
      return planNextAttempt(Lines);

    Shared->enterSource(Compiler);
    TokenEditor Source(PP, lexRest(PP));
    if (dependsOnWholeFile(Source))
      return log().confirm();
    dropOpenMp(Source);
    rewriteDialect(Source);
    const TokenEditor Rest(PP, Source.finish());
    parse(Reader, Rest, /*OnlyStubs=*/false);
    if (log().getNumErrors() == 0)
      Result = consumer().generate(Compiler, Rest.given(), Options, true);
    Result.Fatal = Fatal;
  }

  /// Up to the token at Stop, if that is valid.
  void readDeclarations(Parser &Reader, const TokenEditor &Tokens,
                        bool OnlyStubs, SourceLocation Stop) {
    Sema &S = Reader.getActions();
    ParseConsumer &Consumer = consumer();
    const bool IsFirst = !Consumer.Bodies;
    Consumer.Bodies =
        llvm::makeIntrusiveRefCnt<Rereader>(S, log(), Tokens, Plan.Repairs);
    if (Stop.isInvalid())
      S.addExternalSource(Consumer.Bodies);
    S.PP.EnterTokenStream(Tokens.given(), /*DisableMacroExpansion=*/true,
                          /*IsReinject=*/false);
    if (IsFirst)
      Reader.Initialize();
    EnterExpressionEvaluationContext Evaluated(
        S, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    Parser::DeclGroupPtrTy Group;
    auto Imports = Sema::ModuleImportState::NotACXX20Module;
    for (bool AtEnd = IsFirst ? Reader.ParseFirstTopLevelDecl(Group, Imports)
                              : Reader.ParseTopLevelDecl(Group, Imports);
         !AtEnd; AtEnd = Reader.ParseTopLevelDecl(Group, Imports)) {
      if (Group && OnlyStubs)
        reduceKernelsToStubs(Group.get(), S, log());
      if (Group)
        Consumer.HandleTopLevelDecl(Group.get());
      if (Stop.isValid() && Reader.getCurToken().getLocation() == Stop)
        return;
    }
    if (Stop.isValid())
      log().confirm();
  }

  void parse(Parser &Reader, const TokenEditor &Tokens, bool OnlyStubs) {
    Sema &S = Reader.getActions();
    ParseConsumer &Consumer = consumer();
    readDeclarations(Reader, Tokens, OnlyStubs, {});
    for (Decl *Weak : S.WeakTopLevelDecls())
      Consumer.HandleTopLevelDecl(DeclGroupRef(Weak));

    if (log().holdsErrors())
      log().confirm();
    if (Which == Pass::Device || log().getNumErrors() != 0)
      return;
    for (const Repair &Difference :
         Consumer.Operators.findDifferencesOnHost()) {
      log().Repairs.push_back(Difference);
      log().confirm();
    }
  }

  /// Each attempt has more repairs than the last, so they come to an end. An
  /// error is believed only once every declaration has been read.
  void planNextAttempt(const TokenEditor &Source) {
    Next = Plan;
    for (const Repair &Proposed : log().Repairs)
      if (!llvm::is_contained(Next->Repairs, Proposed) &&
          Source.find(Proposed.Range.getBegin()))
        Next->Repairs.push_back(Proposed);
    if (Next->Repairs.size() == Plan.Repairs.size() &&
        std::exchange(Next->ReadsUnusedDeclarations, true))
      Next.reset();
  }

  const TranslationOptions &Options;
  Pass Which;
  const Attempt &Plan;
  Preamble *Shared;
  llvm::function_ref<void()> NeedsDevicePass;
  FatalWarnings Fatal;
};

Outcome parseWithRepairs(const Invocation &Settings, Pass Which, Unit &Result,
                         llvm::function_ref<void()> NeedsDevicePass = {},
                         Preamble *Shared = nullptr) {
  for (Attempt Plan;;) {
    ParseAction Action(Settings.Options, Which, Plan, Shared, NeedsDevicePass);
    Outcome Latest = runClang(Settings, Which, Action);
    Result = std::move(Action.Result);
    if (!Action.Next)
      return Latest;
    Plan = std::move(*Action.Next);
  }
}

} // namespace

std::optional<ParsedSource> parseSource(const Invocation &Settings) {
  ParsedSource Result;
  Outcome Device;
  std::optional<GuardedThread> DevicePass;
  Outcome Host = parseWithRepairs(Settings, Pass::Host, Result.Host, [&] {
    if (!DevicePass)
      DevicePass.emplace([&] {
        Device =
            parseWithRepairs(Settings, Pass::Device, Result.Device.emplace());
      });
  });
  DevicePass.reset();
  if (std::optional<TranslationOptions> Raised =
          raiseStandard(Settings, Host)) {
    std::optional<Invocation> Again = configureClang(*Raised);
    return Again ? parseSource(*Again) : std::nullopt;
  }
  if (!conclude(Settings, Host, Device))
    return std::nullopt;
  return Result;
}

std::optional<Unit> parseDeviceSide(const Invocation &Settings,
                                    Preamble *Shared) {
  Unit Result;
  const Outcome Device =
      parseWithRepairs(Settings, Pass::Device, Result, {}, Shared);
  if (std::optional<TranslationOptions> Raised =
          raiseStandard(Settings, Device)) {
    std::optional<Invocation> Again = configureClang(*Raised);
    return Again && !Shared ? parseDeviceSide(*Again, nullptr) : std::nullopt;
  }
  if (!conclude(Settings, {}, Device))
    return std::nullopt;
  return Result;
}

} // namespace gpucc
