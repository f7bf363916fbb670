#include "host/Mangling.h"

#include "ast/Declarations.h"
#include "host/SymbolNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/Mangle.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"

#include <cstring>

using namespace clang;

namespace gpucc {
namespace {

using ClangAbi = LangOptions::ClangABI;

/// From here on GCC mangles constraints and parameters of type auto.
constexpr unsigned GccAbiWithTemplateHeads = 19;

/// Each with the last release of Clang that has it.
constexpr std::pair<unsigned, ClangAbi> ClangAbis[] = {
    {11, ClangAbi::Ver11}, {12, ClangAbi::Ver12}, {14, ClangAbi::Ver14},
    {15, ClangAbi::Ver15}, {17, ClangAbi::Ver17}, {18, ClangAbi::Ver18},
    {19, ClangAbi::Ver19}, {20, ClangAbi::Ver20}, {21, ClangAbi::Ver21}};

/// Whether GCC, once it mangles template heads, has a reason to with this one.
bool hasTellingHead(const Decl *D) {
  const auto *F = dyn_cast_or_null<FunctionDecl>(D);
  const FunctionTemplateDecl *Template = F ? F->getPrimaryTemplate() : nullptr;
  if (!Template)
    return D && hasTellingHead(enclosingFunction(*D));
  return Template->hasAssociatedConstraints() ||
         llvm::any_of(*Template->getTemplateParameters(), [](NamedDecl *Each) {
           const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(Each);
           return Value && Value->getType()->getContainedAutoType();
         });
}

ClangAbi nearestAbi(const HostCompiler &Host, const Decl &D) {
  if (Host.Family == HostCompiler::Gcc)
    return Host.AbiVersion >= GccAbiWithTemplateHeads && hasTellingHead(&D)
               ? ClangAbi::Latest
               : ClangAbi::Ver17;
  for (auto [Release, Abi] : ClangAbis)
    if (Host.Major <= Release)
      return Abi;
  return ClangAbi::Latest;
}

/// Clang mangles a qualified name in an expression as it was written, and GCC
/// by what the qualifier means. This respells the names in a signature so that
/// Clang's mangler writes what GCC's does.
class GccSpelling : public DynamicRecursiveASTVisitor {
public:
  explicit GccSpelling(ASTContext &Context) : Context(Context) {}

  /// Respells all that takes part in the declaration's name.
  void respell(const Decl *D) {
    for (; D; D = enclosingFunction(*D)) {
      const auto *F = dyn_cast<FunctionDecl>(D);
      FunctionTemplateDecl *Template = F ? F->getPrimaryTemplate() : nullptr;
      if (!Template || !Templates.insert(Template).second)
        continue;
      TraverseType(Template->getTemplatedDecl()->getType());
      for (NamedDecl *Parameter : *Template->getTemplateParameters())
        TraverseDecl(Parameter);
      SmallVector<AssociatedConstraint> Constraints;
      Template->getAssociatedConstraints(Constraints);
      for (const AssociatedConstraint &Each : Constraints)
        TraverseStmt(const_cast<Expr *>(Each.ConstraintExpr));
    }
  }

private:
  /// The mangler reads the canonical type, whose expressions may be those of
  /// another declaration.
  bool VisitType(Type *Written) override {
    const QualType Canonical = Written->getCanonicalTypeInternal();
    if (Written->isInstantiationDependentType() &&
        Types.insert(Canonical.getTypePtr()).second)
      TraverseType(Canonical);
    return true;
  }

  /// A class becomes a typeof, which is mangled as one whole type. GCC leaves
  /// out a namespace.
  NestedNameSpecifierLoc respelled(NestedNameSpecifierLoc Written) {
    const NestedNameSpecifier Qualifier = Written.getNestedNameSpecifier();
    if (!Qualifier || Qualifier.getKind() != NestedNameSpecifier::Kind::Type)
      return {};
    if (isa<TypeOfType>(Qualifier.getAsType()))
      return Written;
    const QualType Scope(Qualifier.getAsType(), 0);
    TraverseType(Scope);
    NestedNameSpecifierLocBuilder Whole;
    Whole.MakeTrivial(
        Context,
        NestedNameSpecifier(
            Context.getTypeOfType(Scope, TypeOfKind::Qualified).getTypePtr()),
        Written.getSourceRange());
    return Whole.getWithLocInContext(Context);
  }

  bool
  VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr *Name) override {
    const NestedNameSpecifierLoc Qualifier = respelled(Name->getQualifierLoc());
    TemplateArgumentListInfo Arguments;
    Name->copyTemplateArgumentsInto(Arguments);
    if (Qualifier)
      overwrite(*Name,
                *DependentScopeDeclRefExpr::Create(
                    Context, Qualifier, Name->getTemplateKeywordLoc(),
                    Name->getNameInfo(),
                    Name->hasExplicitTemplateArgs() ? &Arguments : nullptr));
    return true;
  }

  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr *Name) override {
    TemplateArgumentListInfo Arguments;
    Name->copyTemplateArgumentsInto(Arguments);
    if (Name->getQualifier())
      overwrite(*Name,
                *UnresolvedLookupExpr::Create(
                    Context, Name->getNamingClass(),
                    respelled(Name->getQualifierLoc()),
                    Name->getTemplateKeywordLoc(), Name->getNameInfo(),
                    Name->requiresADL(),
                    Name->hasExplicitTemplateArgs() ? &Arguments : nullptr,
                    Name->decls_begin(), Name->decls_end(),
                    Name->isTypeDependent(), Name->isInstantiationDependent()));
    return true;
  }

