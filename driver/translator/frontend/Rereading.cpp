#include "frontend/Rereading.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gpucc {
namespace {

FunctionDecl &definitionOf(FunctionDecl &F) {
  FunctionDecl *Pattern =
      F.isTemplated() ? nullptr : F.getTemplateInstantiationPattern();
  return Pattern ? *Pattern : F;
}

/// Lambdas, local classes and static variables outlive a discarded body.
bool leavesTraces(const FunctionDecl &F) {
  return !F.isTemplated() && llvm::any_of(F.decls(), [](const Decl *Local) {
    const auto *Variable = dyn_cast<VarDecl>(Local);
    return isa<TagDecl>(Local) || (Variable && Variable->isStaticLocal());
  });
}

void discardBody(FunctionDecl &F) {
  F.setBody(nullptr);
  for (Decl *Local : llvm::to_vector(F.decls()))
    F.removeDecl(Local);
}

/// With a constructor's initializers.
ArrayRef<Token> findBody(const TokenEditor &Tokens, const FunctionDecl &F) {
  const auto *Body = dyn_cast_or_null<CompoundStmt>(F.getBody());
  if (!Body)
    return {};
  std::optional<size_t> Begin = Tokens.find(F.getLocation());
  std::optional<size_t> Brace = Tokens.find(Body->getLBracLoc());
  if (!Begin || !Brace || Tokens[*Brace].isNot(tok::l_brace))
    return {};
  while (*Begin < *Brace && Tokens[*Begin].isNot(tok::colon))
    Begin = Tokens.skipGroup(*Begin);
  if (!isa<CXXConstructorDecl>(F) || *Begin > *Brace)
    Begin = Brace;
  return Tokens.given().slice(*Begin, Tokens.skipGroup(*Brace) - *Begin);
}

/// Stops at the first name that the function could not see where it stands.
class LaterDeclarationFinder : public DynamicRecursiveASTVisitor {
public:
  LaterDeclarationFinder(const FunctionDecl &F, SourceLocation End)
      : F(F), End(End) {}

  bool isVisible(const Decl *D) const {
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(D);
        Function && Function->getPrimaryTemplate())
      D = Function->getPrimaryTemplate();
    if (!D || !D->getDeclContext()->getRedeclContext()->isFileContext())
      return true;
    D = D->getCanonicalDecl();
    return D->getLocation().isInvalid() ||
           F.getASTContext().getSourceManager().isBeforeInTranslationUnit(
               D->getLocation(), End);
  }

  bool VisitDeclRefExpr(DeclRefExpr *Use) override {
    return isVisible(Use->getFoundDecl());
  }
  bool VisitOverloadExpr(OverloadExpr *Use) override {
    return llvm::all_of(Use->decls(),
                        [&](const Decl *Each) { return isVisible(Each); });
  }
  bool VisitTagType(TagType *Use) override { return isVisible(Use->getDecl()); }
  bool VisitTypedefType(TypedefType *Use) override {
    return isVisible(Use->getDecl());
  }
  bool VisitUsingType(UsingType *Use) override {
    return isVisible(Use->getDecl());
  }
  bool
  VisitTemplateSpecializationType(TemplateSpecializationType *Use) override {
    return isVisible(Use->getTemplateName().getAsTemplateDecl());
  }

private:
  const FunctionDecl &F;
  SourceLocation End;
};

} // namespace

void Rereader::noteInstance(FunctionDecl &F) {
  InstantiatedPatterns.insert(&definitionOf(F));
  // Overload resolution would pass over it until it is instantiated again.
  if (F.isInvalidDecl() && Log.holdsErrorsOf(F) && canBeReadLater(F))
    F.setInvalidDecl(false);
}

Rereader::Body &Rereader::bodyOf(FunctionDecl &Definition) {
  auto [Entry, IsNew] = Bodies.try_emplace(&Definition);
  if (IsNew && canBeReadLater(Definition) && !Definition.isInvalidDecl())
    Entry->second.Tokens = findBody(Tokens, Definition);
  return Entry->second;
}

