#include "frontend/FatalWarnings.h"

#include "frontend/DeclarationRules.h"
#include "frontend/Qualifiers.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr StringRef SuppressingPragmas[] = {
    "diag_suppress", "hd_warning_disable", "nv_diag_suppress",
    "nv_exec_check_disable"};

class SuppressionHandler : public PragmaHandler {
public:
  SuppressionHandler(StringRef Name, FatalWarnings &Fatal)
      : PragmaHandler(Name), Fatal(Fatal) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Pragma,
                    Token &) override {
    if (!PP.getSourceManager().isInSystemHeader(Pragma.Loc))
      Fatal = {};
  }

private:
  FatalWarnings &Fatal;
};

void checkLaunchesNameStreams(ASTContext &Context, const Stmt *Statement) {
  if (!Statement || isa<LambdaExpr>(Statement))
    return;
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Statement);
      Launch && Launch->getConfig()->getArg(3)->isDefaultArgument())
    refuse(Context, Launch->getExprLoc(),
           "the launch names no stream [-Werror default-stream-launch]");
  for (const Stmt *Part : Statement->children())
    checkLaunchesNameStreams(Context, Part);
}

bool capturesThisImplicitly(const FunctionDecl &F) {
  return isLambdaCallOperator(&F) &&
         llvm::any_of(cast<CXXMethodDecl>(F).getParent()->captures(),
                      [](const LambdaCapture &Capture) {
                        return Capture.capturesThis() && Capture.isImplicit();
                      });
}

} // namespace

void chooseFatalWarnings(Preprocessor &PP, const TranslationOptions &Options,
                         FatalWarnings &Fatal) {
  Fatal.HostAccesses = Options.FatalWarnings.contains("all-warnings");
  Fatal.HostCalls = Fatal.HostAccesses || Options.FatalWarnings.contains(
                                              "cross-execution-space-call");
  for (StringRef Name : SuppressingPragmas)
    PP.AddPragmaHandler(new SuppressionHandler(Name, Fatal));
}

void checkFatalWarnings(const Decl &D, const TranslationOptions &Options) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  ASTContext &Context = D.getASTContext();
  if (Options.FatalWarnings.empty() || !F ||
      !F->doesThisDeclarationHaveABody() ||
      Context.getSourceManager().isInSystemHeader(F->getLocation()))
    return;
  if (Options.FatalWarnings.contains("default-stream-launch"))
    checkLaunchesNameStreams(Context, F->getBody());
  if (Options.FatalWarnings.contains("missing-launch-bounds") &&
      sideOf(*F, Options) == Side::Kernel &&
      !hasQualifier(*F, qualifier::LaunchBounds))
    refuse(
        Context, F->getLocation(),
        "the kernel has no __launch_bounds__ [-Werror missing-launch-bounds]");
  const FunctionDecl *Outer = enclosingFunction(*F);
  if (Options.FatalWarnings.contains("ext-lambda-captures-this") &&
      capturesThisImplicitly(*F) && hasQualifier(*F, qualifier::Device) &&
      Outer && sideOf(*Outer, Options) == Side::Host)
    refuse(Context, F->getLocation(),
           "the __device__ lambda captures 'this' implicitly "
           "[-Werror ext-lambda-captures-this]");
}

} // namespace gpucc
