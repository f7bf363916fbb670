// CUDA's qualifiers on declarations. Linking this file teaches Clang the
// attributes that gpucc/qualifiers.h expands to.
#ifndef GPUCC_TRANSLATOR_FRONTEND_QUALIFIERS_H
#define GPUCC_TRANSLATOR_FRONTEND_QUALIFIERS_H

#include "split/Unit.h"

namespace clang {
class Decl;
class FunctionDecl;
class Sema;
class TagDecl;
class VarDecl;
} // namespace clang

namespace gpucc {

struct TranslationOptions;

Side sideOf(const clang::FunctionDecl &F, const TranslationOptions &Options);
Residence residenceOf(const clang::VarDecl &Variable);
bool isGridConstant(const clang::FunctionDecl &Kernel, unsigned Parameter);
/// The first argument of __launch_bounds__, or 0.
unsigned maxThreadsOf(const clang::FunctionDecl &Kernel);
/// Whether gpucc's headers or the C library declare it.
bool isProvided(const clang::Decl &D, const TranslationOptions &Options);

/// Call when a class is complete. Answers the traits of gpucc/dialect.h.
void answerLambdaTrait(clang::TagDecl &Class);

/// Refuses what nvcc refuses in the declaration, and drops the constructors
/// that a GPU does not run. Call before generating code for it.
void settleDeclaration(clang::Sema &S, clang::Decl &D,
                       const TranslationOptions &Options);

} // namespace gpucc

#endif