bool Rereader::addRepairs(const HeldErrors &Errors) {
  Body &Text = bodyOf(definitionOf(*Errors.Function));
  const size_t Known = Text.Repairs.size();
  for (const Repair &Proposed : Errors.Repairs)
    if (!llvm::is_contained(Text.Repairs, Proposed) &&
        !llvm::is_contained(Applied, Proposed) &&
        llvm::any_of(Text.Tokens, [&](const Token &Each) {
          return Each.getLocation() == Proposed.Range.getBegin();
        }))
      Text.Repairs.push_back(Proposed);
  return Text.Repairs.size() > Known;
}

LateParsedTemplate Rereader::prepare(FunctionDecl &Definition,
                                     FPOptions Arithmetic) {
  const Body &Text = bodyOf(Definition);
  std::vector<Token> Given = Text.Tokens;
  Given.push_back(Tokens.given().back());
  TokenEditor Editor(S.getPreprocessor(), std::move(Given));
  applyRepairs(Editor, Text.Repairs);

  discardBody(Definition);
  Definition.setLateTemplateParsed(true);
  Decl *Template = Definition.getDescribedFunctionTemplate();
  return {CachedTokens(ArrayRef(Editor.finish()).drop_back()),
          Template ? Template : &Definition, Arithmetic};
}

bool Rereader::usesLaterDeclaration(FunctionDecl &Definition) {
  LaterDeclarationFinder Finder(Definition,
                                bodyOf(Definition).Tokens.back().getLocation());
  for (const DeclContext *Scope = &Definition; Scope;
       Scope = Scope->getParent())
    if (Scope->isFileContext())
      for (const UsingDirectiveDecl *Directive : Scope->using_directives())
        if (!Directive->isImplicit() && !Finder.isVisible(Directive))
          return true;
  return !Finder.TraverseDecl(&Definition);
}

void Rereader::resolve(std::vector<HeldErrors> Batch) {
  llvm::MapVector<FunctionDecl *, FPOptions> Repaired;
  for (const HeldErrors &Errors : Batch)
    if (!leavesTraces(*Errors.Function) && addRepairs(Errors))
      Repaired.try_emplace(&definitionOf(*Errors.Function), Errors.Arithmetic);

  for (HeldErrors &Errors : Batch) {
    FunctionDecl &F = *Errors.Function, &Definition = definitionOf(F);
    if (Repaired.contains(&Definition) && !leavesTraces(F)) {
      Log.withdraw(Errors);
      if (&F == &Definition)
        continue;
      discardBody(F);
      S.PendingInstantiations.emplace_back(&F, F.getPointOfInstantiation());
    } else if (F.isTemplated()) {
      if (!bodyOf(F).Tokens.empty())
        S.LateParsedTemplateMap[&F] =
            std::make_unique<LateParsedTemplate>(prepare(F, Errors.Arithmetic));
      Log.stopHolding(F);
      FaultyTemplates.push_back(std::move(Errors));
    } else {
      Log.confirm();
    }
  }

  for (auto [Definition, Arithmetic] : Repaired) {
    S.LateTemplateParser(S.OpaqueParser, Replayed.emplace_back(
                                             prepare(*Definition, Arithmetic)));
    if (usesLaterDeclaration(*Definition))
      Log.confirm();
  }
}

void Rereader::judgeFaultyTemplate(const HeldErrors &Errors) {
  FunctionDecl &F = *Errors.Function;
  const bool IsNeeded = InstantiatedPatterns.contains(&F);
  if (F.isInvalidDecl() ||
      (IsNeeded && (bodyOf(F).Tokens.empty() || usesLaterDeclaration(F))))
    Log.confirm();
  else
    Log.withdraw(Errors);
}

void Rereader::ReadPendingInstantiations(
    SmallVectorImpl<std::pair<ValueDecl *, SourceLocation>> &) {
  do {
    while (Log.holdsErrors())
      resolve(Log.takeHeldErrors());
    S.DefineUsedVTables();
    S.PerformPendingInstantiations();
  } while (Log.holdsErrors());
  for (const HeldErrors &Errors : FaultyTemplates)
    judgeFaultyTemplate(Errors);
}

} // namespace gpucc
