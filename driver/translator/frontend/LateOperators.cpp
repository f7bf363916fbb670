#include "frontend/LateOperators.h"

#include "ast/Qualifiers.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace gpucc {
namespace {

UnresolvedSet<2> candidatesOf(Expr *Callee) {
  UnresolvedSet<2> Candidates;
  if (auto *Lookup = dyn_cast_or_null<UnresolvedLookupExpr>(Callee))
    Candidates.append(Lookup->decls_begin(), Lookup->decls_end());
  else if (auto *Chosen = dyn_cast_or_null<DeclRefExpr>(
               Callee ? Callee->IgnoreImplicit() : nullptr);
           Chosen && !isa<CXXMethodDecl>(Chosen->getDecl()))
    Candidates.addDecl(Chosen->getDecl());
  return Candidates;
}

bool isFromBlockScope(const NamedDecl *Candidate) {
  return Candidate->getLexicalDeclContext()->isFunctionOrMethod();
}

} // namespace

class LateOperators::Extender : public DynamicRecursiveASTVisitor {
public:
  Extender(LateOperators &Owner, FunctionDecl &Pattern)
      : Owner(Owner), S(*Owner.S), Pattern(Pattern),
        RunsOn(sideOf(Pattern, Owner.Options)) {}

  bool TraverseLambdaExpr(LambdaExpr *Lambda) override {
    const llvm::SaveAndRestore Inside(
        RunsOn, sideOf(*Lambda->getCallOperator(), Owner.Options));
    return DynamicRecursiveASTVisitor::TraverseLambdaExpr(Lambda);
  }

  bool VisitCXXOperatorCallExpr(CXXOperatorCallExpr *Call) override {
    if (Expr *Callee = lookUp(Call->getOperator(), Call->getOperatorLoc(),
                              Call->getCallee()))
      Call->setCallee(Callee);
    return true;
  }

  bool VisitCXXFoldExpr(CXXFoldExpr *Fold) override {
    if (Expr *Callee =
            lookUp(BinaryOperator::getOverloadedOperator(Fold->getOperator()),
                   Fold->getEllipsisLoc(), Fold->getCallee()))
      *Fold->children().begin() = Callee;
    return true;
  }

  /// An operator that had no candidate at all is a node of another class.
  bool VisitStmt(Stmt *Parent) override {
    for (Stmt *&Child : Parent->children()) {
      if (auto *Binary = dyn_cast_or_null<BinaryOperator>(Child);
          Binary && (Binary->getLHS()->isTypeDependent() ||
                     Binary->getRHS()->isTypeDependent()))
        replace(Child, *Binary);
      else if (auto *Unary = dyn_cast_or_null<UnaryOperator>(Child);
               Unary && Unary->getSubExpr()->isTypeDependent() &&
               !S.isQualifiedMemberAccess(Unary->getSubExpr()))
        replace(Child, *Unary);
    }
    return true;
  }

private:
  void replace(Stmt *&Node, BinaryOperator &Old) {
    if (Expr *Callee = lookUp(Old.getOverloadedOperator(Old.getOpcode()),
                              Old.getOperatorLoc(), nullptr))
      Node = S.CreateOverloadedBinOp(Old.getOperatorLoc(), Old.getOpcode(),
                                     candidatesOf(Callee), Old.getLHS(),
                                     Old.getRHS())
                 .get();
  }

  void replace(Stmt *&Node, UnaryOperator &Old) {
    if (Expr *Callee = lookUp(Old.getOverloadedOperator(Old.getOpcode()),
                              Old.getOperatorLoc(), nullptr))
      Node = S.CreateOverloadedUnaryOp(Old.getOperatorLoc(), Old.getOpcode(),
                                       candidatesOf(Callee), Old.getSubExpr())
                 .get();
  }

