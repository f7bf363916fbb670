#include "host/TargetPragmas.h"

#include "ast/Declarations.h"
#include "ast/Qualifiers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpucc {
namespace {

/// The targets in force, the innermost last, each as a list between commas.
using TargetStack = std::vector<std::string>;

/// Notes each change of target in the syntax tree, as a comment whose text is
/// the new target. The code generator is never shown those.
class TargetHandler : public PragmaHandler {
public:
  TargetHandler(StringRef Name, ASTContext &Context,
                std::shared_ptr<TargetStack> Stack)
      : PragmaHandler(Name), Context(Context), Stack(std::move(Stack)) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Pragma,
                    Token &Next) override {
    const std::string Before = Stack->back();
    if (getName() == "push_options")
      Stack->push_back(Before);
    else if (getName() == "reset_options")
      Stack->back().clear();
    else if (getName() == "target")
      readTarget(PP, Next);
    else if (Stack->size() > 1)
      Stack->pop_back();
    if (Stack->back() == Before)
      return;
    TranslationUnitDecl *File = Context.getTranslationUnitDecl();
    File->addHiddenDecl(PragmaCommentDecl::Create(Context, File, Pragma.Loc,
                                                  PCK_Unknown, Stack->back()));
  }

private:
  void readTarget(Preprocessor &PP, Token &Next) {
    for (PP.Lex(Next); Next.isNot(tok::eod); PP.Lex(Next)) {
      if (Next.isNot(tok::string_literal))
        continue;
      const std::string Literal = PP.getSpelling(Next);
      for (StringRef Item : llvm::split(StringRef(Literal).trim('"'), ',')) {
        Item = Item.trim();
        if (isKnown(Item))
          Stack->back() += (Stack->back().empty() ? "" : ",") + Item.str();
        else if (!Item.starts_with("tune=") && !Item.starts_with("prefer-") &&
                 !llvm::is_contained({"", "abm", "fpmath=sse"}, Item))
          refuse(Context, Next.getLocation(),
                 "the target '" + Item + "' is not supported in GPU sources");
      }
    }
  }

  bool isKnown(StringRef Item) const {
    const TargetInfo &Target = Context.getTargetInfo();
    if (Item.consume_front("arch="))
      return Target.isValidCPUName(Item);
    Item.consume_front("no-");
    return Target.isValidFeatureName(Item);
  }

  ASTContext &Context;
  std::shared_ptr<TargetStack> Stack;
};

} // namespace

void readTargetPragmas(CompilerInstance &Compiler) {
  auto Stack = std::make_shared<TargetStack>(1);
  for (StringRef Name :
       {"target", "push_options", "pop_options", "reset_options"})
    Compiler.getPreprocessor().AddPragmaHandler(
        "GCC", new TargetHandler(Name, Compiler.getASTContext(), Stack));
}

void applyTargetPragmas(CompilerInstance &Compiler,
                        ArrayRef<Decl *> Declarations,
                        const TranslationOptions &Options) {
  ASTContext &Context = Compiler.getASTContext();
  SmallVector<const PragmaCommentDecl *> Changes;
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (const auto *Note = dyn_cast<PragmaCommentDecl>(D);
        Note && Note->getCommentKind() == PCK_Unknown)
      Changes.push_back(Note);
  if (Changes.empty())
    return;
  for (Decl *D : Declarations) {
    auto *F = dyn_cast<FunctionDecl>(D);
    if (!F || !F->doesThisDeclarationHaveABody() || F->hasAttr<TargetAttr>() ||
        F->isMultiVersion() || F->isImplicit() ||
        isDeviceOnly(sideOf(*F, Options)))
      continue;
    // Library code that must be inlined takes its caller's target.
    if (F->hasAttr<AlwaysInlineAttr>() && isInSystemHeader(*F))
      continue;
    const auto *Later = llvm::partition_point(Changes, [&](const Decl *Change) {
      return Context.getSourceManager().isBeforeInTranslationUnit(
          Change->getLocation(), F->getLocation());
    });
    if (Later == Changes.begin() || Later[-1]->getArg().empty())
      continue;
    auto *Target = TargetAttr::CreateImplicit(Context, Later[-1]->getArg());
    for (FunctionDecl *Each : F->redecls())
      Each->addAttr(Target);
  }
}

} // namespace gpucc
