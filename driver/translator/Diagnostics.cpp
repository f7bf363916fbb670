#include "Diagnostics.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {
namespace {

bool Failed = false;
bool ShowsWarnings = true;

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

void printExcerpt(const Position &At) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(At.File);
  if (!File)
    return;
  StringRef Text = (*File)->getBuffer();
  for (unsigned Line = 1; Line < At.Line; ++Line)
    Text = Text.split('\n').second;
  Text = Text.split('\n').first.rtrim();
  if (At.Column > Text.size())
    return;
  errs() << formatv("{0,5} | {1}\n      | ", At.Line, Text);
  for (char Before : Text.take_front(At.Column - 1))
    errs() << (Before == '\t' ? '\t' : ' ');
  errs() << "^\n";
}

void print(const Position &At, StringRef Kind, const Twine &Message) {
  Failed |= Kind == "error";
  errs() << At.str() << ": " << Kind << ": " << Message << '\n';
  if (At.Column != 0)
    printExcerpt(At);
}

} // namespace

std::string sourcePosition(const Instruction &At) {
  return positionOf(At).str();
}

void reportError(const Instruction &At, const Twine &Message) {
  print(positionOf(At), "error", Message);
}

void reportError(const Function &At, const Twine &Message) {
  print(positionOf(At), "error", Message);
}

void reportError(const Twine &Message) { print({"gpucc"}, "error", Message); }

void reportWarning(const Twine &Message) {
  if (ShowsWarnings)
    print({"gpucc"}, "warning", Message);
}

void reportWarning(const Instruction &At, const Twine &Message) {
  if (ShowsWarnings)
    print(positionOf(At), "warning", Message);
}

void reportRemark(const Function &At, const Twine &Message) {
  print(positionOf(At), "remark", Message);
}

void showWarnings(bool Shown) { ShowsWarnings = Shown; }

bool errorsWereReported() { return Failed; }

} // namespace gpucc
