// Small questions about Clang's declarations, and messages about the source.
#ifndef GPUCC_TRANSLATOR_AST_DECLARATIONS_H
#define GPUCC_TRANSLATOR_AST_DECLARATIONS_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/SourceManager.h"

namespace gpucc {

inline bool isInSystemHeader(const clang::Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

/// For a local variable, a lambda, or a member of a local class.
inline const clang::FunctionDecl *enclosingFunction(const clang::Decl &D) {
  return llvm::dyn_cast_or_null<clang::FunctionDecl>(
      D.getParentFunctionOrMethod());
}

/// Empty unless D is a specialization.
inline llvm::ArrayRef<clang::TemplateArgument>
templateArgumentsOf(const clang::Decl &D) {
  using namespace clang;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    return Class->getTemplateArgs().asArray();
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    return Variable->getTemplateArgs().asArray();
  if (const auto *F = dyn_cast<FunctionDecl>(&D);
      F && F->getTemplateSpecializationArgs())
    return F->getTemplateSpecializationArgs()->asArray();
  return {};
}

inline void diagnose(clang::ASTContext &Context,
                     clang::DiagnosticsEngine::Level Level,
                     clang::SourceLocation At, const llvm::Twine &Message) {
  clang::DiagnosticsEngine &Diagnostics = Context.getDiagnostics();
  Diagnostics.Report(At, Diagnostics.getCustomDiagID(Level, "%0"))
      << Message.str();
}

inline void refuse(clang::ASTContext &Context, clang::SourceLocation At,
                   const llvm::Twine &Message) {
  diagnose(Context, clang::DiagnosticsEngine::Error, At, Message);
}

inline void refuse(const clang::Decl &D, const llvm::Twine &Message) {
  refuse(D.getASTContext(), D.getLocation(), Message);
}

} // namespace gpucc

#endif