  /// Where the types of the arguments are open, GCC writes only the name of the
  /// function, even if there is but one.
  bool VisitCallExpr(CallExpr *Call) override {
    const auto *Name =
        dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreImpCasts());
    if (Name && isa<FunctionDecl>(Name->getDecl()) &&
        !isa<CXXOperatorCallExpr>(Call) && !Name->hasExplicitTemplateArgs() &&
        llvm::any_of(Call->arguments(),
                     [](const Expr *Each) { return Each->isTypeDependent(); }))
      Call->setCallee(UnresolvedLookupExpr::Create(
          Context, nullptr, Name->getQualifierLoc(), Name->getNameInfo(), false,
          {}, {}, true, true));
    return true;
  }

  /// Types point to their expressions and have no setters. What trails the two
  /// nodes in memory is equal.
  template <class Node> static void overwrite(Node &Old, const Node &New) {
    std::memcpy(static_cast<void *>(&Old), &New, sizeof(Node));
  }

  ASTContext &Context;
  llvm::DenseSet<const Decl *> Templates;
  llvm::DenseSet<const Type *> Types;
};

bool isInTemplateInstance(const Decl *D) {
  for (; D; D = enclosingFunction(*D))
    if (const auto *F = dyn_cast<FunctionDecl>(D); F && F->getPrimaryTemplate())
      return true;
  return false;
}

/// Null if the symbol is no plain form of the declaration.
GlobalDecl entityNamed(StringRef Symbol, const Decl &D,
                       CodeGenerator &Generator) {
  SmallVector<GlobalDecl, 2> Forms;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D))
    Forms = {{Constructor, Ctor_Complete}, {Constructor, Ctor_Base}};
  else if (const auto *Variable = dyn_cast<VarDecl>(&D))
    Forms = {Variable};
  else if (isa<FunctionDecl>(D) && !isa<CXXDestructorDecl>(D))
    Forms = {cast<FunctionDecl>(&D)};
  for (GlobalDecl Form : Forms)
    if (Generator.GetMangledName(Form) == Symbol)
      return Form;
  return {};
}

} // namespace

llvm::StringMap<std::string> hostSymbolNames(CompilerInstance &Compiler,
                                             CodeGenerator &Generator,
                                             const HostCompiler &Host) {
  if (Host.Family == HostCompiler::Unknown)
    return {};
  ASTContext &Context = Compiler.getASTContext();
  SmallVector<std::pair<StringRef, GlobalDecl>> Symbols;
  for (const llvm::GlobalObject &Symbol :
       Generator.GetModule()->global_objects()) {
    const Decl *D = Generator.GetDeclForMangledName(Symbol.getName());
    if (Symbol.hasLocalLinkage() || !isInTemplateInstance(D))
      continue;
    // Each file that uses such a function has its definition.
    if (isa<llvm::Function>(Symbol) && Symbol.hasLinkOnceLinkage() &&
        isInSystemHeader(*D))
      continue;
    if (GlobalDecl Entity = entityNamed(Symbol.getName(), *D, Generator))
      Symbols.emplace_back(Symbol.getName(), Entity);
  }

  const ClangAbi Own = Context.getLangOpts().getClangABICompat();
  const bool IsGcc = Host.Family == HostCompiler::Gcc;
  if (IsGcc) {
    GccSpelling Speller(Context);
    for (auto [Symbol, Entity] : Symbols)
      Speller.respell(Entity.getDecl());
  }
  llvm::StringMap<std::string> Names;
  std::unique_ptr<MangleContext> Mangler(Context.createMangleContext());
  auto Mangle = [&](GlobalDecl Entity, ClangAbi Abi) {
    std::string Name;
    llvm::raw_string_ostream Stream(Name);
    Compiler.getLangOpts().setClangABICompat(std::min(Abi, Own));
    Mangler->mangleName(Entity, Stream);
    // GCC gives nullptr no value.
    for (size_t At = 0;
         IsGcc && (At = Name.find("LDn0E")) != std::string::npos;)
      Name.erase(At + 3, 1);
    return Name;
  };
  for (auto [Symbol, Entity] : Symbols) {
    const ClangAbi Abi = nearestAbi(Host, *Entity.getDecl());
    std::string Name = Mangle(Entity, Abi);
    // GCC keeps the name that its earlier releases refer to.
    if (llvm::Function *F = Generator.GetModule()->getFunction(Symbol);
        F && IsGcc && Abi == ClangAbi::Latest && Symbol.starts_with("_Z"))
      F->addFnAttr(SecondNameAttribute, Mangle(Entity, ClangAbi::Ver17));
    if (Name == Symbol || !Symbol.starts_with("_Z"))
      continue;
    // A static variable has a guard.
    if (isa<VarDecl>(Entity.getDecl()))
      Names[("_ZGV" + Symbol.substr(2)).str()] = "_ZGV" + Name.substr(2);
    Names[Symbol] = std::move(Name);
  }
  return Names;
}

} // namespace gpucc
