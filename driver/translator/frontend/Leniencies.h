// What nvcc accepts and Clang refuses, by the error that Clang gives.
#ifndef GPUCC_TRANSLATOR_FRONTEND_LENIENCIES_H
#define GPUCC_TRANSLATOR_FRONTEND_LENIENCIES_H

#include "frontend/Repairs.h"

namespace clang {
class Diagnostic;
class Sema;
class TagDecl;
} // namespace clang

namespace gpucc {

struct TranslationOptions;

struct Verdict {
  enum KindType {
    Refused,
    /// Clang has recovered, and its syntax tree means what nvcc's does.
    Tolerated,
    /// Repairs may help. They may also come with the error's notes.
    Repairable
  };
  KindType Kind = Refused;
  std::vector<Repair> Repairs;
};

/// Takes an error or one of its notes, at the moment when Clang reports it.
Verdict judge(const clang::Diagnostic &Info, clang::SourceLocation ErrorPlace,
              clang::Sema &S, const TranslationOptions &Options);

/// nvcc parses a template and looks up its names, but leaves much of the
/// checking of types to instantiation.
bool awaitsInstantiation(const clang::Diagnostic &Error);

/// Call when a type is complete. Lets a constant of an enumeration have any
/// value of the underlying type.
void widenEnumeration(clang::TagDecl &Type);

} // namespace gpucc

#endif