  /// Null if there is nothing to add to the callee's candidates.
  Expr *lookUp(OverloadedOperatorKind Operator, SourceLocation At,
               Expr *Callee) {
    if (RunsOn == Side::Host)
      return nullptr;
    ArrayRef<NamedDecl *> Later = Owner.declaredAfter(Pattern, Operator);
    if (Later.empty() ||
        llvm::is_contained(Owner.Repairs, Repair{Repair::HostOperator, At}))
      return nullptr;
    UnresolvedSet<2> Candidates = candidatesOf(Callee);
    if (llvm::any_of(Candidates, isFromBlockScope) ||
        llvm::is_contained(Candidates, Later.back()))
      return nullptr;
    if (!isDeviceOnly(RunsOn)) {
      Owner.Standard.try_emplace(At, Candidates);
      Owner.ExtendedForHost.insert(&Pattern);
    }
    for (NamedDecl *Each : Later)
      Candidates.addDecl(Each);
    return UnresolvedLookupExpr::Create(
        S.Context, nullptr, {}, {Later.front()->getDeclName(), At},
        /*RequiresADL=*/true, Candidates.begin(), Candidates.end(),
        /*KnownDependent=*/false, /*KnownInstantiationDependent=*/false);
  }

  LateOperators &Owner;
  Sema &S;
  FunctionDecl &Pattern;
  Side RunsOn;
};

class LateOperators::Callback : public TemplateInstantiationCallback {
public:
  explicit Callback(LateOperators &Owner) : Owner(Owner) {}

  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateEnd(const Sema &,
                     const Sema::CodeSynthesisContext &) override {}
  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &Step) override {
    if (Step.Kind == Step.DeducedTemplateArgumentSubstitution ||
        Step.Kind == Step.ExplicitTemplateArgumentSubstitution) {
      if (auto *Template = dyn_cast<FunctionTemplateDecl>(Step.Entity))
        Owner.extend(*Template->getTemplatedDecl(), /*WithBody=*/false);
      return;
    }
    auto *Instance = Step.Kind == Step.TemplateInstantiation
                         ? dyn_cast<FunctionDecl>(Step.Entity)
                         : nullptr;
    FunctionDecl *Pattern =
        Instance ? Instance->getTemplateInstantiationPattern() : nullptr;
    if (!Pattern || !Pattern->getBody())
      return;
    Owner.extend(*Pattern, /*WithBody=*/true);
    if (Owner.ExtendedForHost.contains(Pattern))
      Owner.HostInstances.push_back(Instance);
  }

private:
  LateOperators &Owner;
};

class LateOperators::ChoiceChecker : public DynamicRecursiveASTVisitor {
public:
  explicit ChoiceChecker(LateOperators &Owner) : Owner(Owner), S(*Owner.S) {}

  std::vector<Repair> Differences;

  bool VisitCXXOperatorCallExpr(CXXOperatorCallExpr *Call) override {
    auto Allowed = Owner.Standard.find(Call->getOperatorLoc());
    const FunctionDecl *Chosen = Call->getDirectCallee();
    if (Allowed == Owner.Standard.end() || !Chosen ||
        isa<CXXMethodDecl>(Chosen))
      return true;
    const EnterExpressionEvaluationContext Unevaluated(
        S, Sema::ExpressionEvaluationContext::Unevaluated);
    const Sema::TentativeAnalysisScope Tentative(S);
    const ExprResult OnHost = resolve(*Call, Allowed->second);
    if (!OnHost.isUsable() || OnHost.get()->containsErrors())
      return true;
    const auto *Other = dyn_cast<CallExpr>(OnHost.get()->IgnoreImplicit());
    if (!Other || !declaresSameEntity(Other->getDirectCallee(), Chosen))
      Differences.push_back({Repair::HostOperator, Call->getOperatorLoc()});
    return true;
  }

private:
  ExprResult resolve(CXXOperatorCallExpr &Call,
                     const UnresolvedSetImpl &Candidates) {
    const OverloadedOperatorKind Operator = Call.getOperator();
    auto Operand = [&](unsigned Index) {
      return asWritten(Call.getArg(Index));
    };
    const bool IsPostfix =
        Call.getNumArgs() == 2 &&
        (Operator == OO_PlusPlus || Operator == OO_MinusMinus);
    if (Call.getNumArgs() == 1 || IsPostfix)
      return S.CreateOverloadedUnaryOp(
          Call.getOperatorLoc(),
          UnaryOperator::getOverloadedOpcode(Operator, IsPostfix), Candidates,
          Operand(0));
    return S.CreateOverloadedBinOp(
        Call.getOperatorLoc(), BinaryOperator::getOverloadedOpcode(Operator),
        Candidates, Operand(0), Operand(1));
  }

