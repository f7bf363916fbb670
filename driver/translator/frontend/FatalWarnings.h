// The kinds of nvcc's -Werror.
#ifndef GPUCC_TRANSLATOR_FRONTEND_FATALWARNINGS_H
#define GPUCC_TRANSLATOR_FRONTEND_FATALWARNINGS_H

#include "TranslationOptions.h"

namespace clang {
class Decl;
class Preprocessor;
} // namespace clang

namespace gpucc {

struct FatalWarnings;

/// Call before lexing. Fills in Fatal from the options, and clears it if a
/// pragma of the user's may turn those warnings off.
void chooseFatalWarnings(clang::Preprocessor &PP,
                         const TranslationOptions &Options,
                         FatalWarnings &Fatal);

/// Reports the kinds that need the syntax tree, if they were asked for.
/// ForDevice: this parse is the one that device code is made from.
void checkFatalWarnings(const clang::Decl &D, const TranslationOptions &Options,
                        bool ForDevice);

} // namespace gpucc

#endif
