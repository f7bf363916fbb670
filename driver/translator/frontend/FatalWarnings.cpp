#include "frontend/FatalWarnings.h"

#include "ast/Declarations.h"
#include "ast/Qualifiers.h"
#include "split/Unit.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr StringRef SuppressingPragmas[] = {
    "diag_suppress", "hd_warning_disable", "nv_diag_suppress",
    "nv_exec_check_disable"};

/// The warnings of Clang's that nvcc or g++ also gives without being asked.
constexpr StringRef SharedWarnings[] = {"#warnings",
                                        "deprecated-declarations",
                                        "division-by-zero",
                                        "macro-redefined",
                                        "return-stack-address",
                                        "return-type",
                                        "shift-count-negative",
                                        "shift-count-overflow",
                                        "tautological-unsigned-zero-compare",
                                        "unused-comparison",
                                        "unused-label",
                                        "unused-result",
                                        "writable-strings"};

void setSharedWarnings(DiagnosticsEngine &Diagnostics, diag::Severity Level,
                       SourceLocation From) {
  for (StringRef Group : SharedWarnings)
    Diagnostics.setSeverityForGroup(diag::Flavor::WarningOrError, Group, Level,
                                    From);
}

/// Pragmas name nvcc's warnings by numbers, so any of them may be meant.
class SuppressionHandler : public PragmaHandler {
public:
  SuppressionHandler(StringRef Name, FatalWarnings &Fatal, bool AllAreFatal)
      : PragmaHandler(Name), Fatal(Fatal), AllAreFatal(AllAreFatal) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Pragma,
                    Token &) override {
    if (PP.getSourceManager().isInSystemHeader(Pragma.Loc))
      return;
    Fatal = {};
    if (AllAreFatal)
      setSharedWarnings(PP.getDiagnostics(), diag::Severity::Ignored,
                        Pragma.Loc);
  }

private:
  FatalWarnings &Fatal;
  bool AllAreFatal;
};

class Reporter {
public:
  Reporter(ASTContext &Context, const TranslationOptions &Options)
      : Context(Context), Options(Options) {}

  bool wants(const std::string &Kind) const {
    return Options.FatalWarnings.contains(Kind) ||
           Options.Warnings.contains(Kind);
  }

  void report(const std::string &Kind, SourceLocation At,
              const Twine &Message) const {
    if (Options.FatalWarnings.contains(Kind) || areAllFatalAt(At))
      return refuse(Context, At, Message + " [-Werror " + Kind + "]");
    diagnose(Context, DiagnosticsEngine::Warning, At,
             Message + " [-W" + Kind + "]");
  }

  /// Whether all-warnings was given, and no pragma has come in between.
  bool areAllFatalAt(SourceLocation At) const {
    return Options.FatalWarnings.contains("all-warnings") &&
           !Context.getDiagnostics().isIgnored(diag::warn_unused_label, At);
  }

private:
  ASTContext &Context;
  const TranslationOptions &Options;
};

void checkLaunchesNameStreams(const Reporter &Out, const Stmt *Statement) {
  if (!Statement || isa<LambdaExpr>(Statement))
    return;
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Statement);
      Launch && Launch->getConfig()->getArg(3)->isDefaultArgument())
    Out.report("default-stream-launch", Launch->getExprLoc(),
               "the launch names no stream");
  for (const Stmt *Part : Statement->children())
    checkLaunchesNameStreams(Out, Part);
}

bool capturesThisImplicitly(const FunctionDecl &Lambda) {
  return llvm::any_of(cast<CXXMethodDecl>(Lambda).getParent()->captures(),
                      [](const LambdaCapture &Capture) {
                        return Capture.capturesThis() && Capture.isImplicit();
                      });
}

/// Only where nvcc is sure to warn. In a template, a use may be discarded.
bool isNeverReferenced(const Decl &D) {
  if (D.isReferenced() || D.isImplicit() || D.hasAttrs())
    return false;
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable && Variable->isLocalVarDecl() && !Variable->isInitCapture() &&
         !Variable->isExceptionVariable() && !Variable->isCXXForRangeDecl() &&
         Variable->getIdentifier() && Variable->getType()->isScalarType() &&
         !(Variable->hasInit() &&
           Variable->getInit()->HasSideEffects(D.getASTContext()));
}

} // namespace

void chooseFatalWarnings(Preprocessor &PP, const TranslationOptions &Options,
                         FatalWarnings &Fatal) {
  const bool All = Options.FatalWarnings.contains("all-warnings");
  Fatal.HostAccesses = All;
  Fatal.HostCalls =
      All || Options.FatalWarnings.contains("cross-execution-space-call");
  if (All && !PP.getDiagnostics().getIgnoreAllWarnings())
    setSharedWarnings(PP.getDiagnostics(), diag::Severity::Error, {});
  for (StringRef Name : SuppressingPragmas)
    PP.AddPragmaHandler(new SuppressionHandler(Name, Fatal, All));
}

void checkFatalWarnings(const Decl &D, const TranslationOptions &Options,
                        bool ForDevice) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  if ((Options.FatalWarnings.empty() && Options.Warnings.empty()) || !F ||
      !F->doesThisDeclarationHaveABody() || isInSystemHeader(*F))
    return;
  const Reporter Out(D.getASTContext(), Options);
  if (Out.wants("default-stream-launch"))
    checkLaunchesNameStreams(Out, F->getBody());
  if (Out.wants("missing-launch-bounds") &&
      sideOf(*F, Options) == Side::Kernel &&
      !hasQualifier(*F, qualifier::LaunchBounds))
    Out.report("missing-launch-bounds", F->getLocation(),
               "the kernel has no __launch_bounds__");
  if (Out.wants("ext-lambda-captures-this") && isExtendedLambda(*F, Options) &&
      capturesThisImplicitly(*F))
    Out.report("ext-lambda-captures-this", F->getLocation(),
               "the __device__ lambda captures 'this' implicitly");
  if (ForDevice && !F->isTemplateInstantiation())
    for (const Decl *Local : F->decls())
      if (isNeverReferenced(*Local) && Out.areAllFatalAt(Local->getLocation()))
        Out.report("all-warnings", Local->getLocation(),
                   "the variable is never used");
}

} // namespace gpucc
