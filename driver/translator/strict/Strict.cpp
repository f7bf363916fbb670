#include "strict/Strict.h"

#include "ast/Qualifiers.h"
#include "strict/Rules.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace gpucc {
namespace {

using FunctionSet = llvm::SetVector<const FunctionDecl *>;

void addCallees(const StrictCheck &Check, const Stmt *Code,
                FunctionSet &Found) {
  if (!Code || isa<LambdaExpr, UnaryExprOrTypeTraitExpr, ConstantExpr>(Code))
    return;
  const FunctionDecl *Callee = nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(Code))
    Callee = Call->getDirectCallee();
  else if (const auto *Construction = dyn_cast<CXXConstructExpr>(Code))
    Callee = Construction->getConstructor();
  if (Callee && Callee->hasBody(Callee) &&
      sideOf(*Callee, Check.Options) != Side::Host)
    Found.insert(Callee);
  for (const Stmt *Part : Code->children())
    addCallees(Check, Part, Found);
}

FunctionSet reachedFromKernels(const StrictCheck &Check,
                               ArrayRef<Decl *> Declarations) {
  FunctionSet Reached;
  for (const Decl *D : Declarations)
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && sideOf(*F, Check.Options) == Side::Kernel)
      Reached.insert(F);
  for (size_t Index = 0; Index < Reached.size(); ++Index)
    addCallees(Check, Reached[Index]->getBody(), Reached);
  return Reached;
}

} // namespace

void checkStrictly(ASTContext &Context, ArrayRef<Decl *> Declarations,
                   const TranslationOptions &Options, bool ForDevice) {
  if (!Options.Strict)
    return;
  const StrictCheck Check{Context, Options, ForDevice};
  checkAvailability(Check);
  const FunctionSet Reached =
      ForDevice ? reachedFromKernels(Check, Declarations) : FunctionSet();
  for (const Decl *D : Declarations) {
    checkDeclaration(Check, *D);
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && F->doesThisDeclarationHaveABody() && isUsers(*F))
      checkStatements(Check, *F, Reached.contains(F));
  }
}

} // namespace gpucc
