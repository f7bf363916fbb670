// Gives the code of a PTX module its source lines: those that .loc names, or
// else the lines of the PTX itself.
#ifndef GPUCC_TRANSLATOR_PTX_LINETABLE_H
#define GPUCC_TRANSLATOR_PTX_LINETABLE_H

#include "Syntax.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/Support/SourceMgr.h"

namespace gpucc::ptx {

class LineTable {
public:
  /// Text holds the module's PTX as its only buffer.
  LineTable(llvm::Module &Device, const llvm::SourceMgr &Text,
            const ModuleSyntax &Parsed);

  /// Starts a function, and returns its own place.
  llvm::DebugLoc enter(llvm::Function &F, const FunctionSyntax &Source);
  /// Returns the place of the function's next statement.
  llvm::DebugLoc advance(const Statement &Next);
  void finish() { Builder.finalize(); }

private:
  struct Place {
    llvm::DIFile *File;
    unsigned Line, Column;
  };

  Place placeInText(const char *At) const;
  /// Nothing unless it is a .loc with a line in a known file.
  std::optional<Place> namedBy(const Statement &Next) const;
  llvm::DebugLoc locationOf(const Place &At);

  const llvm::SourceMgr &Text;
  llvm::DIBuilder Builder;
  llvm::DIFile *OwnFile;
  std::map<uint64_t, llvm::DIFile *> Files;
  llvm::DISubprogram *Subprogram = nullptr;
  /// What the last .loc of the function said.
  std::optional<Place> Named;
};

} // namespace gpucc::ptx

#endif
