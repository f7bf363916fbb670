// In C++, an operator in a template is looked up where the template is defined,
// and in the namespaces of its operands. nvcc's device code also sees what the
// namespaces around the template have gained by the time it is instantiated.
// Named functions get no such treatment.
#ifndef GPUCC_TRANSLATOR_FRONTEND_LATEOPERATORS_H
#define GPUCC_TRANSLATOR_FRONTEND_LATEOPERATORS_H

#include "frontend/Repairs.h"

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/UnresolvedSet.h"
#include "clang/Basic/OperatorKinds.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class CXXOperatorCallExpr;
class Sema;
class Stmt;
} // namespace clang

namespace gpucc {

struct TranslationOptions;

/// Adds the later operators to a template's candidates just before it is
/// instantiated. It must be the mutation listener of the syntax tree.
class LateOperators : public clang::ASTMutationListener {
public:
  /// Repairs name the operators to leave as they are.
  LateOperators(const TranslationOptions &Options,
                llvm::ArrayRef<Repair> Repairs)
      : Options(Options), Repairs(Repairs) {}

  void attach(clang::Sema &Actions);

  /// The operators of code for both sides at which the host compiler would
  /// choose another function. Call at the end of the file.
  std::vector<Repair> findDifferencesOnHost();

private:
  class Callback;
  class Extender;
  class ChoiceChecker;

  void AddedVisibleDecl(const clang::DeclContext *Scope,
                        const clang::Decl *D) override;
  void extend(clang::FunctionDecl &Pattern, bool WithBody);
  llvm::ArrayRef<clang::NamedDecl *>
  declaredAfter(const clang::FunctionDecl &Pattern,
                clang::OverloadedOperatorKind Operator) const;

  const TranslationOptions &Options;
  llvm::ArrayRef<Repair> Repairs;
  clang::Sema *S = nullptr;
  /// By namespace and operator, in the order of the file.
  llvm::DenseMap<std::pair<const clang::DeclContext *, unsigned>,
                 std::vector<clang::NamedDecl *>>
      Declared;
  unsigned DeclaredCount = 0;
  /// DeclaredCount when a body or a signature was last extended.
  llvm::DenseMap<const void *, unsigned> ExtendedAt;
  /// The candidates that C++ allows, by the place of an extended operator.
  llvm::DenseMap<clang::SourceLocation, clang::UnresolvedSet<2>> Standard;
  llvm::DenseSet<const clang::FunctionDecl *> ExtendedForHost;
  std::vector<clang::FunctionDecl *> HostInstances;
};

} // namespace gpucc

#endif
