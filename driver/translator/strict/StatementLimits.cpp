// What nvcc does not allow in the body of a function, by the side that runs it.
#include "ast/Qualifiers.h"
#include "strict/Rules.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace gpucc {
namespace {

// Regular expressions.
constexpr const char *ClangBuiltins =
    "^__builtin_(bitreverse|elementwise_|reduce_|rotate|nontemporal_|align_|"
    "is_aligned|readcyclecounter|unpredictable|debugtrap|dump_struct)";
constexpr const char *HostBuiltins = "^(__sync_|__builtin_.*_overflow$|__"
                                     "builtin_prefetch$|(__builtin_)?memmove$)";
constexpr const char *VotesWithoutMask = "^(__)?(any|all|ballot)$";
constexpr const char *NeedHopper =
    "^cuda(GridDependencySynchronize|TriggerProgrammaticLaunchCompletion)$";
constexpr const char *PtxWithoutMask =
    "(^|[^a-z_.])(shfl[.](up|down|bfly|idx)|vote[.](all|any|uni|ballot))";

/// An element of a braced list that is a constant which its type cannot hold.
bool narrowsConstant(const Expr *Element, const ASTContext &Context) {
  const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(Element);
  if (!Cast || Cast->getCastKind() != CK_IntegralCast)
    return false;
  auto Before = Cast->getSubExpr()->getIntegerConstantExpr(Context);
  auto After = Cast->getIntegerConstantExpr(Context);
  return Before && After && !llvm::APSInt::isSameValue(*Before, *After);
}

/// The variable that the expression stands for, not just for its value.
const VarDecl *variableOf(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParens());
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

class BodyChecker {
public:
  BodyChecker(const StrictCheck &Check, const FunctionDecl &F, bool Reached)
      : Check(Check), Context(Check.Context), F(F),
        RunsOn(sideOf(F, Check.Options)), Reached(Reached) {}

  void check(const Stmt *Code) {
    if (!Code || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, RequiresExpr,
                     ConstantExpr>(Code))
      return;
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Code))
      return checkLambda(Check, *Lambda);
    if (const auto *If = dyn_cast<IfStmt>(Code); If && If->isConstexpr())
      return check(If->getNondiscardedCase(Context).value_or(nullptr));
    if (const auto *Call = dyn_cast<CallExpr>(Code);
        Call && !Call->isValueDependent() &&
        Call->isCXX11ConstantExpr(Context) && !Call->getBuiltinCallee())
      return;
    const bool OnlyDevice = isDeviceOnly(RunsOn);
    std::string What = anywhere(*Code);
    if (What.empty() && !OnlyDevice)
      What = onHost(*Code);
    if (What.empty() && Reached)
      What = onDevice(*Code);
    if (What.empty() && Reached && OnlyDevice)
      What = onlyOnDevice(*Code);
    if (!What.empty() &&
        !Context.getSourceManager().isInSystemMacro(Code->getBeginLoc()))
      return Check.refuse(Code->getBeginLoc(), What);
    for (const Stmt *Part : Code->children())
      check(Part);
  }