  /// Without the conversion to the chosen function's parameter.
  static Expr *asWritten(Expr *Operand) {
    for (;;) {
      if (auto *Cast = dyn_cast<ImplicitCastExpr>(Operand))
        Operand = Cast->getSubExprAsWritten();
      Operand = Operand->IgnoreImplicit();
      auto *Copy = dyn_cast<CXXConstructExpr>(Operand);
      if (!Copy || Copy->getNumArgs() == 0 ||
          Copy->getParenOrBraceRange().isValid())
        return Operand;
      Operand = Copy->getArg(0);
    }
  }

  LateOperators &Owner;
  Sema &S;
};

void LateOperators::attach(Sema &Actions) {
  S = &Actions;
  S->TemplateInstCallbacks.push_back(std::make_unique<Callback>(*this));
}

void LateOperators::AddedVisibleDecl(const DeclContext *Scope, const Decl *D) {
  if (!Scope->isFileContext() ||
      !isa<FunctionDecl, FunctionTemplateDecl, UsingShadowDecl>(D))
    return;
  auto *Function = const_cast<NamedDecl *>(cast<NamedDecl>(D));
  const OverloadedOperatorKind Operator =
      Function->getDeclName().getCXXOverloadedOperator();
  // A friend is found only through its class.
  if (Operator == OO_None || D->isImplicit() != isa<UsingShadowDecl>(D) ||
      !D->getLexicalDeclContext()->getRedeclContext()->isFileContext())
    return;
  Declared[{Scope->getPrimaryContext(), Operator}].push_back(Function);
  ++DeclaredCount;
}

ArrayRef<NamedDecl *>
LateOperators::declaredAfter(const FunctionDecl &Pattern,
                             OverloadedOperatorKind Operator) const {
  // The C++ library is written for the standard's lookup.
  for (const DeclContext *Scope = &Pattern; Scope && !Scope->isStdNamespace();
       Scope = Scope->getLookupParent()) {
    auto Found = Declared.find({Scope->getPrimaryContext(), Operator});
    if (Found == Declared.end())
      continue;
    // They hide those of the namespaces further out.
    auto First = llvm::partition_point(Found->second, [&](const Decl *Each) {
      return !S->SourceMgr.isBeforeInTranslationUnit(Pattern.getLocation(),
                                                     Each->getLocation());
    });
    return ArrayRef(Found->second).drop_front(First - Found->second.begin());
  }
  return {};
}

void LateOperators::extend(FunctionDecl &Pattern, bool WithBody) {
  const void *Part =
      WithBody ? Pattern.getBody() : static_cast<void *>(&Pattern);
  if (std::exchange(ExtendedAt[Part], DeclaredCount) == DeclaredCount ||
      Pattern.getLocation().isInvalid())
    return;
  Extender Visitor(*this, Pattern);
  if (WithBody)
    Visitor.TraverseDecl(&Pattern);
  else
    Visitor.TraverseType(Pattern.getDeclaredReturnType());
}

std::vector<Repair> LateOperators::findDifferencesOnHost() {
  ChoiceChecker Checker(*this);
  // Checking may instantiate more.
  while (!HostInstances.empty()) {
    FunctionDecl *Instance = HostInstances.back();
    HostInstances.pop_back();
    const Sema::ContextRAII Inside(*S, Instance);
    Checker.TraverseDecl(Instance);
  }
  return std::move(Checker.Differences);
}

} // namespace gpucc
