// Lets some headers see other definitions of a few macros than the rest of the
// program does.
#ifndef GPUCC_TRANSLATOR_HOST_HIDDENMACROS_H
#define GPUCC_TRANSLATOR_HOST_HIDDENMACROS_H

#include "clang/Lex/Preprocessor.h"

namespace gpucc {

class HiddenMacros {
public:
  bool empty() const { return Hidden.empty(); }
  /// A null definition leaves the name undefined.
  void add(clang::IdentifierInfo *Name, clang::MacroInfo *Definition) {
    Hidden.emplace_back(Name, Definition);
  }

  /// Shows the hidden definitions, and hides those that were shown.
  void exchange(clang::Preprocessor &PP, clang::SourceLocation At) {
    for (auto &[Name, Definition] : Hidden) {
      clang::MacroInfo *Shown = PP.getMacroInfo(Name);
      if (Definition)
        PP.appendDefMacroDirective(Name, Definition, At);
      else if (Shown)
        PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator())
                                          clang::UndefMacroDirective(At));
      Definition = Shown;
    }
  }

private:
  llvm::SmallVector<std::pair<clang::IdentifierInfo *, clang::MacroInfo *>>
      Hidden;
};

} // namespace gpucc

#endif
