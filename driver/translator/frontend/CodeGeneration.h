// Generates the IR of a parsed file and describes its symbols.
#ifndef GPUCC_TRANSLATOR_FRONTEND_CODEGENERATION_H
#define GPUCC_TRANSLATOR_FRONTEND_CODEGENERATION_H

#include "TranslationOptions.h"
#include "split/Unit.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclGroup.h"

#include <functional>

namespace clang {
class CompilerInstance;
class Token;
} // namespace clang

namespace gpucc {

/// Holds back what the parser delivers. A later declaration can change a
/// function's side, and variables must lose their constructors before Clang
/// sees them.
class DeferredCodeGeneration : public clang::ASTConsumer {
public:
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  void HandleInlineFunctionDefinition(clang::FunctionDecl *F) override;
  void HandleTagDeclDefinition(clang::TagDecl *Class) override;
  void HandleTagDeclRequiredDefinition(const clang::TagDecl *Class) override;
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *Member) override;
  void HandleVTable(clang::CXXRecordDecl *Class) override;

  /// With AllDeviceCode, also emits the kernels and device variables that this
  /// parse does not use: the host parse may. The IR is null after an error.
  Unit generate(clang::CompilerInstance &Compiler,
                llvm::ArrayRef<clang::Token> Tokens,
                const TranslationOptions &Options, bool AllDeviceCode);

private:
  std::vector<std::function<void(clang::ASTConsumer &)>> Events;
  std::vector<clang::Decl *> Declarations;
};

} // namespace gpucc

#endif
