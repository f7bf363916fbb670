// nvcc's rules for declarations. Those for calls and uses are checked on the
// IR, where it is known which code each side reaches.
#ifndef GPUCC_TRANSLATOR_FRONTEND_DECLARATIONRULES_H
#define GPUCC_TRANSLATOR_FRONTEND_DECLARATIONRULES_H

#include "TranslationOptions.h"

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace gpucc {

/// Refuses what nvcc refuses in a function or a static variable, and drops the
/// constructors that a GPU does not run. Call before generating code for it.
void applyDeclarationRules(clang::Sema &S, clang::Decl &D,
                           const TranslationOptions &Options);

/// If D is a function for the device alone, refuses the statements that a GPU
/// does not support. Only a device pass sees the code that counts.
void checkDeviceBody(const clang::Decl &D, const TranslationOptions &Options);

} // namespace gpucc

#endif
