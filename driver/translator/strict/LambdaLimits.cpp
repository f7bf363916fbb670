// The limits of extended lambdas: those that host code marks __device__.
#include "ast/Qualifiers.h"
#include "strict/Rules.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gpucc {
namespace {

/// Empty if the function may hold an extended lambda.
std::string faultOfOwner(const StrictCheck &Check, const FunctionDecl &F) {
  if (isLambdaCallOperator(&F)) {
    if (hasQualifier(F, qualifier::Device))
      return "in another one";
    if (cast<CXXMethodDecl>(F).getParent()->isGenericLambda())
      return "in a generic lambda";
    const FunctionDecl *Outer = enclosingFunction(F);
    return Outer ? faultOfOwner(Check, *Outer) : "outside any named function";
  }
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(F))
    return "in a constructor or destructor";
  if (enclosingFunction(F))
    return "in a member of a local class";
  for (const Decl *Member = &F; isa<CXXRecordDecl>(Member->getDeclContext());
       Member = cast<Decl>(Member->getDeclContext()))
    if (Member->getAccess() == AS_private ||
        Member->getAccess() == AS_protected)
      return "in a private or protected member";
  if (F.getDeclaredReturnType()->getContainedAutoType())
    return "in a function with a deduced result type";
  const std::string Part = unnameableArgument(Check, F);
  return Part.empty() ? "" : "in a template that is given " + Part;
}

bool isInConstexprIf(const Stmt *Code, SourceLocation At,
                     const SourceManager &Sources) {
  if (!Code)
    return false;
  if (const auto *If = dyn_cast<IfStmt>(Code);
      If && If->isConstexpr() &&
      Sources.isBeforeInTranslationUnit(If->getRParenLoc(), At) &&
      Sources.isBeforeInTranslationUnit(At, If->getEndLoc()))
    return true;
  return llvm::any_of(Code->children(), [&](const Stmt *Part) {
    return isInConstexprIf(Part, At, Sources);
  });
}

/// Empty if the lambda may have the capture.
std::string faultOfCapture(const StrictCheck &Check, const LambdaExpr &Lambda,
                           const LambdaCapture &Capture, bool IsShared) {
  if (!Capture.capturesVariable())
    return "";
  const ValueDecl &Variable = *Capture.getCapturedVar();
  if (Capture.getCaptureKind() == LCK_ByRef)
    return "by reference";
  if (IsShared && Lambda.isInitCapture(&Capture))
    return "with an initializer, if it is __host__ too";
  if (Capture.isImplicit() &&
      isInConstexprIf(Lambda.getBody(), Capture.getLocation(),
                      Check.Context.getSourceManager()))
    return "first in an if constexpr";
  const std::string Part = unnameablePart(Check, Variable.getType());
  return Part.empty() ? "" : "with " + Part;
}

} // namespace

void checkLambda(const StrictCheck &Check, const LambdaExpr &Lambda) {
  const CXXMethodDecl &Call = *Lambda.getCallOperator();
  const FunctionDecl *Owner = enclosingFunction(Call);
  if (!Owner || !hasQualifier(Call, qualifier::Device) ||
      !llvm::is_contained({Side::Host, Side::Both, Side::ConstexprHost},
                          sideOf(*Owner, Check.Options)))
    return;
  const bool IsShared = hasQualifier(Call, qualifier::Host);
  if (IsShared && Lambda.isGenericLambda())
    Check.refuse(Lambda.getBeginLoc(), "a generic __host__ __device__ lambda");
  if (const std::string Fault = faultOfOwner(Check, *Owner); !Fault.empty())
    Check.refuse(Lambda.getBeginLoc(), "a __device__ lambda " + Fault);
  for (const LambdaCapture &Capture : Lambda.captures())
    if (const std::string Fault =
            faultOfCapture(Check, Lambda, Capture, IsShared);
        !Fault.empty())
      Check.refuse(Capture.getLocation(),
                   "a __device__ lambda that captures '" +
                       Capture.getCapturedVar()->getName() + "' " + Fault);
}

} // namespace gpucc