private:
  /// The name of a function of the compiler's, gpucc's or the C library's that
  /// the code calls, if it matches.
  StringRef calls(const Stmt &Code, const char *Pattern) const {
    const auto *Call = dyn_cast<CallExpr>(&Code);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    return Callee && Callee->getIdentifier() &&
                   (Callee->getBuiltinID() ||
                    isProvided(*Callee, Check.Options)) &&
                   llvm::Regex(Pattern).match(Callee->getName())
               ? Callee->getName()
               : "";
  }

  std::string anywhere(const Stmt &Code) const {
    if (const auto *Return = dyn_cast<ReturnStmt>(&Code);
        Return && Return->getRetValue() && F.getReturnType()->isVoidType() &&
        !Return->getRetValue()->IgnoreImpCasts()->getType()->isVoidType())
      return "a value that a void function returns";
    if (isa<ExtVectorElementExpr>(Code))
      return "Clang's named vector elements";
    const StringRef Builtin = calls(Code, ClangBuiltins);
    return Builtin.empty() || Check.Options.Host.Family == HostCompiler::Clang
               ? ""
               : ("Clang's '" + Builtin + "'").str();
  }

  /// g++ sees this code too.
  std::string onHost(const Stmt &Code) const {
    if (const auto *List = dyn_cast<InitListExpr>(&Code);
        List && llvm::any_of(List->inits(), [&](const Expr *Element) {
          return narrowsConstant(Element, Context);
        }))
      return "a constant that braces narrow in host code";
    const auto *Unary = dyn_cast<UnaryOperator>(&Code);
    if (!Unary)
      return "";
    if (Unary->getOpcode() == UO_AddrOf &&
        isa<MaterializeTemporaryExpr>(Unary->getSubExpr()->IgnoreParens()))
      return "the address of a temporary in host code";
    if (Unary->isIncrementOp() && Unary->getType()->isBooleanType() &&
        Context.getLangOpts().CPlusPlus17)
      return "++ on a bool in host code";
    return "";
  }

  std::string onDevice(const Stmt &Code) const {
    if (const StringRef Vote = calls(Code, VotesWithoutMask); !Vote.empty())
      return ("'" + Vote + "', which needs a mask since sm_70").str();
    if (const auto *Assembly = dyn_cast<GCCAsmStmt>(&Code);
        Assembly && llvm::Regex(PtxWithoutMask).match(Assembly->getAsmString()))
      return "'shfl' or 'vote' without '.sync'";
    const unsigned Architecture = Check.Options.Device.Architecture;
    if (const StringRef Name = calls(Code, NeedHopper);
        !Name.empty() && Architecture < 90)
      return ("'" + Name + "' before sm_90").str();
    if (isa<AddrLabelExpr>(Code))
      return "the address of a label in device code";
    const auto *Value = dyn_cast<Expr>(&Code);
    if (Value && Value->getType()->isVectorType())
      return "GCC's vector types in device code";
    if (Value && Value->getType()->isFloat128Type() && Architecture < 100)
      return "__float128 in device code before sm_100";
    return "";
  }

  /// In a function of both sides these are only warnings.
  std::string onlyOnDevice(const Stmt &Code) const {
    if (const StringRef Name = calls(Code, HostBuiltins); !Name.empty())
      return ("'" + Name + "' in device code").str();
    if (isa<AtomicExpr>(Code))
      return "GCC's atomic built-ins in device code";
    if (const auto *Unary = dyn_cast<UnaryOperator>(&Code);
        Unary && Unary->getOpcode() == UO_AddrOf) {
      const VarDecl *Variable = variableOf(*Unary->getSubExpr());
      if (Variable && isProvided(*Variable, Check.Options))
        return "the address of '" + Variable->getNameAsString() + "'";
      return referenceTo(Variable);
    }
    const auto *Call = dyn_cast<CallExpr>(&Code);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (!Callee)
      return "";
    if (isUsers(*Callee) && !Callee->getBuiltinID() &&
        sideOf(*Callee, Check.Options) == Side::Host)
      return "a call of the host function '" +
             Callee->getQualifiedNameAsString() + "' in device code";
    for (const Expr *Argument : Call->arguments())
      if (std::string What = referenceTo(variableOf(*Argument)); !What.empty())
        return What;
    return "";
  }

  std::string referenceTo(const VarDecl *Variable) const {
    if (!Variable || !Variable->isFileVarDecl() || !isUsers(*Variable) ||
        !Variable->getType()->isScalarType() ||
        residenceOf(*Variable) != Residence::Host)
      return "";
    return "a reference to the host constant '" + Variable->getNameAsString() +
           "' in device code";
  }

  const StrictCheck &Check;
  ASTContext &Context;
  const FunctionDecl &F;
  const Side RunsOn;
  const bool Reached;
};

} // namespace

void checkStatements(const StrictCheck &Check, const FunctionDecl &F,
                     bool Reached) {
  BodyChecker Checker(Check, F, Reached);
  Checker.check(F.getBody());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Checker.check(Initializer->getInit());
}

} // namespace gpucc
