// Receives Clang's diagnostics for one attempt at parsing. It holds them back,
// since another attempt or the other pass may supersede them, and it decides
// which errors nvcc would not give.
#ifndef GPUCC_TRANSLATOR_FRONTEND_DIAGNOSTICLOG_H
#define GPUCC_TRANSLATOR_FRONTEND_DIAGNOSTICLOG_H

#include "TranslationOptions.h"
#include "frontend/Repairs.h"

#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Support/raw_ostream.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace gpucc {

class DiagnosticLog : public clang::DiagnosticConsumer {
public:
  DiagnosticLog(clang::CompilerInstance &Compiler,
                const TranslationOptions &Options);

  void BeginSourceFile(const clang::LangOptions &Language,
                       const clang::Preprocessor *PP) override;
  void EndSourceFile() override { Printer.EndSourceFile(); }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Each warning or error as it would be printed, together with its notes.
  std::vector<std::string> Messages;
  std::vector<Repair> Repairs;

private:
  bool isInDeviceCode() const;
  bool isTolerated(const clang::Diagnostic &Info) const;
  void proposeRepairs(const clang::Diagnostic &Info);

  clang::CompilerInstance &Compiler;
  const TranslationOptions &Options;
  std::string Rendered;
  llvm::raw_string_ostream Stream{Rendered};
  clang::TextDiagnosticPrinter Printer;
  bool DropsNotes = false;
  unsigned RepairableErrors = 0;
};

} // namespace gpucc

#endif
