#include "host/SideEffects.h"

#include "ast/Qualifiers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace gpucc {
namespace {

/// Whether the place is in a variable of the function, or in the object that it
/// constructs.
bool belongsTo(const FunctionDecl &F, const Expr *Place) {
  Place = Place->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Place))
    return Element->getBase()->IgnoreImpCasts()->getType()->isArrayType() &&
           belongsTo(F, Element->getBase());
  if (const auto *Member = dyn_cast<MemberExpr>(Place)) {
    if (Member->getMemberDecl()->getType()->isReferenceType())
      return false;
    if (!Member->isArrow())
      return belongsTo(F, Member->getBase());
    return isa<CXXConstructorDecl>(F) &&
           isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts());
  }
  const auto *Name = dyn_cast<DeclRefExpr>(Place);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->hasLocalStorage() &&
         !Name->refersToEnclosingVariableOrCapture() &&
         !Variable->getType()->isReferenceType();
}

const Expr *assignedPlace(const Stmt &Code) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Code))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Code))
    return Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Code);
  return Operator && Operator->isAssignmentOp() ? Operator->getArg(0) : nullptr;
}

} // namespace

bool SideEffects::mayWrite(const Stmt *Code, const FunctionDecl *Callee) {
  if (!Code || isa<ConstantExpr, UnaryExprOrTypeTraitExpr>(Code))
    return false;
  if (isa<AsmStmt, AtomicExpr, CXXNewExpr, CXXDeleteExpr, CXXThrowExpr,
          VAArgExpr>(Code))
    return true;
  if (const Expr *Place = assignedPlace(*Code);
      Place && !(Callee && belongsTo(*Callee, Place)))
    return true;
  if (const auto *Call = dyn_cast<CallExpr>(Code);
      Call && callMayWrite(Call->getDirectCallee()))
    return true;
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(Code);
      Construction && callMayWrite(Construction->getConstructor()))
    return true;
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Code))
    return mayWrite(Default->getExpr(), Callee);
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Code))
    return mayWrite(Default->getExpr(), Callee);
  if (const auto *Sequence = dyn_cast<PseudoObjectExpr>(Code))
    for (const Expr *Step : Sequence->semantics())
      if (const auto *Bound = dyn_cast<OpaqueValueExpr>(Step);
          Bound && mayWrite(Bound->getSourceExpr(), Callee))
        return true;
  return llvm::any_of(Code->children(),
                      [&](const Stmt *Part) { return mayWrite(Part, Callee); });
}

bool SideEffects::callMayWrite(const FunctionDecl *F) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(F);
  if (!F || (Method && Method->isVirtual()))
    return true;
  if (F->isTrivial() || F->hasAttr<ConstAttr>() || F->hasAttr<PureAttr>() ||
      sideOf(*F, Options) == Side::Device)
    return false;
  if (unsigned Builtin = F->getBuiltinID())
    return !F->getASTContext().BuiltinInfo.isConstWithoutErrnoAndExceptions(
        Builtin);
  const FunctionDecl *Definition = nullptr;
  if (!F->hasBody(Definition) || !Definition->getBody())
    return true;
  // A recursive call finds this answer.
  if (auto [Known, IsNew] = Functions.try_emplace(Definition, true); !IsNew)
    return Known->second;
  bool Writes = mayWrite(Definition->getBody(), Definition);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Writes = Writes || mayWrite(Initializer->getInit(), Definition);
  return Functions[Definition] = Writes;
}

} // namespace gpucc
