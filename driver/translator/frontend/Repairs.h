// Constructs that nvcc accepts and Clang refuses, and that take type
// information to find. Clang's error locates each; the next attempt at the same
// source rewrites it. The error may come from one instance of a template, so a
// rewrite must keep the meaning of all the others.
#ifndef GPUCC_TRANSLATOR_FRONTEND_REPAIRS_H
#define GPUCC_TRANSLATOR_FRONTEND_REPAIRS_H

#include "frontend/TokenEditor.h"

namespace gpucc {

struct Repair {
  enum Construct {
    /// `T a[n] = {...}`; the range starts at the name.
    InitializedVariableArray,
    /// The operand of arithmetic on `void *`.
    VoidPointerOperand,
    /// The pointer or the zero of `pointer > 0`.
    OrderedOperand,
    /// A whole cast of a pointer to a smaller integer.
    NarrowingPointerCast,
    /// The template arguments in the definition `void S::f<T>(T) {}`.
    RepeatedTemplateArguments,
    /// A place in `Dependent::member<N>()`, which lacks the word `template`.
    UnmarkedMemberTemplate,
    /// The name of a template whose body has errors. They only count if it is
    /// instantiated.
    FaultyTemplate
  };
  Construct Kind;
  clang::SourceRange Range;

  bool operator==(const Repair &) const = default;
};

void applyRepairs(TokenEditor &Tokens, llvm::ArrayRef<Repair> Repairs);

} // namespace gpucc

#endif
