// Constructs that nvcc accepts and Clang refuses, and that take type
// information to find. Clang's error locates each, and it is rewritten before
// its function, or else the file, is read again. The error may come from one
// instance of a template, so a rewrite must keep the meaning of all the others.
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
    /// The `f` in the definition `template <class T> void N::f(T) {}`, where
    /// the namespace N has declared that template with other parameters.
    NewNamespaceMember,
    /// A place in `Dependent::member<N>()`, which lacks the word `template`.
    UnmarkedMemberTemplate,
    /// The `T::type` of an expression, which lacks the word `typename`.
    UnmarkedType,
    /// The `x` of `x.member` or `x->member` in a constant expression, where the
    /// member may be static.
    UnknownObject,
    /// All those in the template arguments, the array bounds or the initializer
    /// that follow a name.
    UnknownObjectsAfterName,
    /// An operator that LateOperators must leave as it is in the host pass.
    HostOperator
  };
  Construct Kind;
  clang::SourceRange Range;

  bool operator==(const Repair &) const = default;
};

void applyRepairs(TokenEditor &Tokens, llvm::ArrayRef<Repair> Repairs);

/// `x.size()` becomes `__gpucc_unknown<decltype(x)>::__object.size()`.
void replaceUnknownObject(TokenEditor &Tokens, size_t Name);

} // namespace gpucc

#endif
