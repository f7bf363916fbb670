#include "support/Diagnostics.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {
namespace {

/// A zero is an unknown line or column.
struct Position {
  std::string File;
  unsigned Line = 0, Column = 0;

  std::string str() const {
    std::string Text = File;
    for (unsigned Number : {Line, Column})
      if (Number != 0)
        Text += ":" + std::to_string(Number);
    return Text;
  }
};

/// Debug information names a file relative to a folder that need not be the
/// current one.
std::string pathOf(const DIScope &Scope) {
  SmallString<128> Path = Scope.getFilename();
  if (!Scope.getDirectory().empty() &&
      !sys::fs::equivalent(Scope.getDirectory(), "."))
    sys::path::make_absolute(Scope.getDirectory(), Path);
  return Path.str().str();
}

Position positionOf(const Function &F) {
  if (const DISubprogram *Subprogram = F.getSubprogram())
    return {pathOf(*Subprogram), Subprogram->getLine()};
  return {F.getParent()->getSourceFileName()};
}

Position positionOf(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc();
  if (!Location || Location->getLine() == 0)
    return positionOf(*I.getFunction());
  return {pathOf(*Location->getScope()), Location->getLine(),
          Location->getColumn()};
}

std::string excerptAt(const Position &At) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(At.File);
  if (!File)
    return "";
  StringRef Text = (*File)->getBuffer();
  for (unsigned Line = 1; Line < At.Line; ++Line)
    Text = Text.split('\n').second;
  Text = Text.split('\n').first.rtrim();
  if (At.Column > Text.size())
    return "";
  std::string Excerpt = formatv("\n{0,5} | {1}\n      | ", At.Line, Text);
  for (char Before : Text.take_front(At.Column - 1))
    Excerpt += Before == '\t' ? '\t' : ' ';
  return Excerpt + '^';
}

class SourceDiagnostic : public DiagnosticInfo {
public:
  SourceDiagnostic(Position At, DiagnosticSeverity Severity, const Twine &Text)
      : DiagnosticInfo(DK_FirstPluginKind, Severity), At(std::move(At)),
        Text(Text.str()) {}

  void print(DiagnosticPrinter &Printer) const override {
    Printer << At.str() << ": "
            << LLVMContext::getDiagnosticMessagePrefix(getSeverity()) << ": "
            << Text << (At.Column == 0 ? "" : excerptAt(At));
  }

private:
  Position At;
  std::string Text;
};

class PrintingHandler : public DiagnosticHandler {
public:
  explicit PrintingHandler(bool WithWarnings) : WithWarnings(WithWarnings) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    std::string Text;
    raw_string_ostream Stream(Text);
    DiagnosticPrinterRawOStream Printer(Stream);
    Info.print(Printer);
    if (Info.getKind() != DK_FirstPluginKind) {
      // Advice that the optimiser could not follow is of no interest.
      if (Info.getSeverity() == DS_Error)
        printError(Text);
    } else if ((WithWarnings || Info.getSeverity() != DS_Warning) &&
               (Info.getSeverity() == DS_Remark || Said.insert(Text).second)) {
      errs() << Text + '\n';
    }
    return true;
  }

private:
  bool WithWarnings;
  /// Each instance of a template repeats its errors.
  StringSet<> Said;
};

template <class Place>
void report(const Place &At, DiagnosticSeverity Severity, const Twine &Text) {
  At.getContext().diagnose(SourceDiagnostic(positionOf(At), Severity, Text));
}

} // namespace

void printDiagnosticsOf(LLVMContext &Context, bool WithWarnings) {
  Context.setDiagnosticHandler(std::make_unique<PrintingHandler>(WithWarnings));
}

std::string sourcePosition(const Instruction &At) {
  return positionOf(At).str();
}

void reportError(const Instruction &At, const Twine &Message) {
  report(At, DS_Error, Message);
}

void reportError(const Function &At, const Twine &Message) {
  report(At, DS_Error, Message);
}

void reportError(LLVMContext &Context, const Twine &Message) {
  Context.diagnose(SourceDiagnostic({"gpucc"}, DS_Error, Message));
}

void reportError(LLVMContext &Context, StringRef File, unsigned Line,
                 const Twine &Message) {
  Context.diagnose(SourceDiagnostic({File.str(), Line}, DS_Error, Message));
}

void reportWarning(const Instruction &At, const Twine &Message) {
  report(At, DS_Warning, Message);
}

void reportRemark(const Function &At, const Twine &Message) {
  report(At, DS_Remark, Message);
}

bool errorsWereReported(const LLVMContext &Context) {
  return Context.getDiagHandlerPtr()->HasErrors;
}

void printError(const Twine &Message) {
  errs() << ("gpucc: error: " + Message + "\n").str();
}

void printWarning(const Twine &Message) {
  errs() << ("gpucc: warning: " + Message + "\n").str();
}

} // namespace gpucc
