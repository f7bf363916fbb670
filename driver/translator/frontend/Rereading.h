// Parses single function bodies again at the end of the file: with the repairs
// that their errors ask for, or, in a template, once the types that it uses are
// complete and an instance needs it. Where that could change a meaning, the
// errors stand, and the whole file is parsed again with the repairs.
#ifndef GPUCC_TRANSLATOR_FRONTEND_REREADING_H
#define GPUCC_TRANSLATOR_FRONTEND_REREADING_H

#include "frontend/DiagnosticLog.h"

#include "clang/Sema/Sema.h"

#include <deque>

namespace gpucc {

class Rereader : public clang::ExternalSemaSource {
public:
  /// Tokens are those that the parser reads, with the Applied repairs made.
  Rereader(clang::Sema &S, DiagnosticLog &Log, const TokenEditor &Tokens,
           llvm::ArrayRef<Repair> Applied)
      : S(S), Log(Log), Tokens(Tokens), Applied(Applied) {}

  /// Call as soon as the body of F has been instantiated.
  void noteInstance(clang::FunctionDecl &F);

private:
  struct Body {
    /// Empty if the function cannot be read again.
    llvm::ArrayRef<clang::Token> Tokens;
    std::vector<Repair> Repairs;
  };

  /// The first hook at the end of the file from which the parser can be called.
  void ReadPendingInstantiations(
      llvm::SmallVectorImpl<
          std::pair<clang::ValueDecl *, clang::SourceLocation>> &) override;

  void resolve(std::vector<HeldErrors> Batch);
  bool addRepairs(const HeldErrors &Errors);
  Body &bodyOf(clang::FunctionDecl &Definition);
  clang::LateParsedTemplate prepare(clang::FunctionDecl &Definition,
                                    clang::FPOptions Arithmetic);
  bool usesLaterDeclaration(clang::FunctionDecl &Definition);
  void judgeFaultyTemplate(const HeldErrors &Errors);

  clang::Sema &S;
  DiagnosticLog &Log;
  const TokenEditor &Tokens;
  llvm::ArrayRef<Repair> Applied;
  std::map<const clang::FunctionDecl *, Body> Bodies;
  /// The preprocessor keeps pointing into these.
  std::deque<clang::LateParsedTemplate> Replayed;
  std::vector<HeldErrors> FaultyTemplates;
  llvm::DenseSet<const clang::FunctionDecl *> InstantiatedPatterns;
};

} // namespace gpucc

#endif
