// Tells from tokens alone where a declaration ends and what it declares. C++
// cannot be parsed that way in general, so the answer may be "unknown".
#ifndef GPUCC_TRANSLATOR_FRONTEND_OUTLINE_H
#define GPUCC_TRANSLATOR_FRONTEND_OUTLINE_H

#include "frontend/TokenEditor.h"

namespace gpucc {

struct Outline {
  size_t Begin = 0, End = 0;
  /// The declaration has no effect on a program that lacks one of these names:
  /// its own, and that of the class template which it is a member of. With
  /// neither, it may have an effect on any program.
  const clang::IdentifierInfo *Name = nullptr, *Owner = nullptr;
  /// The opening brace of a class definition, or 0.
  size_t ClassBody = 0;
  /// Not so for an explicit specialization.
  bool IsTemplate = false;
};

/// The opening of a namespace, its closing brace and an access specifier each
/// count as a declaration.
Outline outlineDeclaration(const TokenEditor &Tokens, size_t Begin,
                           bool InClass);

} // namespace gpucc

#endif
