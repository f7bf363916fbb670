// The groups of rules that checkStrictly applies.
#ifndef GPUCC_TRANSLATOR_STRICT_RULES_H
#define GPUCC_TRANSLATOR_STRICT_RULES_H

#include "TranslationOptions.h"
#include "ast/Declarations.h"

namespace clang {
class LambdaExpr;
} // namespace clang

namespace gpucc {

struct StrictCheck {
  clang::ASTContext &Context;
  const TranslationOptions &Options;
  bool ForDevice;

  /// Says "nvcc 13 refuses WHAT".
  void refuse(clang::SourceLocation At, const llvm::Twine &What) const {
    gpucc::refuse(Context, At, "nvcc 13 refuses " + What + " [--strict]");
  }
};

inline bool isUsers(const clang::Decl &D) {
  return D.getLocation().isValid() && !isInSystemHeader(D);
}

/// Names that were removed, are deprecated, or are too new for the target.
void checkAvailability(const StrictCheck &Check);
void checkDeclaration(const StrictCheck &Check, const clang::Decl &D);
void checkLambda(const StrictCheck &Check, const clang::LambdaExpr &Lambda);
/// Reached: a kernel can get to the function.
void checkStatements(const StrictCheck &Check, const clang::FunctionDecl &F,
                     bool Reached);

/// nvcc's generated host code must name some types outside any function. This
/// describes a part of the type that it cannot name; empty if there is none.
std::string unnameablePart(const StrictCheck &Check, clang::QualType Type);
/// The same for the template arguments of a declaration and of its classes.
std::string unnameableArgument(const StrictCheck &Check, const clang::Decl &D);

} // namespace gpucc

#endif
