#include "frontend/KernelStubs.h"

#include "ast/Qualifiers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace gpucc {

static void emptyKernelTemplates(Decl &D, const DiagnosticLog &Log) {
  if (isa<NamespaceDecl, LinkageSpecDecl>(D))
    for (Decl *Inner : cast<DeclContext>(D).decls())
      emptyKernelTemplates(*Inner, Log);
  auto *Template = dyn_cast<FunctionTemplateDecl>(&D);
  if (!Template)
    return;
  FunctionDecl &F = *Template->getTemplatedDecl();
  if (!F.doesThisDeclarationHaveABody() || !F.getBody() ||
      !hasQualifier(F, qualifier::Global) || Log.holdsErrorsOf(F))
    return;
  const SourceRange Braces = F.getBody()->getSourceRange();
  F.setBody(CompoundStmt::Create(D.getASTContext(), {}, FPOptionsOverride(),
                                 Braces.getBegin(), Braces.getEnd()));
}

void reduceKernelsToStubs(DeclGroupRef Group, Sema &S,
                          const DiagnosticLog &Log) {
  for (Decl *D : Group)
    emptyKernelTemplates(*D, Log);
  // What only kernels use would seem unused. The device pass reports the rest.
  auto &Unused = S.UnusedFileScopedDecls;
  Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
}

} // namespace gpucc
