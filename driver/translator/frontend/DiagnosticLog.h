// Receives Clang's diagnostics for one attempt at parsing. It holds them back,
// since a repair, another attempt or the other pass may supersede them.
#ifndef GPUCC_TRANSLATOR_FRONTEND_DIAGNOSTICLOG_H
#define GPUCC_TRANSLATOR_FRONTEND_DIAGNOSTICLOG_H

#include "frontend/Leniencies.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/raw_ostream.h"

namespace clang {
class CompilerInstance;
class FunctionDecl;
} // namespace clang

namespace gpucc {

/// Errors in a function's body that do not count until they are confirmed,
/// because reading the body again may end them.
struct HeldErrors {
  clang::FunctionDecl *Function = nullptr;
  /// The pragmas for floating point that were in force.
  clang::FPOptions Arithmetic;
  std::vector<Repair> Repairs;
  std::vector<size_t> Messages;
};

/// Nothing before the end of the file depends on the body of such a function.
bool canBeReadLater(const clang::FunctionDecl &F);

class DiagnosticLog : public clang::DiagnosticConsumer {
public:
  DiagnosticLog(clang::CompilerInstance &Compiler,
                const TranslationOptions &Options);

  void BeginSourceFile(const clang::LangOptions &Language,
                       const clang::Preprocessor *PP) override;
  void EndSourceFile() override { Printer.EndSourceFile(); }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  bool holdsErrors() const { return !Held.empty(); }
  bool holdsErrorsOf(clang::FunctionDecl &F) const { return Held.contains(&F); }
  /// The caller must withdraw or confirm them.
  std::vector<HeldErrors> takeHeldErrors();
  void withdraw(const HeldErrors &Errors);
  /// Fails the attempt.
  void confirm() { ++NumErrors; }
  /// Further errors in F count at once.
  void stopHolding(const clang::FunctionDecl &F) { NeverHeld.insert(&F); }

  /// Each warning or error as it would be printed, together with its notes.
  std::vector<std::string> takeMessages();
  /// All that were proposed, for the next attempt if this one fails.
  std::vector<Repair> Repairs;
  /// CCCL has refused the language standard as too old.
  bool LacksCxx17 = false;

private:
  clang::FunctionDecl *functionToHold(const clang::Diagnostic &Error,
                                      const Verdict &Found) const;
  void begin(const clang::Diagnostic &Info, bool IsError, const Verdict &Found);
  void forgetError();

  clang::CompilerInstance &Compiler;
  const TranslationOptions &Options;
  std::string Rendered;
  llvm::raw_string_ostream Stream{Rendered};
  clang::TextDiagnosticPrinter Printer;
  /// A withdrawn one is empty.
  std::vector<std::string> Messages;
  llvm::MapVector<clang::FunctionDecl *, HeldErrors> Held;
  llvm::DenseSet<const clang::FunctionDecl *> NeverHeld;
  /// Of the latest warning or error, which its notes share.
  Verdict::KindType LatestKind = Verdict::Refused;
  clang::SourceLocation LatestPlace;
  clang::FunctionDecl *LatestHeldFor = nullptr;
  unsigned UncountedErrors = 0;
};

} // namespace gpucc

#endif
